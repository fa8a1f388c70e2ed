"""Gives the text of a cell that holds HTML, as scrapers, feeds and WordPress save it."""

import re
from collections.abc import Mapping
from html import unescape
from typing import Any, cast

BLOCKS = set(
    "address article aside blockquote br dd div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 header hr "
    "li main nav ol p pre section table td th tr ul".split()
)
UNSHOWN = "script style template noscript title svg iframe".split()
INLINE = "a abbr b body cite code em font html i img mark q s small span strong sub sup time u".split()
# Prose has angle brackets too: "a<b and c>d", <jo@example.org>, <inaudible>.
TAG = re.compile(
    rf"<(?:/(?:{'|'.join([*BLOCKS, *UNSHOWN, *INLINE])})>|(?:p|br) ?/?>|[a-z]+ [a-z-]+=[\"'])", re.IGNORECASE
)
ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z]{2,8}\d{0,2});")
HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
WHOLE_PAGE = re.compile(r"\s*(<!--.{0,999}?-->\s*)?<(!doctype html|html)\b", re.IGNORECASE | re.DOTALL)


def without_markup(text: str) -> str:
    # Feeds escape their HTML once more.
    if "&" in text and not TAG.search(text):
        text = ENTITY.sub(lambda entity: unescape(entity[0]), text)
    return shown_text(text) if "<" in text and TAG.search(text) else text


def shown_text(html: str) -> str:
    from lxml import etree  # Most tables have no need of it.

    parser = etree.HTMLParser(target=cast(Any, ShownText()), encoding="utf-8", huge_tree=True)
    parser.feed(b"<body>" + html.encode(errors="replace"))
    lines = (" ".join(line.split()) for line in parser.close().split("\n"))
    return "\n".join(filter(None, lines))


class ShownText:
    """Listens to the parser. A tree would be cut off at some depth, and be slow with many attributes."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.is_hidden = [False]
        self.paragraphs_open = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        hides = tag in UNSHOWN or "hidden" in attributes or HIDING.search(attributes.get("style", ""))
        self.is_hidden.append(self.is_hidden[-1] or bool(hides))
        self.pieces.append("\n" * (tag in BLOCKS))
        self.paragraphs_open += tag == "p"

    def end(self, tag: str) -> None:
        self.is_hidden.pop()
        self.paragraphs_open -= tag == "p"
        self.pieces.append("\n" * (tag in BLOCKS))

    def data(self, text: str) -> None:
        if not self.is_hidden[-1]:
            # Outside a <p>, a line break may be all that parts two paragraphs, as WordPress stores them.
            self.pieces.append(text.replace("\n", " ") if self.paragraphs_open else text)

    def close(self) -> str:
        return "".join(self.pieces)
