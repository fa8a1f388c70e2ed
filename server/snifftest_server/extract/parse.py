"""Turns a page into a tree, and refuses the shapes that no article has and that take seconds to read."""

import re
from codecs import BOM_UTF8
from itertools import accumulate

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser
from w3lib.encoding import html_encoding, html_to_unicode

from snifftest.errors import SniffTestError
from snifftest_server import limits

# The parser's time grows with the square of a tag's attributes and of the depth, so both are counted first.
CROWDED_TAG = re.compile(
    rb"""<\w++(?:\s++[\w:-]++(?:=(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]*+))?+){%d}""" % (limits.TAG_ATTRIBUTES + 1)
)
NESTING_TAG = re.compile(rb"<(/?)(?:div|section|article|blockquote|center|[uod]l|span|font|[bi])[\s>]", re.I)
# One that is left open is copied into every later paragraph, unless three just like it are open already.
FORMATTING = rb"(?i:[bius]|big|code|em|font|nobr|small|strike|strong|tt)"
FORMATTING_TAG = re.compile(rb"<(?=(?i:[bcefinstu]))%b\s[^<>]*+" % FORMATTING)  # Initials rule most tags out.
MOST_COPIES = 1_000_000
FEW_TAGS = 10_000  # However they are nested, these take the parser a moment.


def parse(html: str | bytes, charset: str | None = None) -> LexborHTMLParser:
    markup = html.encode(errors="replace") if isinstance(html, str) else _as_utf8(html, charset)
    if _has_crowded_tag(markup):
        raise too_complex(f"has a tag with more than {limits.TAG_ATTRIBUTES:,} attributes")
    tags = len(markup) - len(markup.replace(b"<", b""))  # Three times as fast as `count`.
    if (tags // 2) ** 2 > MOST_COPIES and _has_unclosed(markup, MOST_COPIES // tags):
        raise too_complex("has too many unclosed tags")
    if tags > FEW_TAGS:
        check_depth(max(accumulate(-1 if end else 1 for end in NESTING_TAG.findall(markup)), default=0))
    tree = LexborHTMLParser(markup, options=LexborDocumentOptions.WO_EVENTS)
    if tags > FEW_TAGS and len(tree.css("*")) > limits.PAGE_ELEMENTS:
        raise too_complex(f"has more than {limits.PAGE_ELEMENTS:,} elements")
    return tree


def check_depth(depth: int) -> None:
    if depth > limits.PAGE_DEPTH:
        raise too_complex(f"is nested more than {limits.PAGE_DEPTH:,} deep")


def _as_utf8(page: bytes, charset: str | None) -> bytes:
    header = charset and f"text/html; charset={charset}"
    # A saved page has lost the header that overruled its label, and UTF-8 is rarely valid by chance.
    if html_encoding(header, page) == "utf-8" or (
        not charset and not page.isascii() and page.decode(errors="ignore").encode() == page
    ):
        return page.removeprefix(BOM_UTF8)
    return html_to_unicode(header, page)[1].encode()


def _has_crowded_tag(markup: bytes) -> bool:
    """Only a long stretch without a `>` has room for one."""
    start = 0
    while (start := markup.find(b"<", start)) >= 0:
        if (end := markup.rfind(b">", start, start + 2 * limits.TAG_ATTRIBUTES)) < 0:
            end = markup.find(b">", start) % (len(markup) + 1)
            if CROWDED_TAG.search(markup, start, end):
                return True
        start = end
    return False


def _has_unclosed(markup: bytes, most: int) -> bool:
    styled = FORMATTING_TAG.findall(markup)
    return len(set(styled)) > most and len(styled) - len(re.findall(rb"</%b>" % FORMATTING, markup)) > most


def too_complex(reason: str) -> SniffTestError:
    return SniffTestError("too_complex", f"The page {reason}.")
