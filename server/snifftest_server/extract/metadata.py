"""What a page says about itself, in meta tags and JSON-LD."""

import json
from collections.abc import Iterator
from contextlib import suppress
from html import unescape
from typing import Any

from lxml.etree import XPath
from lxml.html import HtmlElement

LONGEST_URL = 300
MICRODATA_TYPES = XPath("//@itemtype", smart_strings=False)


class Metadata:
    def __init__(self, root: HtmlElement) -> None:
        self.tags: dict[str, str] = {}
        for meta in root.iter("meta"):
            name = meta.get("property") or meta.get("name") or meta.get("itemprop")
            if name and (content := meta.get("content")):
                self.tags.setdefault(name.lower(), unescape(content))
        self.tab_title = root.findtext("*/title") or ""  # Icons have titles too, further down.
        canonical = (link.get("href") for link in root.iter("link") if link.get("rel") == "canonical")
        self.url = (next(canonical, None) or self.tags.get("og:url", ""))[:LONGEST_URL]

        things = [thing for script in root.iter("script") for thing in _things(script)]
        self.types = {kind for thing in things for kind in _types(thing)}
        self.types |= {kind.rpartition("/")[2].lower() for kind in MICRODATA_TYPES(root)}
        self.declares_article = any(map(_is_article_type, self.types))
        self._articles = [thing for thing in things if any(map(_is_article_type, _types(thing)))]

    def of_article(self, key: str) -> str:
        """A field of the page's own story, which comes before those that it only links to."""
        values = (article.get(key) for article in self._articles)
        return next((unescape(value) for value in values if value and isinstance(value, str)), "")


def _is_article_type(kind: str) -> bool:
    return kind.endswith(("article", "blogposting")) and kind != "techarticle"


def _things(script: HtmlElement) -> Iterator[dict[str, Any]]:
    if "ld+json" not in script.get("type", "").lower():
        return
    source = (script.text or "").strip().removeprefix("//<![CDATA[").removeprefix("<![CDATA[")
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
    kinds = thing.get("@type")
    return [kind.lower() for kind in (kinds if isinstance(kinds, list) else [kinds]) if isinstance(kind, str)]
