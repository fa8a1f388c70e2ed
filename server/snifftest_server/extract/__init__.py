"""HTML in, the story out. Call it through a PageReader, which bounds its time.

The extension's reader, in extension/src/page/, has the same steps under the same names.
"""

import sys
from dataclasses import replace
from html import unescape

from selectolax.lexbor import LexborHTMLParser

from snifftest.page import Page
from snifftest.result import Caveat
from snifftest_server import limits, walls
from snifftest_server.extract.blocks import prose_in, read_blocks, text_of
from snifftest_server.extract.declared import find_declared
from snifftest_server.extract.headline import find_headline, find_next_headline, title_of
from snifftest_server.extract.kind import Kind, judge_kind
from snifftest_server.extract.metadata import Metadata
from snifftest_server.extract.onward import find_next_page, find_refresh
from snifftest_server.extract.parse import parse
from snifftest_server.extract.rules import LIMITS
from snifftest_server.extract.story import Story, find_story

sys.setrecursionlimit(max(sys.getrecursionlimit(), 3 * limits.PAGE_DEPTH))  # Up to two calls an element.


def extract(html: str | bytes, charset: str | None = None) -> Page:
    return read(html, charset)[0]


def read(html: str | bytes, charset: str | None = None, url: str | None = None) -> tuple[Page, str | None]:
    """The page, and the address to go on to: its next page with the caveat `more_pages`, else a redirect."""
    tree = parse(html, charset)
    metadata = Metadata(tree, url or "")
    story = _first_story(tree, metadata)
    kind = judge_kind(story, metadata)
    if _may_hold_back(kind, story, metadata) and (whole := _held_back(tree, kind, story, metadata)):
        story, kind = replace(whole, is_unsure=True), "article"

    page = Page(title_of(story.headline, metadata), text_of(story.body), url=url)
    if kind == "article":
        onward = find_next_page(story, metadata, url or "")
        caveats: dict[Caveat, object] = {"more_pages": onward, "unsure_story": story.is_unsure}
        page = replace(page, caveats=tuple(caveat for caveat, holds in caveats.items() if holds))
    else:
        onward = url and find_refresh(tree, metadata, url)
        if kind in ("bot_wall", "consent_wall") and not onward:
            raise walls.error(kind)
        page = replace(page, is_article=kind == "teaser", is_teaser=kind == "teaser")
    return replace(page, declared=find_declared(story, metadata) if page.is_article else ()), url and onward


def _first_story(tree: LexborHTMLParser, metadata: Metadata, *, hidden_too: bool = False) -> Story:
    blocks = read_blocks(tree, hidden_too=hidden_too)
    headline = find_headline(blocks, metadata)
    following = headline and find_next_headline(blocks, headline)
    return find_story(blocks, blocks[: following.index] if following else blocks, headline, metadata)


def _may_hold_back(kind: Kind, story: Story, metadata: Metadata) -> bool:
    """Not where a story is shown, or hidden text could change its verdict."""
    if kind in ("teaser", "consent_wall") or not story.body:
        return True
    return metadata.has_type("article_type") and (
        kind != "article" or prose_in(story.body) < LIMITS.shortest_story
    )


def _held_back(tree: LexborHTMLParser, kind: Kind, shown: Story, metadata: Metadata) -> Story | None:
    """No script runs here and nobody is signed in, so the story may lie hidden, or only in the JSON-LD."""
    least = max(LIMITS.shortest_story, 2 * prose_in(shown.body) * (kind != "consent_wall"))
    hidden = _first_story(tree, metadata, hidden_too=True)
    if prose_in(hidden.body) > least and judge_kind(hidden, metadata) == "article":
        return hidden
    if not isinstance(body := metadata.story.get("articleBody"), str):
        return None
    stated = read_blocks(parse(unescape(body).replace("\n", "<br>")))
    return replace(shown, body=stated) if prose_in(stated) > least else None
