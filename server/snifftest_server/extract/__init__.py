"""HTML in, the article's title and body out. Call it through a PageReader, which bounds its time."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from lxml.html import HtmlElement

from snifftest.page import Page
from snifftest_server import walls
from snifftest_server.extract import body
from snifftest_server.extract.genre import is_article
from snifftest_server.extract.metadata import Metadata
from snifftest_server.extract.parse import parse
from snifftest_server.extract.text import shown_text, tidy
from snifftest_server.extract.title import find_title

MARKUP = re.compile(r"</\w+>|<br\b")


def extract(html: str | bytes, charset: str | None = None) -> Page:
    new_tree = partial(parse, html, charset)
    root = new_tree()
    metadata = Metadata(root)
    title = find_title(root, metadata)
    story = _fullest(body.find_story(root), metadata, new_tree)
    page = Page(title, story.text, is_article(story, metadata), walls.is_teaser(story.text))

    for text in [story.text] if page.is_article else [story.text, shown_text(new_tree())]:
        # A check for robots stands in for the whole page. A consent notice may keep the story's metadata.
        if not metadata.declares_article and walls.is_bot_wall(text):
            raise walls.error("bot_wall")
        if walls.is_consent_wall(text):
            raise walls.error("consent_wall")
    return page


def _fullest(story: body.Story, metadata: Metadata, new_tree: Callable[[], HtmlElement]) -> body.Story:
    """The other readings are less clean, so they must find twice as much."""
    stated = metadata.of_article("articleBody")
    enough = 0 if stated and walls.is_consent_wall(story.text) else 2 * len(story.text)
    if len(stated) > enough:
        text = shown_text(parse(stated, None)) if MARKUP.search(stated) else tidy(stated)
        if len(text) > enough:
            return body.Story(text, longest_run=len(text))
    if len(story.text) < body.SHORTEST_STORY:
        text = body.read_whole_page(new_tree())
        if len(text) > enough and not walls.is_consent_wall(text):
            return replace(story, text=text)
    return story
