"""What a page says about itself, in meta tags and JSON-LD."""

import json
from collections.abc import Iterator
from contextlib import suppress
from html import unescape
from typing import Any, Literal
from urllib.parse import urldefrag, urljoin

from selectolax.lexbor import LexborHTMLParser, LexborNode

from snifftest_server.extract.blocks import tidy
from snifftest_server.extract.rules import LIMITS, PATTERNS, RULES

PARTS = (
    "meta, link:is([rel=canonical], [rel=next]), script[type*='ld+json'], "
    "title:not(svg *), [itemtype], video, iframe"
)


class Metadata:
    def __init__(self, tree: LexborHTMLParser, url: str) -> None:
        self.tags: dict[str, str] = {}
        self.links: dict[str, str] = {}
        self.types: set[str] = set()
        self.tab_title, self.has_player = "", False
        things: list[dict[str, Any]] = []
        for node in tree.css(PARTS):
            get = node.attributes.get
            if (tag := node.tag) == "title":
                self.tab_title = self.tab_title or _clean(node.text())
            elif tag in ("video", "iframe"):
                self.has_player = True
            elif kind := get("itemtype"):
                self.types.add(kind.rpartition("/")[2].lower())
            elif content := get("content"):
                name = get("property") or get("name") or get("itemprop") or get("http-equiv") or ""
                self.tags.setdefault(name.lower(), content)
            elif href := get("href"):
                self.links.setdefault(get("rel") or "", href)
            elif tag == "script":
                things += _things(node)
        self.types.update(kind for thing in things for kind in _types(thing))
        self.types.add(f"og:{self.tags.get('og:type', '').lower()}")
        # The page's own story comes before those that it only links to.
        stories = (thing for thing in things if any(map(PATTERNS.article_type.search, _types(thing))))
        self.story = next(stories, {})

        self.site = _clean(self.tags.get("og:site_name", ""))
        # Some sites give their own name as the title of every story.
        self.story_titles = [title for title in map(_clean, self._fields("title")) if title != self.site]
        self.titles = _strings([self.story_titles[:1], self.tab_title, self.story_titles[1:]])
        self.canonical = (self.links.get("canonical") or self.tags.get("og:url") or "")[
            : LIMITS.longest_address
        ]
        self.address = self.canonical or url[: LIMITS.longest_address]
        self.is_dated = (
            "datePublished" in self.story
            or any(map(PATTERNS.date_tag.search, self.tags))
            or tree.css_first(RULES["date_element"]) is not None
        )
        self.is_paid = str(self.story.get("isAccessibleForFree")).lower() == "false"
        self.sections = self._fields("section")

    def destination(self, href: str) -> Literal["here", "story", "site"]:
        """Whether a link leads to this page, to another on its site, or to another site."""
        own, other = PATTERNS.address.match(self.address), PATTERNS.address.match(href.strip())
        if other[1] and own[1] and other[1] != own[1]:
            return "site"
        return "here" if other[2] in (own[2], "") else "story"

    def has_type(self, name: str) -> bool:
        return any(map(getattr(PATTERNS, name).search, self.types))

    def _fields(self, kind: str) -> list[str]:
        return _strings([self.tags.get(name) or self.story.get(name) for name in RULES["fields"][kind]])


def resolve(base: str, href: str) -> str | None:
    """The address that a link leads to, without its fragment."""
    try:
        return urldefrag(urljoin(base, href.strip())).url
    except ValueError:
        return None


def _clean(text: str) -> str:
    return tidy(unescape(text[: LIMITS.longest_title]))


def _things(script: LexborNode) -> Iterator[dict[str, Any]]:
    source = script.text().strip().removeprefix("//<![CDATA[").removeprefix("<![CDATA[")
    # Sites leave line breaks in strings and stray characters at the end, and some write no JSON at all.
    with suppress(ValueError, RecursionError):
        yield from _top_level(json.JSONDecoder(strict=False).raw_decode(source.lstrip())[0])


def _top_level(value: object) -> Iterator[dict[str, Any]]:
    if isinstance(value, list):
        for item in value:
            yield from _top_level(item)
    elif isinstance(value, dict):
        yield value
        yield from _top_level([value.get("@graph"), value.get("mainEntity")])


def _types(thing: dict[str, Any]) -> list[str]:
    return [kind.lower() for kind in _strings([thing.get("@type")])]


def _strings(values: list[Any]) -> list[str]:
    """JSON-LD gives one value or a list of them."""
    flat = (each for value in values for each in (value if isinstance(value, list) else [value]))
    return [value for value in flat if value and isinstance(value, str)]
