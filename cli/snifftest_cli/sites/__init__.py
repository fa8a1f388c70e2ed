"""The stages of `snifftest sites`: stories for a bare address, then one tally a site, then the report."""
