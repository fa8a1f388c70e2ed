"""Finds where a page sends its reader: to the story's next page, or straight on to another address."""

import re
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser

from snifftest_server.extract.metadata import Metadata, resolve
from snifftest_server.extract.rules import PATTERNS
from snifftest_server.extract.story import Story

REFRESH = re.compile(r"""\s*\d{1,2}(?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)""", re.I)
REDIRECT = re.compile(r"""\s*(?:\w+\.)?location(?:\.\w+)?\s*[=(]\s*['"]([^'"]+)['"][\s);]*""")


def find_refresh(tree: LexborHTMLParser, metadata: Metadata, url: str) -> str | None:
    """A script counts only if it does nothing else."""
    redirects = (REDIRECT.fullmatch(script.text()) for script in tree.tags("script")[:5])
    refresh = REFRESH.match(metadata.tags.get("refresh", "")) or next(filter(None, redirects), None)
    return resolve(url, refresh[1]) if refresh else None


def find_next_page(story: Story, metadata: Metadata, url: str) -> str | None:
    """Blogs call their next story "next" too, so the address or the link must speak of a page."""
    if not story.body:
        return None
    own = url or metadata.address
    stem, number = _split_number(own)
    near = story.between(story.body[0].index, story.body[-1].index + 12)
    links = [(text.lower(), href, block.text[:4].lower()) for block in near for text, href in block.links]
    if href := metadata.links.get("next"):
        links.append(("next", href, ""))
    following = str(number + 1)
    for text, href, line in links:
        says_page = PATTERNS.next_page_link.search(text) or (text == following and line.startswith("page"))
        may_follow = following in href and (text == following or PATTERNS.next_link.search(text))
        if not (says_page or may_follow) or "comment" in href:
            continue
        if (address := resolve(own, href)) in (None, own) or urlsplit(address).netloc != urlsplit(own).netloc:
            continue
        if says_page or _split_number(address) == (stem, number + 1):
            return address
    return None


def _split_number(address: str) -> tuple[str, int]:
    number = PATTERNS.page_number.search(address)
    return PATTERNS.page_number.sub("", address, 1).rstrip("/"), int(number[1]) if number else 1
