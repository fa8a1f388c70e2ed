"""Reads a tree as the list of paragraphs that a reader would see."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from selectolax.lexbor import LexborHTMLParser, LexborNode

from snifftest_server.extract.parse import check_depth
from snifftest_server.extract.rules import LIMITS, TAGS
from snifftest_server.extract.styles import Styles

HEADINGS = {f"h{level}": level for level in range(1, 7)}
# Fewer than the model ignores: other scripts need their joiners and direction marks.
INVISIBLE = "\xad\u200b\u2060\ufeff"
NUMBER = re.compile(r"[-_]\d+$")
SKIPPED = TAGS.textless | {"-comment", None}


@dataclass(slots=True, eq=False)
class Box:
    """An element that is not inline. It holds the blocks from `start` up to `end`."""

    tag: str
    classes: str
    id: str
    role: str
    parent: "Box | None"
    start: int
    end: int = 0
    has_picture: bool = False

    @property
    def kind(self) -> str:
        """The same for boxes from one template. Later classes tell the first or the odd one from the rest."""
        return f"{self.tag}.{_first_class(self.classes)}"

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
        return next(box for box in self.outwards() if box.start <= index < box.end)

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
    blocks: list[Block] = []
    pieces: list[str] = []
    links: list[tuple[str, str]] = []
    edges: list[LexborNode] = []  # Inline elements that began or ended since the last piece.
    styles, inline_tags, controls = Styles(tree), TAGS.inline, TAGS.control
    classes = ""

    def end_block(box: Box, href: str | None) -> None:
        nonlocal links, classes
        if text := tidy("".join(pieces)):
            if href is not None:
                links = [(text, href)]
            share = sum(len(words) for words, _ in links) / len(text) if links else 0
            level = HEADINGS.get(box.tag) or (HEADINGS.get(box.parent.tag, 0) if box.parent else 0)
            least = 2 * LIMITS.shortest_paragraph if level else LIMITS.shortest_paragraph
            prose = len(text) if len(text) >= least and share < 0.6 else 0
            blocks.append(Block(len(blocks), text, box, links, share, level, prose, classes))
        pieces.clear()
        links, classes = [], ""

    def visit(parent: LexborNode, box: Box, href: str | None, depth: int) -> None:
        nonlocal classes
        if not depth % 64:
            check_depth(depth)
        for node in parent.iter(include_text=True):
            if (tag := node.tag) == "-text":
                words = node.text_content or ""
                if not pieces:
                    if words.isspace():
                        continue
                elif (
                    edges
                    and href is None
                    and words[:1].isalnum()
                    and not pieces[-1][-1:].isspace()
                    and any(map(styles.is_block, edges))
                ):
                    end_block(box, href)
                pieces.append(words)
                edges.clear()
                continue
            if tag in SKIPPED:
                box.has_picture |= tag in TAGS.picture
                continue
            if node.first_child is None:
                if pieces and tag == "br" and box.tag in HEADINGS:
                    pieces.append(" ")
                elif pieces and tag not in inline_tags and "-" not in tag:
                    end_block(box, href)
                continue
            attributes = node.attributes
            if not hidden_too and styles.hides(node, attributes):
                continue
            if tag in ("dialog", "details") and not (hidden_too or "open" in attributes):
                continue
            if tag in inline_tags or ((pieces or box.tag == "p") and ("-" in tag or tag in controls)):
                start, count = len(pieces), len(blocks)
                link = attributes.get("href") if tag == "a" and href is None else None
                if link is not None and len(node.text()) > LIMITS.longest_link:  # An unclosed tag.
                    link = None
                edges.append(node)
                visit(node, box, href if link is None else link, depth + 1)
                edges.append(node)
                if link is not None:
                    links.append((" ".join("".join(pieces[start * (count == len(blocks)) :]).split()), link))
                if not start and pieces and node.next is None:
                    classes += f" {attributes.get('class') or ''}"[:500].lower()
                continue
            if pieces:
                end_block(box, href)
            get = attributes.get
            inner = Box(
                tag,
                (get("class") or "")[:500].lower(),
                (get("id") or "")[:500].lower(),
                (get("role") or get("aria-label") or "").lower(),
                box,
                len(blocks),
            )
            inner_href = "" if tag in controls else href
            visit(node, inner, inner_href, depth + 1)
            if pieces:
                end_block(inner, inner_href)
            inner.end = len(blocks)
            box.has_picture |= inner.has_picture

    if tree.body:
        root = Box("body", "", "", "", None, 0)
        visit(tree.body, root, None, 1)
        end_block(root, None)
        root.end = len(blocks)
    return blocks


@lru_cache(maxsize=4096)
def _first_class(classes: str) -> str:
    return NUMBER.sub("", next(iter(classes.split()), ""))


def tidy(text: str) -> str:
    if not text.isascii():
        for character in INVISIBLE:
            text = text.replace(character, "")
    return " ".join(text.split())


def text_of(blocks: list[Block]) -> str:
    return "\n".join(block.text for block in blocks)


def prose_in(blocks: list[Block]) -> int:
    return sum(block.prose for block in blocks)
