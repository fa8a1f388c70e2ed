"""Finds the story's headline, and those of any other stories on an endless page."""

import re
from collections import Counter
from itertools import islice

from snifftest_server.extract.blocks import Block, Box, prose_in
from snifftest_server.extract.metadata import Metadata
from snifftest_server.extract.rules import LIMITS, PATTERNS

WORD = re.compile(r"\w+")


def find_headline(blocks: list[Block], metadata: Metadata) -> Block | None:
    """The heading that agrees best with the titles that the page gives itself."""
    titles = _titles(metadata)
    stated, site = [_words(title) for title in titles], _site(metadata)
    linked = Counter(template_of(block, 3) for block in blocks if block.level and block.link_share > 0.9)
    best, best_score = None, 0.5
    for block in blocks:
        if not (0 < block.level <= 3 or block.text in titles) or len(block.text) > LIMITS.longest_title:
            continue
        is_link = block.link_share > 0.9
        if is_link and linked[template_of(block, 3)] > 1:  # One of the teasers.
            continue
        if not (words := _words(block.text)) or words == site:
            continue
        score = max((_overlap(words, title) for title in stated), default=0)
        # A headline is often reworded for search engines, so an h1 of some length needs no words in common.
        if block.level == 1:
            score += 0.61 if len(words) > LIMITS.site_name_words else 0.51 if len(words) > 2 else 0.2
        score -= (0.4 if is_link else 0) + (0 if block.level else 0.2)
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


def find_next_headline(blocks: list[Block], first: Block) -> Block | None:
    """That of the next whole story from the same template, on an endless page."""
    if not (own := _story_box(blocks, first)):
        return None
    headings = (
        b for b in blocks[first.index + 1 :] if 0 < b.level <= max(2, first.level) and b.link_share < 0.9
    )
    return next((block for block in headings if _starts_story(blocks, block, first, own)), None)


def template_of(block: Block, depth: int) -> tuple[str, ...]:
    """The kinds of the boxes around a block."""
    return tuple([box.kind for box in islice(block.box.outwards(), depth)])


def _starts_story(blocks: list[Block], block: Block, first: Block, own: Box) -> bool:
    words = block.text.count(" ") + 1
    if words < 3 or block.text == first.text or not (box := _story_box(blocks, block)):
        return False

    def opens(outer: Box) -> bool:
        return not prose_in(blocks[outer.start : block.index])

    is_twin, is_long = block.box.kind == first.box.kind, words >= LIMITS.headline_words
    if article := _article_around(own):  # Further headings inside one <article> start its sections.
        other = _article_around(box) or article
        return not other.holds(first) and opens(other) and (block.level == 1 or not article.holds(block))
    if box is not own:
        is_alike = (is_twin or box.kind == own.kind) if is_long else is_twin and block.level == 1
        return is_alike and not own.holds(block) and opens(box)
    under = blocks[block.index + 1]
    is_signed = not under.prose and under.text.lower().startswith("by ")
    return ((is_twin and block.level == 1) or is_signed) and block.box.parent is first.box.parent and is_long


def _article_around(box: Box) -> Box | None:
    return next((outer for outer in box.outwards() if outer.tag == "article"), None)


def _story_box(blocks: list[Block], headline: Block) -> Box | None:
    """The smallest box that holds the headline and a story's worth of prose after it."""
    prose = 0
    for block in blocks[headline.index + 1 : headline.index + LIMITS.lookahead]:
        if (prose := prose + block.prose) >= LIMITS.shortest_story:
            return headline.box.around(block.index)
    return None


def _titles(metadata: Metadata) -> list[str]:
    site = _site(metadata)
    titles = (_without_site(title, site) for title in dict.fromkeys(metadata.titles))
    return [title for title in titles if _words(title) != site]


def _site(metadata: Metadata) -> set[str]:
    """The words of the site's name, which is otherwise what the tab's title has besides the story's."""
    return _words(metadata.site or metadata.tab_title.replace(_without_site(metadata.tab_title, set()), ""))


def _without_site(title: str, site: set[str]) -> str:
    pieces = PATTERNS.title_separator.split(title)  # Parts, with their separators between them.
    while len(pieces) > 1 and _is_site(site, *reversed(pieces)):
        del pieces[-2:]
    return "".join(pieces[2:] if len(pieces) > 1 and _is_site(site, *pieces) else pieces)


def _is_site(site: set[str], part: str, separator: str, *rest: str) -> bool:
    if _overlap(_words(part), site) >= 0.5:
        return True
    words = part.split()
    is_name = len(words) <= LIMITS.site_name_words and not any(word[0].islower() for word in words)
    # Headlines have dashes of their own, but no bars.
    return len(part) < len("".join(rest)) and (separator.strip() in "|｜" or is_name)


def _words(text: str) -> set[str]:
    return set(WORD.findall(text.lower()))


def _overlap(some: set[str], others: set[str]) -> float:
    return len(some & others) / max(1, len(some | others))
