"""Chooses the story's title, without the site's name."""

import re
from copy import copy
from itertools import islice

from lxml.html import HtmlElement

from snifftest_server.extract.metadata import Metadata
from snifftest_server.extract.text import shown_text

SEPARATOR = re.compile(r"( (?:[•·»–—-]|::|--) | ?[|｜] ?)")
WORD = re.compile(r"\w+")
LONGEST_TITLE = 500
LONGEST_SITE_NAME_WORDS = 4
MOST_HEADINGS = 20


def find_title(root: HtmlElement, metadata: Metadata) -> str:
    site = _letters(metadata.tags.get("og:site_name", ""))

    def usable(*texts: str) -> list[str]:
        tidy = (" ".join(text.split())[:LONGEST_TITLE] for text in texts)
        return [text for text in tidy if _letters(text) not in ("", site)]

    shared = usable(metadata.tags.get("og:title", ""), metadata.tags.get("twitter:title", ""))
    headline = usable(metadata.of_article("headline"))
    headings = usable(*(shown_text(copy(h1)) for h1 in islice(root.iter("h1"), MOST_HEADINGS)))
    tab = usable(metadata.tab_title)
    if not (stated := shared + headline + tab):
        return headings[0] if headings else ""

    title = _without_site(stated[0], site, headings + headline)
    if shared or headline:
        # Some sites write a lure for social media that has little to do with the headline on the page.
        confirmed = [text for text in headings if _letters(text) in map(_letters, headline)]
        return confirmed[0] if confirmed and _overlap(title, confirmed[0]) < 0.4 else title
    # The tab's title alone is often the site's, and a heading of a word or two is often its logo.
    sentences = [text for text in headings if len(text.split()) > LONGEST_SITE_NAME_WORDS]
    return (
        title
        if title in headings or not sentences
        else max(sentences, key=lambda text: _overlap(text, title))
    )


def _without_site(title: str, site: str, headings: list[str]) -> str:
    pieces = SEPARATOR.split(title)  # Parts, with their separators between them.
    while len(pieces) > 1 and _is_site(pieces[-1], pieces[-2], pieces[:-2], site):
        del pieces[-2:]
    if len(pieces) > 1 and _is_site(pieces[0], pieces[1], pieces[2:], site):
        del pieces[:2]
    # Where the page shows the start of the title as its heading, the rest is a section's or the site's name.
    starts = {_letters("".join(pieces[:end])) for end in range(1, len(pieces) + 1, 2)}
    title = "".join(pieces)
    return next(
        (text for text in headings if _letters(text) in starts and 2 * len(text) >= len(title)), title
    )


def _is_site(part: str, separator: str, rest: list[str], site: str) -> bool:
    name = _letters(part)
    is_short = len(part.split()) <= LONGEST_SITE_NAME_WORDS
    if site and (name == site or (is_short and (site in name or name in site))):
        return True
    if len(part) >= len("".join(rest)):
        return False
    # Headlines have dashes of their own, but no bars.
    return separator.strip() in "|｜" or (not site and is_short and all(w[0].isupper() for w in part.split()))


def _letters(text: str) -> str:
    return "".join(WORD.findall(text.casefold()))


def _overlap(text: str, other: str) -> float:
    """The share of the shorter one's words that both have."""
    words, others = (set(WORD.findall(each.casefold())) for each in (text, other))
    return len(words & others) / max(1, min(len(words), len(others)))
