"""Turns a page into a tree, and refuses the shapes that no article has and that take seconds to read."""

import re

from lxml import etree
from lxml.html import Element, HtmlElement
from trafilatura.utils import repair_faulty_html

from snifftest.errors import SniffTestError
from snifftest_server import limits

# The parser's time grows with the square of one tag's attributes, so they are counted before it starts.
CROWDED_TAG = re.compile(
    rb"""<\w++(?=[^>]{%d})(?:\s++[\w:-]++(?:=(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]*+))?+){%d}"""
    % (limits.TAG_ATTRIBUTES, limits.TAG_ATTRIBUTES + 1)
)
# Browsers read on past these, and a pasted widget often brings a pair. The parser would stop.
END_OF_PAGE = re.compile(rb"</(?:html|HTML|body|BODY)>")


def parse(html: str | bytes, charset: str | None) -> HtmlElement:
    html = html if isinstance(html, str) else _decode(html, charset)
    markup = repair_faulty_html(html, "").encode(errors="replace")  # lxml rejects control characters.
    if CROWDED_TAG.search(markup):
        raise _too_complex(f"has a tag with more than {limits.TAG_ATTRIBUTES:,} attributes")
    # Without `huge_tree` the parser stops at a depth of 256, which unclosed tags on real pages can reach.
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True, collect_ids=False
    )
    parser.set_element_class_lookup(etree.ElementDefaultClassLookup(element=HtmlElement))
    root = etree.fromstring(END_OF_PAGE.sub(b"", markup), parser)
    if not isinstance(root, HtmlElement):  # There was no tag and no text.
        return Element("html")
    if parser.error_log.filter_from_fatals():
        raise _too_complex("is nested more than 2,048 deep")
    if root.xpath("count(//*)") > limits.PAGE_ELEMENTS:
        raise _too_complex(f"has more than {limits.PAGE_ELEMENTS:,} elements")
    return root


def _decode(content: bytes, charset: str | None) -> str:
    """UTF-8 comes first: text is hardly ever valid in it by chance, and saved pages keep stale labels."""
    text = content.decode("utf-8-sig", "replace")
    # Sites cut a teaser in the middle of a character, which must not garble the rest.
    broken = text.count("\ufffd")
    if not broken or 3 * broken <= len(text) - len(text.encode("ascii", "ignore")):
        return text
    from bs4 import UnicodeDammit  # A quarter of a worker's start-up, which few pages need.

    stated = [charset] if charset else []
    return (
        UnicodeDammit(content, smart_quotes_to="xml", is_html=True, user_encodings=stated).unicode_markup
        or ""
    )


def _too_complex(reason: str) -> SniffTestError:
    return SniffTestError("too_complex", f"The page {reason}.")
