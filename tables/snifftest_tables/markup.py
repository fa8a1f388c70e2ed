"""Gives the text of a cell that holds HTML, as scrapers, feeds and WordPress save it."""

import re
from html import unescape

BLOCKS = set(
    "address article aside blockquote br dd div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 header hr "
    "li main nav ol p pre section table td th tr ul".split()
)
UNSHOWN = "script style template noscript head svg iframe".split()
INLINE = "a abbr b body cite code em font html i img mark q s small span strong sub sup time u".split()
# Prose has angle brackets too: "a<b and c>d", <jo@example.org>, <inaudible>.
TAG = re.compile(
    rf"<(?:/(?:{'|'.join([*BLOCKS, *UNSHOWN, *INLINE])})>|(?:p|br) ?/?>|[a-z]+ [a-z-]+=[\"'])", re.IGNORECASE
)
ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z]{2,8}\d{0,2});")
WHOLE_PAGE = re.compile(r"\s*(<!--.{0,999}?-->\s*)?<(!doctype html|html)\b", re.IGNORECASE | re.DOTALL)


def without_markup(text: str) -> str:
    # Feeds escape their HTML once more.
    if "&" in text and not TAG.search(text):
        text = ENTITY.sub(lambda entity: unescape(entity[0]), text)
    return shown_text(text) if "<" in text and TAG.search(text) else text


def shown_text(html: str) -> str:
    from lxml import etree  # Most tables have no need of it.

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(b"<html>" + html.encode(errors="replace"), parser)
    etree.strip_elements(root, *UNSHOWN, with_tail=False)
    # WordPress stores paragraphs as bare lines. Between <p> tags, a line break is only a space.
    line_break = "\n" if root.find(".//p") is None else " "
    pieces = []
    for event, element in etree.iterwalk(root, events=("start", "end")):
        words = (element.text if event == "start" else element.tail) or ""
        pieces += ["\n" * (element.tag in BLOCKS), words.replace("\n", line_break)]
    lines = (" ".join(line.split()) for line in "".join(pieces).split("\n"))
    return "\n".join(filter(None, lines))
