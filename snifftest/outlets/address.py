"""From an address to the place where its story was published.

Its twin is extension/src/outlets/address.ts. Addresses are parsed as a browser parses them.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from ada_url import URL
from publicsuffixlist import PublicSuffixList

from snifftest import data

RULES = data.load("outlets")
WRAPPERS = [re.compile(pattern) for pattern in RULES["wrappers"]]
DEEPEST_WRAPPING = 4
# Tables and archives often leave it out.
NO_SCHEME = re.compile(r"(?://)?[^/:.]+\.")
# Of an address as the parser writes it. Asking the parser for each part takes several times as long.
WEB_PARTS = re.compile(r"https?://(?:[^/@]*@)?+(\[.*?\]|[^/:]{1,254})(?::\d+)?(/[^?#]*)(.*)")
BLOG_HOSTS = frozenset(RULES["blog_hosts"])
PLATFORMS = frozenset(RULES["platforms"])

_suffixes = cache(PublicSuffixList)


class Place(NamedTuple):
    """One spelling for a list's entry and a page's address: lower case, no "www.", no final slash."""

    host: str
    path: str


class _Url(NamedTuple):
    host: str
    path: str
    rest: str


def place_of(address: str) -> Place | None:
    """Sees through web archives and AMP caches. None for what is not a web address."""
    if not (url := _parse(address)):
        return None
    for _ in range(DEEPEST_WRAPPING):
        bare = url.host + url.path
        match = next(filter(None, [wrapper.match(bare) for wrapper in WRAPPERS]), None)
        if not (wrapped := match and _parse(match[1])):
            break
        url = wrapped
    return _spelled(url)


def parse_site(cell: str) -> Place | None:
    """A list's entry. One with a query or a fragment names one page, and must not stand for its site."""
    if "." not in cell:  # The quick answer for most cells of a table.
        return None
    url = _parse(re.sub(r"(?i)^((?:https?://)?)\*\.", r"\1", cell.replace("[.]", ".")))
    if url and re.fullmatch(r"[\w-]+(?:\.[\w-]+)+\.?", url.host) and not url.rest.strip("?#"):
        return _spelled(url)
    return None


@lru_cache(maxsize=1 << 14)
def site_of(host: str) -> str:
    """The name that one publisher holds: by the public suffix list, and one label more on a host of blogs."""
    if host.rpartition(".")[2].isdigit():  # An IP address.
        return host
    site = _suffixes().privatesuffix(host) or host
    return ".".join(host.split(".")[-site.count(".") - 2 :]) if site in BLOG_HOSTS else site


def names_of(host: str) -> list[str]:
    """A host, and each name above it."""
    labels = host.split(".")
    return [".".join(labels[first:]) for first in range(len(labels))]


def is_platform(host: str) -> bool:
    """Whether anyone can publish there, so that its name says nothing of a story."""
    return host in BLOG_HOSTS or not PLATFORMS.isdisjoint(names_of(host))


def _parse(address: str) -> _Url | None:
    text = address.strip()
    try:
        parts = WEB_PARTS.match(URL(f"https://{text}" if NO_SCHEME.match(text) else text).href)
    except ValueError:
        return None
    return parts and _Url(*parts.groups())


def _spelled(url: _Url) -> Place:
    return Place(url.host.removeprefix("www.").removesuffix("."), url.path.lower().rstrip("/"))
