"""Finds the story's headline, and those of any stories that follow it on an endless page."""

import re
from collections import Counter
from itertools import islice

from snifftest_server.extract.blocks import Block, Box, prose_in, text_of
from snifftest_server.extract.metadata import Metadata
from snifftest_server.extract.rules import LIMITS, PATTERNS

WORD = re.compile(r"\w+")
LONGEST_SITE_NAME_WORDS = 4


def find_headline(blocks: list[Block], metadata: Metadata) -> Block | None:
    """The heading that agrees best with the titles that the page gives itself."""
    titles = _titles(metadata)
    stated, site = [_words(title) for title in titles], _site(metadata)
    linked = Counter(_template(block) for block in blocks if block.level and block.link_share > 0.9)
    best, best_score = None, 0.5
    for block in blocks:
        if not (0 < block.level <= 3 or block.text in titles) or len(block.text) > LIMITS.longest_title:
            continue
        if not (words := _words(block.text)) or words == site:
            continue
        if block.link_share > 0.9 and linked[_template(block)] > 1:  # One of the teasers.
            continue
        score = max((_overlap(words, title) for title in stated), default=0)
        # A headline is often reworded for search engines, so an h1 of some length needs no words in common.
        if block.level == 1:
            score += 0.61 if len(words) > LONGEST_SITE_NAME_WORDS else 0.51 if len(words) > 2 else 0.2
        score -= (0.4 if block.link_share > 0.9 else 0) + (0 if block.level else 0.2)
        if score > best_score:
            best, best_score = block, score
    return best


def title_of(headline: Block | None, metadata: Metadata) -> str:
    return headline.text if headline else next(iter(_titles(metadata)), "")


def is_described(headline: Block | None, metadata: Metadata) -> bool:
    """A single-page site keeps the tags of the story that it showed first."""
    if not headline or not metadata.story_titles:
        return not metadata.story_titles
    words = _words(headline.text)
    return any(len(words & _words(title)) >= 0.25 * len(words) for title in metadata.story_titles)


def find_headlines(blocks: list[Block], first: Block) -> list[Block]:
    """`first`, and the headlines of the other whole stories that come from its template, in page order."""
    if not (own := _story_box(blocks, first)):
        return [first]
    article = next((box for box in own.outwards() if box.tag == "article"), None)
    found = []
    for block in blocks:
        if block is first:
            found.append(block)
        elif 0 < block.level <= max(2, first.level) and block.link_share < 0.9 and block.text != first.text:
            words = block.text.count(" ") + 1
            if words < 3 or not (box := _story_box(blocks, block)):
                continue
            is_twin = block.box.kind == first.box.kind
            if article:  # Further headings inside one <article> start its sections.
                other = next((outer for outer in box.outwards() if outer.tag == "article"), article)
                is_story = not other.holds(first) and not prose_in(blocks[other.start : block.index])
                is_story &= block.level == 1 or not article.holds(block)
            elif box is own:
                under = text_of(blocks[block.index + 1 : block.index + 2]).lower()
                is_story = (is_twin and block.level == 1) or (len(under) < 100 and under.startswith("by "))
                is_story &= block.box.parent is first.box.parent and words >= LIMITS.headline_words
            else:
                is_story = not prose_in(blocks[box.start : block.index]) and not own.holds(block)
                is_story &= is_twin or (box.kind == own.kind and words >= LIMITS.headline_words)
            if is_story:
                found.append(block)
    return found


def _story_box(blocks: list[Block], headline: Block) -> Box | None:
    """The smallest box that holds the headline and a story's worth of prose after it."""
    prose = 0
    for index in range(headline.index + 1, min(len(blocks), headline.index + 200)):
        if (prose := prose + blocks[index].prose) >= LIMITS.shortest_story:
            return headline.box.around(index)
    return None


def _template(block: Block) -> tuple[str, ...]:
    return tuple(box.kind for box in islice(block.box.outwards(), 3))


def _titles(metadata: Metadata) -> list[str]:
    site = _site(metadata)
    titles = (_without_site(title, site) for title in metadata.titles)
    return [title for title in titles if _words(title) != site]


def _site(metadata: Metadata) -> set[str]:
    """The words of the site's name, which is otherwise what the tab's title has besides the story's."""
    return _words(metadata.site or metadata.tab_title.replace(_without_site(metadata.tab_title, set()), ""))


def _without_site(title: str, site: set[str]) -> str:
    pieces = PATTERNS.title_separator.split(title)  # Parts, with their separators between them.
    while len(pieces) > 1 and _is_site(pieces[-1], pieces[-2], pieces[:-2], site):
        del pieces[-2:]
    if len(pieces) > 1 and _is_site(pieces[0], pieces[1], pieces[2:], site):
        del pieces[:2]
    return "".join(pieces)


def _is_site(part: str, separator: str, rest: list[str], site: set[str]) -> bool:
    if site and _overlap(_words(part), site) >= 0.5:
        return True
    if len(part) >= len("".join(rest)):
        return False
    words = part.split()
    is_name = len(words) <= LONGEST_SITE_NAME_WORDS and not any(word[0].islower() for word in words)
    return separator.strip() in "|｜" or is_name  # Headlines have dashes of their own, but no bars.


def _words(text: str) -> set[str]:
    return set(WORD.findall(text.lower()))


def _overlap(some: set[str], others: set[str]) -> float:
    return len(some & others) / max(1, len(some | others))
