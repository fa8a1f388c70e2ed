"""What a page declares its story to be: sponsored, satire, opinion or a fact-check."""

import re
from itertools import takewhile

from snifftest.result import Declared
from snifftest_server.extract.blocks import Block
from snifftest_server.extract.headline import is_described, title_of
from snifftest_server.extract.metadata import Metadata
from snifftest_server.extract.rules import LIMITS, PATTERNS, RULES
from snifftest_server.extract.story import Story

KINDS = {
    name: (rule["type"], re.compile(rule["label"]), re.compile(rule["statement"]))
    for name, rule in RULES["declared"].items()
}


def find_declared(story: Story, metadata: Metadata) -> tuple[Declared, ...]:
    is_own = is_described(story.headline, metadata)
    labels = [part for block in _around_headline(story) for part in _parts(block)]
    for title in [title_of(story.headline, metadata), *(metadata.titles if is_own else ())]:
        parts = PATTERNS.title_label.split(title)
        labels += parts if len(parts) > 1 else []
    if is_own:
        folders = metadata.address.rstrip("/").split("/")[3:-1]
        labels += metadata.sections + [folder.replace("-", " ") for folder in folders]
    labels = [label.strip().lower() for label in labels]
    notes = [block.text.lower() for block in _at_either_end(story)]
    return tuple(
        name
        for name, (schema_type, label, statement) in KINDS.items()
        if (is_own and schema_type in metadata.types)
        or any(map(label.search, labels))
        or any(map(statement.search, notes))
    )


def _around_headline(story: Story) -> list[Block]:
    """The short lines just above the headline, and between it and the story's text."""
    if not (headline := story.headline):
        return []
    start = next((block.index for block in story.body[1:] if block.prose), headline.index + 12)
    near = story.between(headline.index - 4, min(start, headline.index + 12) - 1)
    return [b for b in near if len(b.text) <= LIMITS.longest_label and _is_about(b, story, headline)]


def _is_about(block: Block, story: Story, headline: Block) -> bool:
    """As opposed to a part of a menu, an advertisement or a teaser."""
    boxes = list(takewhile(lambda box: not box.holds(headline), block.box.outwards()))
    names = " ".join(box.names for box in boxes)
    if "breadcrumb" in names:
        return True
    if PATTERNS.elsewhere_name.search(names):
        return False
    # A label in a list of links, or beside another headline, is that of something else.
    outer = next((box for box in boxes if box.end - box.start > 1), None)
    beside = story.page[outer.start : outer.end] if outer else [block]
    links = [text for other in beside for text, _ in other.links]
    is_menu = block.link_share > 0.5 and len(links) > 2 and block.index < headline.index
    return not is_menu and not any(
        other.link_share > 0.9 and other.text.count(" ") >= 4 for other in beside if other is not block
    )


def _parts(block: Block) -> list[str]:
    return [*PATTERNS.title_label.split(block.text), *(text for text, _ in block.links)]


def _at_either_end(story: Story) -> list[Block]:
    ends = (block.index for block in story.body[:1] + story.body[-1:])
    return [block for end in ends for block in story.between(end - 2, end + 2) if block.link_share <= 0.6]
