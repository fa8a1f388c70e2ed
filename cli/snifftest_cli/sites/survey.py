"""From a site's address to its recent stories: by its feed, its sitemap, or else its front page."""

import re
from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from heapq import nlargest
from io import BytesIO
from operator import itemgetter
from urllib.parse import urljoin, urlsplit

from selectolax.lexbor import LexborNode

from snifftest import SniffTestError
from snifftest_cli.batch.manners import tries_for
from snifftest_cli.inputs.feeds import Entry, entries, resolved
from snifftest_server.extract.parse import parse
from snifftest_server.fetch import Chain, Download, read_start
from snifftest_server.fetch.guard import WEB_URL, host_of, site_at
from snifftest_server.page_error import PageError
from snifftest_tables.table import blaming

LARGEST_BYTES = 20_000_000
MOST_PLACES = 12
USUAL_PLACES = (
    "/feed",
    "/sitemap.xml",
    "/rss.xml",
    "/feed.xml",
    "/rss",
    "/atom.xml",
    "/index.xml",
    "/sitemap_index.xml",
)
FEEDS_OF_A_PAGE = 2
SITEMAPS_OF_AN_INDEX = 3
WORDS_OF_A_HEADLINE = 4
FEED_TYPE = re.compile(r"(rss|atom|rdf)\+xml", re.IGNORECASE)
STORY_SITEMAP = re.compile(r"news|post|article|stor(y|ies)", re.IGNORECASE)
OTHER_SITEMAP = re.compile(
    r"(?<![a-z])(tag|categor|author|user|taxonom|topic|section|page|image|video|attach)", re.IGNORECASE
)
NO_STORY = re.compile(
    r"^/?$|/(tags?|category|topics?|authors?|page|search)/|\.(jpe?g|png|gif|webp|pdf|mp[34])$"
    r"|^/(about|contact|privacy|terms|cookies?|subscribe|login)(-\w+)*/?$",
    re.IGNORECASE,
)


class Survey:
    """An errand. Its outcome is the address reached, followed by the stories, newest first."""

    def __init__(
        self, url: str, allowed_hosts: Collection[str], size: int, sitemaps_of: Callable[[str], list[str]]
    ) -> None:
        self._start = partial(Chain, allowed_hosts=allowed_hosts, read=partial(read_start, LARGEST_BYTES))
        self._size = size
        self._sitemaps_of = sitemaps_of
        self._chain = self._start(url)
        self._home = ""
        self._refusal: PageError | None = None
        self._places: deque[str] = deque()
        self._guesses: deque[str] = deque()
        self._tried = {url}
        self._stories: dict[str, str] = {}
        self._front_page_links: list[str] = []

    @property
    def url(self) -> str:
        return self._chain.url

    def step(self) -> list[str] | None:
        if (download := self._chain.step()) is None:
            return None
        if not self._home:
            self._arrive(download.url)
            with suppress(SniffTestError):
                self._read_front_page(download)
        self._read_entries(download)
        return self._move_on()

    def settle(self, error: PageError) -> list[str] | None:
        if not self._home:
            # A site may keep programs from its front page, and still offer them a feed.
            if tries_for(error) > 1 or not (error.status or error.code == "robots_disallowed"):
                raise error
            self._arrive(error.url)
            self._refusal = error
        return self._move_on()

    def _arrive(self, url: str) -> None:
        self._home = url
        self._places += sorted(self._sitemaps_of(url), key=_promise, reverse=True)[:SITEMAPS_OF_AN_INDEX]
        self._guesses += (urljoin(url, path) for path in USUAL_PLACES)

    def _read_front_page(self, page: Download) -> None:
        tree = parse(page.content, page.charset)
        feeds = [
            _target(page, link)
            for link in tree.css("link[rel~=alternate i][href]")
            if FEED_TYPE.search(link.attributes.get("type") or "")
        ]
        feeds = [feed for feed in feeds if "comments" not in feed][:FEEDS_OF_A_PAGE]
        self._places.extendleft(reversed(feeds))
        self._front_page_links = [
            _target(page, link)
            for link in tree.css("a[href]")
            if len(link.text(separator=" ").split()) >= WORDS_OF_A_HEADLINE
        ]

    def _read_entries(self, file: Download) -> None:
        found: list[Entry] = []
        # What comes before a fault or a cut is still of use.
        with suppress(SniffTestError), blaming(file.url):
            found += entries(BytesIO(file.content), file.url)
        children = sorted(
            (entry for entry in found if entry.is_sitemap),
            key=lambda child: (_promise(child.url), child.published or ""),
        )
        self._places.extendleft(child.url for child in children[-SITEMAPS_OF_AN_INDEX:])
        stories = {
            entry.url: entry.published or ""
            for entry in found
            if not entry.is_sitemap and _may_be_story(entry.url)
        }
        # Some feeds link through a counting service. Others link to other sites as well as their own.
        own = {url: date for url, date in stories.items() if self._is_own(url)}
        self._stories = dict(nlargest(self._size, (self._stories | (own or stories)).items(), itemgetter(1)))

    def _move_on(self) -> list[str] | None:
        # The usual places are guesses, so they are tried only while nothing has been found.
        while len(self._stories) < self._size and len(self._tried) <= MOST_PLACES:
            if not (waiting := self._places or (not self._stories and self._guesses)):
                break
            if (place := waiting.popleft()) not in self._tried:
                self._tried.add(place)
                self._chain = self._start(place)
                return None
        linked = [url for url in self._front_page_links if _may_be_story(url) and self._is_own(url)]
        if self._refusal and not self._stories:
            raise self._refusal
        return [self._home, *list(self._stories or dict.fromkeys(linked))[: self._size]]

    def _is_own(self, url: str) -> bool:
        return site_at(url) == site_at(self._home)


def _target(page: Download, link: LexborNode) -> str:
    return resolved(page.url, (link.attributes.get("href") or "").strip()).partition("#")[0]


def _may_be_story(url: str) -> bool:
    if not (WEB_URL.match(url) and host_of(url)):
        return False
    parts = urlsplit(url)
    return not NO_STORY.search(parts.path) or (parts.path in ("", "/") and bool(parts.query))


def _promise(sitemap: str) -> int:
    """By its name, how likely it is to list stories."""
    name = sitemap.rpartition("/")[2]
    return -1 if OTHER_SITEMAP.search(name) else bool(STORY_SITEMAP.search(name))
