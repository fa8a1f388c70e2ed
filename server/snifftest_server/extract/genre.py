"""Tells an article from a front page, a shop, a forum or a company's page about itself.

No one sign settles it: small sites declare nothing, and plug-ins call every page an article.
"""

import re

from snifftest_server import walls
from snifftest_server.extract.body import Story
from snifftest_server.extract.metadata import Metadata

ENOUGH_POINTS = 2
SHORTEST_ARTICLE = 150
FULL_PARAGRAPH = 80
SAMPLE_CHARACTERS = 6_000

OTHER_TYPES = {"collectionpage", "discussionforumposting", "product", "qapage", "searchresultspage"}
PUBLISHED = re.compile(r"publish(ed|.?date)|pub.?date")
# A date, a long number or a slug of five words.
STORY_URL = re.compile(r"\w/.*(?:\b20\d\d/|\d{6}|(?:[^\W_]{1,30}[-_]){4})")
SECTION_URL = re.compile(r"https?://[^/]+(?:/[a-zA-Z]{0,15}){0,3}")
FORUM_URL = re.compile(r"[/.](?:forum|thread|discussion)s?[/.]")
OTHER_URL = re.compile(r"[/.](?:community|docs|products?|shop|services?|topics?|tags?)[/.]")
# Sales talk and instructions speak to the reader. Reporting speaks of others.
ADDRESSING = re.compile(r"\b(?:[Yy]our?|[Oo]ur)\b")


def is_article(story: Story, metadata: Metadata) -> bool:
    points = sum(worth for worth, holds in (*_declared_signs(metadata), *_written_signs(story)) if holds)
    return len(story.text) >= SHORTEST_ARTICLE and points >= ENOUGH_POINTS


def _declared_signs(metadata: Metadata) -> list[tuple[int, object]]:
    og_type = metadata.tags.get("og:type", "").lower()
    is_other = not OTHER_TYPES.isdisjoint(metadata.types) or og_type.startswith(("product", "profile"))
    return [
        (2, metadata.declares_article),
        (1, og_type == "article"),
        (1, any(map(PUBLISHED.search, metadata.tags))),
        (1, STORY_URL.search(metadata.url)),
        (-2, is_other and not metadata.declares_article),  # A review declares both.
        (-2, SECTION_URL.fullmatch(metadata.url)),
        (-3, FORUM_URL.search(metadata.url)),
        (-2, OTHER_URL.search(metadata.url)),
    ]


def _written_signs(story: Story) -> list[tuple[int, object]]:
    length, sample = len(story.text), story.text[:SAMPLE_CHARACTERS]
    in_full_paragraphs = sum(len(line) for line in story.text.split("\n") if len(line) >= FULL_PARAGRAPH)
    return [
        (1, story.longest_run >= 0.5 * length),
        (1, in_full_paragraphs >= 0.8 * length),
        (1, walls.is_reporting(sample)),
        (1, story.share_of_page >= 0.8),
        (-1, story.share_of_page < 0.1),
        (-1, story.headings >= 4 and length < 600 * story.headings),
        (-1, story.headings >= 3 and len(ADDRESSING.findall(sample)) > len(sample) / 300),
    ]
