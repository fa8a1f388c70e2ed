"""The stages of `snifftest batch`: rows, then pages for the links, then verdicts, then columns."""
