"""Picks the paragraphs that make up the story."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import takewhile

from snifftest_server.extract.blocks import Block, Box, prose_in
from snifftest_server.extract.headline import template_of
from snifftest_server.extract.metadata import Metadata
from snifftest_server.extract.rules import LIMITS, PATTERNS, TAGS
from snifftest_server.extract.surroundings import STORY, Surroundings


@dataclass(frozen=True)
class Story:
    page: list[Block]  # The part of the page that it was looked for in.
    headline: Block | None
    body: list[Block]
    is_unsure: bool = False

    def between(self, first: int, last: int) -> list[Block]:
        """The page's blocks from one index to another, both included."""
        return self.page[max(0, first) : last + 1]


def find_story(blocks: list[Block], page: list[Block], headline: Block | None, metadata: Metadata) -> Story:
    around = Surroundings(blocks, page, headline, metadata)
    core, has_rival = _find_core(around)
    if not core:
        return Story(page, headline, [])
    around.settle(core)
    frame = core[-1].box.around(min(core[0].index, (headline or core[0]).index))
    rest, is_unsure = _continuation(around, core, frame)
    found = [*_opening(around, core[0]), *around.kept(core[0].index, core[-1].index + 1), *rest]
    # Layouts repeat a paragraph as a pull quote, or once for each screen size.
    firsts = {block.text: block for block in reversed(found)}
    body = [block for block in found if not block.prose or firsts[block.text] is block]
    if not all(block.level for block in body[-3:]):  # More than two are the items of a list.
        while body[-1].level and not body[-1].prose:
            body.pop()
    return Story(page, headline, body, has_rival or is_unsure)


def _find_core(around: Surroundings) -> tuple[list[Block], bool]:
    """The paragraphs of one style that are most likely the story's, and whether others elsewhere come close.

    A story starts under its headline, so prose counts for less the more of other prose lies between them.
    """
    headline = around.headline
    groups: defaultdict[object, list[Block]] = defaultdict(list)
    scores: defaultdict[object, float] = defaultdict(float)
    nearness: dict[object, float] = {}
    passed = 0.0
    for block in around.page:
        if not block.prose or block is headline or not (worth := around.worth(block)):
            continue
        holder = around.holder(block)
        is_above = headline is not None and block.index < headline.index
        style = (block.box.tag, holder.kind, holder.parent and holder.parent.kind, worth, is_above)
        nearness.setdefault(style, 0.2 if is_above else 1 / (1 + passed / LIMITS.shortest_story))
        groups[style].append(block)
        scores[style] += block.prose * worth * nearness[style]
        if worth < STORY:  # However much of it there is, it only wins where there is no other story.
            scores[style] = min(scores[style], LIMITS.shortest_story)
        elif headline and not is_above:
            passed += block.prose
    if not groups:
        return [], False
    best, *others = sorted(scores, key=scores.__getitem__, reverse=True)
    core = groups[best]
    start = core[0]
    if headline and headline.index < start.index:
        # Paragraphs beyond the box that holds the headline and the story's start only look like the story's.
        frame = core[min(2, len(core) - 1)].box.around(headline.index)
        core = [block for block in core if frame.holds(block)]
        if start.box.classes or (start.box.parent and start.box.parent.classes):
            look, rest = (
                template_of(core[-1], 2),
                around.blocks[core[-1].index + 1 : min(frame.end, around.end)],
            )
            core += [
                b
                for b in rest
                if b.prose and template_of(b, 2) == look and around.worth(b) == around.worth(start)
            ]
    else:
        frame = around.holder(start)
    rivals = (style for style in others if not frame.holds(groups[style][0]))
    return core, any(scores[style] > 0.7 * scores[best] for style in rivals)


def _opening(around: Surroundings, first: Block) -> list[Block]:
    """What stands between the headline and the core: a standfirst, or an introduction in a box of its own."""
    headline, holder = around.headline, around.holder(first)
    start = headline.index + 1 if headline and headline.index < first.index else holder.start
    found, has_begun = [], not (headline and holder.holds(headline))
    for block in around.kept(start, first.index):
        is_sentence = PATTERNS.sentence_end.search(block.text[-1])
        if block.prose:
            is_lead = is_sentence or _is_standfirst(block) or (block.box.tag == "p" and not block.links)
        else:
            is_lead = is_sentence and not block.level and block.box.parent is first.box.parent
        if is_lead or (has_begun and holder.holds(block) and block.box.tag in TAGS.text):
            found.append(block)
            has_begun |= holder.holds(block)
    return found


def _continuation(around: Surroundings, core: list[Block], frame: Box) -> tuple[list[Block], bool]:
    """What follows the core and carries the story on, and whether that was a close call.

    The further out a branch is, the more it must look like running text. `frame` is the box around
    the headline and the core.
    """
    found: list[Block] = []
    holder, start, length = around.holder(core[-1]), core[-1].index + 1, prose_in(core)
    is_unsure = False
    for outer in core[-1].box.outwards():
        branches = _branches(around, outer, start)
        start = outer.end
        is_near = holder.covers(outer)
        if not is_near and not frame.covers(outer):
            # Columns look the same, so this is only for a story that has hardly begun or that had a break.
            breaks = list(takewhile(lambda branch: not branch[1], branches))
            if any(around.is_module(around.blocks[box.start]) for box, _ in breaks):
                break
            parts = [part for _, part in branches if part]
            rest = [block for part in takewhile(lambda part: _is_bare(part, 3), parts) for block in part]
            if parts:
                goes_on = length + prose_in(found) < LIMITS.longest_opening or bool(breaks)
                return found + rest * goes_on, is_unsure or bool(rest)
            continue
        sections = {box for box, part in branches if box.tag not in TAGS.text and _is_section(part, length)}
        loose = sum(box.tag == "p" and prose_in(part) > 0 for box, part in branches)
        # One paragraph in a box of its own is mostly a note, unless the story has only just begun.
        fewest = 1 if length < LIMITS.shortest_story or (is_near and outer is not holder) else 2
        is_closed = False
        for box, part in branches:
            if (
                (box.tag in TAGS.text and (is_near or loose > 1))
                or any(map(around.is_item, part))
                or (not is_closed and _is_bare(part, fewest))
                or (box in sections and (len(sections) > 1 or (is_near and not box.has_picture)))
            ):
                found += part
            elif part:
                is_closed |= part[-1].level > 0 and not is_near
                is_unsure |= prose_in(part) > 0.7 * length
    return found, is_unsure


def _branches(around: Surroundings, outer: Box, index: int) -> list[tuple[Box, list[Block]]]:
    """The boxes directly in `outer` from that block on, each with what it has besides surroundings."""
    branches = []
    while index < min(outer.end, around.end):
        inner = (box for box in around.blocks[index].box.outwards() if box.parent is outer)
        branch = next(inner, None) or Box("p", outer, index, index + 1, {})
        branches.append((branch, around.kept(index, min(branch.end, around.end))))
        index = branch.end
    return branches


def _is_bare(part: list[Block], fewest: int) -> bool:
    """Paragraphs with no heading or label of their own, which would make them about something else."""
    count = sum(block.prose > 0 for block in part)
    return count >= max(fewest, 0.6 * len(part)) and part[0].prose > 0 and not part[0].level


def _is_section(part: list[Block], before: int) -> bool:
    """A heading and its paragraphs, unless they and the prose before them both look like whole stories."""
    if len(part) < 2 or not 0 < part[0].level < 4 or not (prose := prose_in(part)):
        return False
    has_headline = part[0].text.count(" ") + 1 >= LIMITS.headline_words
    return not (has_headline and min(prose, before) >= LIMITS.longest_opening)


def _is_standfirst(block: Block) -> bool:
    parent = block.box.parent
    return bool(PATTERNS.standfirst_name.search(f"{block.box.classes} {parent and parent.classes}".lower()))
