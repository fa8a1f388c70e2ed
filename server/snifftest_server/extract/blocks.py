"""Reads a tree as the list of paragraphs that a reader would see."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from selectolax.lexbor import LexborHTMLParser, LexborNode

from snifftest_server.extract.parse import check_depth
from snifftest_server.extract.rules import LIMITS, PATTERNS, TAGS
from snifftest_server.extract.styles import Styles

HEADINGS = {f"h{level}": level for level in range(1, 7)}
# Fewer than the model ignores: other scripts need their joiners and direction marks.
INVISIBLE = "\xad\u200b\u2060\ufeff"
NUMBER = re.compile(r"[-_]\d+$")
SKIPPED = TAGS.textless | {"-comment"}
LOOKED_INTO = TAGS.menu | {"sup"}
DEEPEST_LOOK = 64  # Looking at every depth would take time by the square of it.


class Box:
    """An element that is not inline. It holds the blocks from `start` up to `end`."""

    __slots__ = ("attributes", "classes", "end", "has_picture", "kind", "parent", "start", "tag")

    def __init__(
        self, tag: str, parent: "Box | None", start: int, end: int, attributes: Mapping[str, str | None]
    ) -> None:
        self.tag, self.parent, self.attributes = tag, parent, attributes
        self.start, self.end, self.has_picture = start, end, False
        self.classes, self.kind = _read_classes(tag, attributes.get("class"))

    @property
    def id(self) -> str:
        return _name(self.attributes.get("id"))

    @property
    def role(self) -> str:
        return _name(self.attributes.get("role") or self.attributes.get("aria-label"))

    @property
    def names(self) -> str:
        return f"{self.tag} {self.role} {self.classes} {self.id}"

    def outwards(self) -> Iterator["Box"]:
        box: Box | None = self
        while box:
            yield box
            box = box.parent

    def around(self, index: int) -> "Box":
        """The smallest box around this one that also holds the block with that index."""
        box = self
        while box.parent and not box.start <= index < box.end:
            box = box.parent
        return box

    def covers(self, other: "Box") -> bool:
        return self.start <= other.start and other.end <= self.end

    def holds(self, block: "Block") -> bool:
        return self.start <= block.index < self.end


@dataclass(slots=True, eq=False)
class Block:
    """A run of text between two line breaks."""

    index: int
    text: str
    box: Box
    links: list[tuple[str, str]]  # The text and the address of each.
    link_share: float
    level: int  # 1 to 6 for a heading, otherwise 0.
    prose: int  # Its length if it is running text, as opposed to a label, a heading or a link.
    classes: str  # Those of an inline element around all of it.


def read_blocks(tree: LexborHTMLParser, *, hidden_too: bool = False) -> list[Block]:
    walk, root = _Walk(None if hidden_too else Styles(tree)), Box("body", None, 0, 0, {})
    if tree.body:
        for node in (tree.root, tree.body):
            if node and walk.styles:
                walk.styles.hides(node, node.attributes)  # For the rules that name their classes.
        walk.visit(tree.body, root, None, 1)
        walk.end_block(root, None)
    root.end = len(walk.blocks)
    return walk.blocks


class _Walk:
    """`href` is that of the link that the walk is in, and empty in a button."""

    def __init__(self, styles: Styles | None) -> None:
        self.styles = styles
        self.blocks: list[Block] = []
        self.pieces: list[str] = []
        self.links: list[tuple[str, str]] = []
        self.edges: list[LexborNode] = []  # Inline elements that began or ended since the last piece.
        self.classes = ""

    def visit(self, parent: LexborNode, box: Box, href: str | None, depth: int) -> None:
        pieces, styles = self.pieces, self.styles
        if depth > DEEPEST_LOOK:
            check_depth(depth)
        for node in parent.iter(True):
            if (tag := node.tag or "-comment") == "-text":
                words = node.text_content or ""
                if pieces or not words.isspace():
                    if self.edges:
                        self._break_at_edge(words, box, href)
                    pieces.append(words)
            elif tag in SKIPPED:
                box.has_picture |= tag in TAGS.picture
            elif node.first_child is None:
                if pieces and tag == "br" and box.tag in HEADINGS:
                    pieces.append(" ")
                elif pieces and tag not in TAGS.inline and "-" not in tag:
                    self.end_block(box, href)
            elif (
                tag in LOOKED_INTO
                and depth < DEEPEST_LOOK
                and (_is_footnote(node, pieces) if tag == "sup" else _is_menu(node))
            ):
                continue
            else:
                attributes = node.attributes
                if styles and (
                    styles.hides(node, attributes) or (tag in TAGS.shut and "open" not in attributes)
                ):
                    continue
                if tag in TAGS.inline or ((pieces or box.tag == "p") and ("-" in tag or tag in TAGS.control)):
                    self._visit_inline(node, attributes, box, href, depth + 1)
                    continue
                if pieces:
                    self.end_block(box, href)
                inner, inner_href = (
                    Box(tag, box, len(self.blocks), 0, attributes),
                    "" if tag in TAGS.control else href,
                )
                self.visit(node, inner, inner_href, depth + 1)
                if pieces:
                    self.end_block(inner, inner_href)
                inner.end = len(self.blocks)
                if inner.has_picture:
                    box.has_picture = True

    def end_block(self, box: Box, href: str | None) -> None:
        if text := tidy("".join(self.pieces)):
            if self.blocks and len(cap := self.blocks[-1].text) == 1 and cap.isupper() and text[0].islower():
                text = cap + text  # A drop cap in a box of its own.
            links, length = self.links if href is None else [(text, href)], len(text)
            share = sum([len(words) for words, _ in links]) / length if links else 0
            level = HEADINGS.get(box.tag) or (HEADINGS.get(box.parent.tag, 0) if box.parent else 0)
            prose = length if share < 0.6 and length >= LIMITS.shortest_paragraph * (2 if level else 1) else 0
            self.blocks.append(Block(len(self.blocks), text, box, links, share, level, prose, self.classes))
        self.pieces.clear()
        self.links, self.classes = [], ""

    def _visit_inline(
        self, node: LexborNode, attributes: Mapping[str, str | None], box: Box, href: str | None, depth: int
    ) -> None:
        start, count, linked = len(self.pieces), len(self.blocks), len(self.links)
        link = attributes.get("href") if href is None else None
        if link is not None and len(node.text()) <= LIMITS.longest_link:  # Or else its tag is unclosed.
            self.visit(node, box, link, depth)
            words = "".join(self.pieces[start if count == len(self.blocks) else 0 :])
            self.links.append((" ".join(words.split()), link))
        else:
            self.edges.append(node)
            self.visit(node, box, href, depth)
            self.edges.append(node)
            if start and count == len(self.blocks) and _is_card(self.pieces[start:], self.links[linked:]):
                del self.pieces[start:], self.links[linked:]
        if not start and self.pieces and "class" in attributes and node.next is None:
            self.classes += f" {_name(attributes['class'])}"

    def _break_at_edge(self, words: str, box: Box, href: str | None) -> None:
        """Where two words would run together, a style may have put them on lines of their own, or apart."""
        before = self.pieces[-1] if self.pieces and href is None else " "
        is_glued = words[:1].isalnum() and before[-1:] not in " \n\t\xa0(“"
        if is_glued and len(before) + len(words) >= LIMITS.shortest_paragraph and self.styles:
            if any(map(self.styles.is_block, self.edges)):
                self.end_block(box, href)
            elif self.styles.has_gap(self.edges[0]):
                self.pieces.append(" ")
        self.edges.clear()


def _is_card(pieces: list[str], links: list[tuple[str, str]]) -> bool:
    """Nothing but links, inside a sentence, is a card that a style sheet shows on hover."""
    return len(links) > 2 and sum(len(text) for text, _ in links) > 0.95 * len(tidy("".join(pieces)))


def _is_footnote(node: LexborNode, before: list[str]) -> bool:
    """Its number would run into the word before it. A power, as in km², is part of that word."""
    return bool(PATTERNS.footnote.search(f"{''.join(before[-3:])[-4:]}^{node.text()}"))


def _is_menu(node: LexborNode) -> bool:
    """Long menus are half of a page's elements, and nothing in them is of use."""
    links = len(node.css("a"))
    if links < LIMITS.menu_links or node.css_first("h1"):
        return False
    return bool(len(node.text().split()) < links * LIMITS.menu_link_words)


@lru_cache(maxsize=8192)
def _read_classes(tag: str, written: str | None) -> tuple[str, str]:
    """The classes, and the kind, which is the same for boxes from one template.

    Later classes tell the first or the odd one from the rest.
    """
    classes = _name(written)
    first = classes.split(None, 1)[0] if classes.strip() else ""
    return classes, f"{tag}.{NUMBER.sub('', first) if first[-1:].isdigit() else first}"


def _name(written: str | None) -> str:
    return written[: LIMITS.longest_names].lower() if written else ""


def tidy(text: str) -> str:
    if not text.isascii():
        for character in INVISIBLE:
            text = text.replace(character, "")
    return " ".join(text.split())


def text_of(blocks: list[Block]) -> str:
    return "\n".join([block.text for block in blocks])


def prose_in(blocks: list[Block]) -> int:
    return sum([block.prose for block in blocks])
