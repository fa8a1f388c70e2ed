"""Tells a story from what stands in and around it: menus, captions, teasers, comments and notices."""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import accumulate, takewhile
from typing import Literal

from snifftest_server.extract.blocks import Block, Box, text_of
from snifftest_server.extract.headline import is_described
from snifftest_server.extract.metadata import Metadata
from snifftest_server.extract.rules import LIMITS, PATTERNS, TAGS

# What prose counts for in the search for the story. Tags and names can mislead, so they only lower it.
STORY, DOUBTFUL, NEVER = 1.0, 0.4, 0.0

Shape = Literal["picture", "teaser", "titled", "signed", "plain"]


class Surroundings:
    """`page` is the part of `blocks` that is searched: all of them, unless there are several stories."""

    def __init__(
        self, blocks: list[Block], page: list[Block], headline: Block | None, metadata: Metadata
    ) -> None:
        self.blocks, self.page, self.headline = blocks, page, headline
        self.end = page[-1].index + 1 if page else 0
        self._metadata = metadata
        self._sums = [0, *accumulate(block.prose for block in blocks)]
        self._own: set[Box] = set(headline.box.outwards() if headline else ())
        self._worths: dict[Box, float] = {}
        self._items: set[int] = set()
        self._modules: set[int] = set()
        self._mark_labelled()
        self._mark_runs()

    def worth(self, block: Block) -> float:
        return NEVER if self.is_module(block) else self._worth_of(block.box)

    def kept(self, start: int, end: int) -> list[Block]:
        blocks = (block for block in self.blocks[start:end] if block is not self.headline)
        return [block for block in blocks if self.worth(block) == STORY and not self._is_stray(block)]

    def holder(self, block: Block) -> Box:
        """The smallest box that has more prose than this paragraph, whatever wrappers lie between."""
        box = block.box
        while box.parent and self._prose(box) <= block.prose:
            if self.headline and box.holds(self.headline):
                break
            box = box.parent
        return box

    def is_item(self, block: Block) -> bool:
        """Whether it is in a list that the story is told in."""
        return block.index in self._items

    def is_module(self, block: Block) -> bool:
        """Whether it is in teasers, comments or something else that is surely not the story."""
        return block.index in self._modules

    def settle(self, core: list[Block]) -> None:
        """What holds the story is no part of its surroundings, whatever it is called."""
        for block in core:
            _add_outwards(block.box, self._own)
        self._worths = {box: worth for box, worth in self._worths.items() if worth == STORY}

    def _prose(self, box: Box) -> int:
        return self._sums[box.end] - self._sums[box.start]

    def _worth_of(self, box: Box) -> float:
        if (worth := self._worths.get(box)) is None:
            worth = self._worth_of(box.parent) if box.parent else STORY
            if worth and box not in self._own:
                worth = min(worth, self._by_markup(box))
            self._worths[box] = worth
        return worth

    def _by_markup(self, box: Box) -> float:
        if box.tag == "noscript":
            return STORY if self._stands_in(box) else NEVER
        if _is_apart(box):
            # A body that was put in such a box would start with its text.
            is_body = box.tag not in ("footer", "nav") and not self.blocks[box.start].level
            return DOUBTFUL if is_body or not self.headline else NEVER
        if box.tag in TAGS.aside or box.role in TAGS.aside_roles:
            return DOUBTFUL
        is_named = _has_hint(box.classes) and not self._is_plain(box)
        return DOUBTFUL if is_named or self._is_caption(box) else STORY

    def _stands_in(self, box: Box) -> bool:
        """Whether text for browsers without scripts is all that lies under the headline."""
        if not self.headline or self.headline.index > box.start or self._prose(box) < LIMITS.shortest_story:
            return False
        top, rest = self.headline.index, self.blocks[box.end : box.end + LIMITS.lookahead]
        after = next((block for block in rest if block.prose or block.level), None)
        is_last = not after or after.level > 0 or not box.around(top).holds(after)
        return is_last and bool(self._sums[box.start] - self._sums[top + 1] < LIMITS.shortest_story)

    def _is_caption(self, box: Box) -> bool:
        is_under_picture = box.has_picture and box.end - box.start <= 3 and box.tag not in TAGS.text
        return is_under_picture and self._prose(box) < LIMITS.longest_caption

    def _is_plain(self, box: Box) -> bool:
        """Paragraphs and nothing else, after other paragraphs: a part of the story with an unlucky name."""
        if not box.parent or box.start == box.parent.start or box.has_picture:
            return False
        inside, before = self.blocks[box.start : box.end], self.blocks[box.start - 1]
        if box.tag == "p":
            beside = [before, *self.blocks[box.end : box.end + 1]]
            return any(b.prose and b.box.kind == box.kind and _is_loose(b, box.parent) for b in beside)
        is_bare = all((block.box.tag == "p" or block.level) and block.box.parent is box for block in inside)
        paragraphs = sum(block.prose > 0 and not block.links for block in inside)
        return is_bare and before.box.tag == "p" and paragraphs > 1

    def _is_stray(self, block: Block) -> bool:
        """A line that points elsewhere or is about the page, as opposed to a sentence that has a link."""
        if block.link_share > 0.75 and not self.is_item(block) and block.text[-1] not in '.”"':
            return block.box.tag not in TAGS.text or self._metadata.destination(block.links[0][1]) != "site"
        if len(block.text) > LIMITS.shortest_story:
            return False
        text = block.text.lower()
        if block.links and PATTERNS.pointer.search(text):
            return True
        return bool(PATTERNS.filler.search(text)) or _has_hint(block.classes)

    def _mark_labelled(self) -> None:
        """A label such as "Related stories" or "About the author" marks what it heads."""
        top = self.headline.index if self.headline else -1
        for block in self.page:
            if len(block.text) > LIMITS.longest_label or block.link_share > 0.9 or block is self.headline:
                continue
            if self.is_module(block) or not PATTERNS.aside_label.search(label := block.text.lower()):
                continue
            start, box = block.index, block.box.around(block.index + 1)
            passed = self._sums[start] - self._sums[top + 1]
            is_early = top < start and passed < LIMITS.shortest_story
            if is_early and not (block.level or label.startswith("about")):
                continue  # The story has not begun, so this is one of the tools under its headline.
            end = box.end
            if box.start < start and not (passed > LIMITS.longest_opening and self._closes(block, label)):
                rest = self.blocks[start + 1 : min(end, start + LIMITS.lookahead)]
                end = next((other.index for other in rest if self._resumes(other, box, passed)), end)
            if not start < top < end:
                self._modules.update(range(start, end))

    def _closes(self, block: Block, label: str) -> bool:
        """Whether a label ends the story: "Comments", or "About Acme" over "Acme is"."""
        after = text_of(self.blocks[block.index + 1 : block.index + 2]).lower()
        is_profile = label.startswith("about ") and after.startswith(f"{label[6:]} ")
        return is_profile or bool(block.level and PATTERNS.closing_label.search(label))

    def _resumes(self, block: Block, box: Box, passed: int) -> bool:
        """Whether the story goes on here, after a label that stands among its paragraphs or ahead of them."""
        if _is_loose(block, box):
            return block.link_share < 0.6
        run = self.blocks[block.index : block.index + 3]
        return passed < LIMITS.longest_opening and all(
            b.prose and _is_loose(b, block.box.parent) for b in run
        )

    def _mark_runs(self) -> None:
        """Boxes from one template are teasers, comments or pictures, unless the story is a list of them."""
        runs: defaultdict[tuple[Box | None, str], list[Box]] = defaultdict(list)
        seen = set(self._own)
        for block in self.page:
            if block.prose:
                for box in _add_outwards(block.box, seen):
                    if box.tag == "li" or box.tag not in TAGS.text:
                        runs[box.parent, box.kind].append(box)
                if pair := self._pair(block):
                    runs[pair.parent, "pair"].append(pair)
        for boxes in runs.values():
            if len(boxes) == 1 and not self._is_small(boxes[0]):
                continue
            shapes = [self._shape(box) for box in boxes]
            shape, count = Counter(shapes).most_common(1)[0] if len(boxes) > 2 else (shapes[0], 1)
            is_run = count > 2 and shape != "plain"
            is_near = is_run and self.headline and 0 < boxes[0].start - self.headline.index < LIMITS.lookahead
            if is_near and self._is_playlist(boxes):
                self._modules.update(range(boxes[0].start, boxes[-1].end))
            elif is_near and self._is_list(boxes, shape):
                inside = [block for box in boxes for block in self.blocks[box.start : box.end]]
                self._items.update(block.index for block in inside)
                self.settle([block for block in inside if block.prose])
            else:
                teasers = shapes.count("teaser")
                # Parts of a story may all start with the same words, which are no one's name.
                are_apart = (
                    boxes[0].tag == "article" or len({self.blocks[box.start].text for box in boxes}) > 2
                )
                are_comments = is_run and shape == "signed" and are_apart
                for box, own in zip(boxes, shapes, strict=True):
                    if (own == "teaser" and (teasers > 1 or self._is_small(box))) or are_comments:
                        self._modules.update(range(box.start, box.end))

    def _is_small(self, box: Box) -> bool:
        """Whether it may be a teaser that stands alone."""
        return box.tag not in ("pair", "li") and self._prose(box) < LIMITS.shortest_story

    def _pair(self, block: Block) -> Box | None:
        """A box for a linked heading and the one paragraph under it, where the page gave them none."""
        index, parent = block.index, block.box.parent
        title, after = self.blocks[index - 1], self.blocks[index + 1 : index + 2]
        if not index or not title.level or title.link_share < 0.9 or title.box.parent is not parent:
            return None
        is_alone = not after or not after[0].prose or after[0].box.parent is not parent
        return Box("pair", parent, index - 1, index + 1, {}) if is_alone else None

    def _shape(self, box: Box) -> Shape:
        if box.tag == "figure":
            return "picture"
        lead = list(
            takewhile(lambda block: not block.prose, self.blocks[box.start : min(box.end, box.start + 9)])
        )
        for block in lead:
            if block.link_share > 0.9 and (block.level or len(block.text) >= LIMITS.longest_label / 2):
                return "teaser" if self._leads_to_other_story(block.links[0][1]) else "titled"
        first, last = self.blocks[min(box.start + len(lead), box.end - 1)], self.blocks[box.end - 1]
        for text, href in first.links[:1]:
            is_title = len(text) >= LIMITS.longest_label / 2 and first.text.startswith(text)
            if is_title and box.tag == "li" and self._leads_to_other_story(href):
                return "teaser"
        if first.level or any(0 < block.level < 4 for block in lead):
            text, href = last.links[-1] if last.links else ("", "")
            is_excerpt = PATTERNS.more_link.search(text.lower()) and self._leads_to_other_story(href)
            return "teaser" if is_excerpt else "titled"
        if not lead and self._is_caption(box):
            return "picture"
        label = lead[0] if lead else last
        if label.prose or label.box.kind == first.box.kind or PATTERNS.filler.search(label.text.lower()):
            return "plain"
        # A comment has a name, where an item has a number, a time or a title.
        is_item = PATTERNS.item_label.search(label.text.lower()) or (
            label.level and label.text.count(" ") > 1
        )
        return "titled" if is_item else "signed"

    def _leads_to_other_story(self, href: str) -> bool:
        return self._metadata.destination(href) == "story"

    def _is_playlist(self, run: list[Box]) -> bool:
        """Blurbs under a label of their own, on a page that has a player and hardly any other text."""
        if not self.headline or not self._metadata.has_player or "liveblogposting" in self._metadata.types:
            return False
        start, label = self.headline.index + 1, self.blocks[run[0].start - 1]
        is_label = (
            label.index >= start and label.text.count(" ") < 4 and label.text.replace(" ", "").isalpha()
        )
        are_blurbs = all(self._prose(box) < LIMITS.shortest_story for box in run)
        return is_label and are_blurbs and self._story_prose(start, label.index) < LIMITS.shortest_story

    def _is_list(self, run: list[Box], shape: Shape) -> bool:
        """Whether the story is told in these boxes: they follow a short introduction, and outweigh it."""
        headline, first = self.headline, run[0]
        if not headline or first.start in self._modules:
            return False
        frame = first.around(headline.index)
        if any(map(_is_apart, takewhile(lambda box: box is not frame, first.outwards()))):
            return False
        if "liveblogposting" in self._metadata.types:
            return True
        intro = self._story_prose(headline.index + 1, first.start)
        gaps = zip(run, [*(box.start for box in run[1:]), frame.end], strict=True)
        balance = sum(self._prose(box) - self._story_prose(box.end, end) for box, end in gaps) - intro
        before = self.blocks[first.start - 1]
        has_heading, is_brief = before is not headline and before.level > 0, intro <= LIMITS.longest_opening
        if intro > LIMITS.longest_teaser or balance < 0 or (has_heading and not is_brief):
            return False
        if shape == "teaser":
            is_declared = self._metadata.has_type("article_type") and is_described(headline, self._metadata)
            return is_declared and is_brief and not has_heading
        return shape != "signed" or intro < LIMITS.shortest_story

    def _story_prose(self, start: int, end: int) -> int:
        return sum(
            block.prose for block in self.blocks[start:end] if block.prose and self.worth(block) == STORY
        )


def _add_outwards(box: Box | None, boxes: set[Box]) -> list[Box]:
    """Adds the box and those around it, and gives the ones that are new."""
    added = []
    while box and box not in boxes:
        added.append(box)
        box = box.parent
    boxes.update(added)
    return added


def _is_loose(block: Block, box: Box | None) -> bool:
    return block.box is box or (block.box.tag == "p" and block.box.parent is box)


def _is_apart(box: Box) -> bool:
    return box.tag in TAGS.column or _names_module(box.classes) or _names_module(box.id)


@lru_cache(maxsize=4096)
def _names_module(names: str) -> bool:
    return bool(PATTERNS.module_name.search(names))


@lru_cache(maxsize=4096)
def _has_hint(classes: str) -> bool:
    """Ids are left out, since they are often a heading's words. WordPress copies topics into classes."""
    return bool(PATTERNS.aside_name.search(PATTERNS.topic_class.sub("", classes)))
