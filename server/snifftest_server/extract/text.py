"""Turns a tree into text with one paragraph a line."""

import re
from collections.abc import Set

from lxml import etree
from lxml.html import HtmlElement

from snifftest_server.extract.prose import BLOCKS

# Fewer than the model ignores: other scripts need their joiners and direction marks.
INVISIBLE = re.compile("[\xad\u200b\u2060\ufeff]")


def shown_text(root: HtmlElement) -> str:
    """All of it, the tab's title too. Uses the tree up."""
    etree.strip_elements(root, "script", "style", "svg", with_tail=False)
    return as_lines(root, BLOCKS | {"br", "button", "title"})


def as_lines(root: etree._Element, line_tags: Set[str]) -> str:
    pieces = []
    for event, element in etree.iterwalk(root, events=("start", "end")):
        pieces.append("\n" if element.tag in line_tags else " " if element.tag == "cell" else "")
        words = element.text if event == "start" else None if element is root else element.tail
        pieces.append((words or "").replace("\n", " "))
    return tidy("".join(pieces))


def tidy(text: str) -> str:
    lines = (" ".join(line.split()) for line in INVISIBLE.sub("", text).split("\n"))
    return "\n".join(filter(None, lines))
