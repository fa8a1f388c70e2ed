"""HTML in, the story out. Call it through a PageReader, which bounds its time.

The extension's reader, in extension/src/page/, has the same steps under the same names.
"""

import sys
from dataclasses import replace
from html import unescape

from selectolax.lexbor import LexborHTMLParser

from snifftest.page import Page
from snifftest_server import limits, walls
from snifftest_server.extract.blocks import prose_in, read_blocks, text_of
from snifftest_server.extract.declared import find_declared
from snifftest_server.extract.headline import find_headline, find_headlines, title_of
from snifftest_server.extract.kind import Kind, judge_kind
from snifftest_server.extract.metadata import Metadata
from snifftest_server.extract.onward import find_next_page, find_refresh
from snifftest_server.extract.parse import parse
from snifftest_server.extract.rules import LIMITS
from snifftest_server.extract.story import Story, find_story

sys.setrecursionlimit(max(sys.getrecursionlimit(), 2 * limits.PAGE_DEPTH))


def extract(html: str | bytes, charset: str | None = None) -> Page:
    return read(html, charset)[0]


def read(html: str | bytes, charset: str | None = None, url: str | None = None) -> tuple[Page, str | None]:
    """The page, and the address to go on to: its next page with the caveat `more_pages`, else a redirect."""
    tree = parse(html, charset)
    metadata = Metadata(tree, url or "")
    story = _first_story(tree, metadata)
    kind, text = judge_kind(story, metadata), text_of(story.body)
    is_unsure = story.is_unsure
    if _is_held_back(kind, story, metadata):
        # No script runs here, and nobody is signed in, so the story may not have been drawn or unveiled.
        veiled = _first_story(tree, metadata, hidden_too=True)
        if len(text_of(veiled.body)) > 2 * len(text) and judge_kind(veiled, metadata) == "article":
            story, kind, text, is_unsure = veiled, "article", text_of(veiled.body), True
        elif len(stated := _stated_body(metadata)) > (
            LIMITS.shortest_story if kind == "consent_wall" else max(LIMITS.shortest_story, 2 * len(text))
        ):
            kind, text, is_unsure = "article", stated, True
    refresh = find_refresh(metadata, url) if url and kind != "article" else None
    if kind in ("bot_wall", "consent_wall") and not refresh:
        raise walls.error(kind)
    next_page = find_next_page(story, metadata, url or "") if kind == "article" else None
    page = Page(
        title_of(story.headline, metadata), text, kind in ("article", "teaser"), kind == "teaser", url
    )
    if page.is_article:
        caveats = [*["more_pages"] * bool(next_page), *["unsure_story"] * is_unsure]
        page = replace(page, declared=find_declared(story, metadata), caveats=tuple(caveats))
    return page, url and (refresh or next_page)


def _first_story(tree: LexborHTMLParser, metadata: Metadata, *, hidden_too: bool = False) -> Story:
    page = blocks = read_blocks(tree, hidden_too=hidden_too)
    if headline := find_headline(blocks, metadata):
        later = (other.index for other in find_headlines(blocks, headline) if other.index > headline.index)
        page = blocks[: next(later, None)]
    return find_story(blocks, page, headline, metadata)


def _is_held_back(kind: Kind, story: Story, metadata: Metadata) -> bool:
    if kind in ("teaser", "consent_wall"):
        return True
    if metadata.has_type("article_type"):
        return not story.headline or prose_in(story.body) < LIMITS.shortest_story
    return not story.body


def _stated_body(metadata: Metadata) -> str:
    body = metadata.story.get("articleBody")
    return text_of(read_blocks(parse(unescape(body).replace("\n", "<br>")))) if isinstance(body, str) else ""
