"""Reads an article that was saved as plain text."""

import re

from snifftest.page import Page

LONGEST_HEADLINE = 250
LONGEST_WRAPPED_LINE = 120
# A full stop, other than that of "U.S.", "Jr." or "...", or a clause that goes on.
SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b[JS]r)(?<!\.)\.[\"'”’)]*$|[,;]$")


def read_text(text: str) -> Page:
    text = re.sub(r"\r\n?", "\n", text).strip()
    first, _, rest = text.partition("\n")
    first = first.strip()
    return Page(first.removeprefix("# "), rest.strip()) if _is_headline(first, rest) else Page("", text)


def _is_headline(first: str, rest: str) -> bool:
    if not rest or len(first) > LONGEST_HEADLINE or SENTENCE_END.search(first):
        return False
    lines = rest.split("\n")
    longest = max(map(len, lines))
    # In wrapped text the first line runs on into the second, and so is about as long as the rest.
    return not lines[0].strip() or longest > LONGEST_WRAPPED_LINE or len(first) < 0.7 * longest
