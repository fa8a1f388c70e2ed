"""Turns a page into a tree, and refuses the shapes that no article has and that take seconds to read."""

import re
from itertools import accumulate

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser
from w3lib.encoding import html_to_unicode

from snifftest.errors import SniffTestError
from snifftest_server import limits

# The parser's time grows with the square of a tag's attributes and of the depth, so both are counted first.
CROWDED_TAG = re.compile(
    rb"""<\w++(?=[^>]{%d})(?:\s++[\w:-]++(?:=(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]*+))?+){%d}"""
    % (limits.TAG_ATTRIBUTES, limits.TAG_ATTRIBUTES + 1)
)
NESTING_TAG = re.compile(rb"<(/?)(?:div|section|article|blockquote|center|[uod]l|span|font|[bi])[\s>]", re.I)
# One that is left open is copied into every later paragraph, unless three just like it are open already.
FORMATTING = rb"(?i:[bius]|big|code|em|font|nobr|small|strike|strong|tt)"
FORMATTING_TAG = re.compile(rb"<%b\s[^<>]*+" % FORMATTING)
MOST_COPIES = 1_000_000
FEW_TAGS = 10_000  # However they are nested, these take the parser a moment.


def parse(html: str | bytes, charset: str | None = None) -> LexborHTMLParser:
    if isinstance(html, bytes):
        # A saved page has lost the header that overruled its label, and UTF-8 is rarely valid by chance.
        if not charset and not html.isascii() and html.decode(errors="ignore").encode() == html:
            charset = "utf-8"
        _, html = html_to_unicode(charset and f"text/html; charset={charset}", html)
    markup = html.encode(errors="replace")
    tags = markup.split(b">")
    if any(CROWDED_TAG.search(tag) for tag in tags if len(tag) > 2 * limits.TAG_ATTRIBUTES):
        raise too_complex(f"has a tag with more than {limits.TAG_ATTRIBUTES:,} attributes")
    styled = FORMATTING_TAG.findall(markup)
    if len(styled) * len(tags) > MOST_COPIES and _unclosed(styled, markup) * len(tags) > MOST_COPIES:
        raise too_complex("has too many unclosed tags")
    is_large = len(tags) > FEW_TAGS
    if is_large:
        check_depth(max(accumulate(-1 if end else 1 for end in NESTING_TAG.findall(markup)), default=0))
    tree = LexborHTMLParser(markup, options=LexborDocumentOptions.WO_EVENTS)
    if is_large and len(tree.css("*")) > limits.PAGE_ELEMENTS:
        raise too_complex(f"has more than {limits.PAGE_ELEMENTS:,} elements")
    return tree


def check_depth(depth: int) -> None:
    if depth > limits.PAGE_DEPTH:
        raise too_complex(f"is nested more than {limits.PAGE_DEPTH:,} deep")


def _unclosed(styled: list[bytes], markup: bytes) -> int:
    return min(len(set(styled)), len(styled) - len(re.findall(rb"</%b>" % FORMATTING, markup)))


def too_complex(reason: str) -> SniffTestError:
    return SniffTestError("too_complex", f"The page {reason}.")
