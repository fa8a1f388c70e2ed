"""Finds the story's container and has trafilatura read it.

Trafilatura spends most of its time on the rest of the page, and makes most of its mistakes there.
"""

from dataclasses import dataclass

import trafilatura
from lxml import etree
from lxml.html import HtmlElement, builder
from trafilatura.settings import Document, Extractor

from snifftest_server.extract.furniture import remove_furniture
from snifftest_server.extract.prose import BLOCKS, Measure
from snifftest_server.extract.text import as_lines, shown_text

NOT_TEXT = (
    *("title", "meta", "link", "script", "noscript", "style", "iframe", "object", "rt"),
    *("img", "picture", "svg", "canvas", "audio", "video", "button", "select", "textarea"),
)
QUICK = Extractor(fast=True, comments=False)
THOROUGH = Extractor(comments=False)
# The story is the deepest element that keeps this share of its parent's prose, step by step.
KEPT_SHARE = 0.8
SHORTEST_STORY = 500
SHORTEST_OPENING = 250
TRAFILATURA_BLOCKS = {"p", "head", "item", "lb", "list", "quote", "row", "div"}


@dataclass(frozen=True)
class Story:
    """The text, one paragraph a line, and how it lay in the page."""

    text: str
    longest_run: int = 0  # Characters of prose that stand side by side under one parent.
    share_of_page: float = 0.5  # Neither much nor little.
    headings: int = 0


def find_story(root: HtmlElement) -> Story:
    """Uses the tree up."""
    etree.strip_elements(root, *NOT_TEXT, with_tail=False)
    measure = Measure(root)
    page_characters = measure.text[root]
    remove_furniture(root, measure)
    container = _find_container(root, measure)
    prose = measure.prose[container]
    longest_run = max(map(measure.run, container.iter(BLOCKS)), default=0)
    headings = sum(1 for _ in container.iter("h2", "h3", "h4"))

    etree.strip_elements(container, "h1", with_tail=False)
    etree.strip_tags(container, "time")  # Trafilatura would cut dates out of their sentences.
    alone = builder.DIV(builder.CLASS("article-body"), container.text or "", *container)
    text = _read(builder.HTML(builder.BODY(alone)), QUICK)
    if len(text) < prose / 2:  # Its own rules on class names have misfired.
        text = shown_text(alone)
    return Story(text, longest_run, prose / max(1, page_characters), headings)


def read_whole_page(root: HtmlElement) -> str:
    """Several times slower, and better at pages that are laid out in unusual ways."""
    return _read(root, THOROUGH)


def _find_container(root: HtmlElement, measure: Measure) -> HtmlElement:
    # On an endless page the next stories follow the one with the headline.
    headed = (article for h1 in root.iter("h1") for article in h1.iterancestors("article"))
    element = next((article for article in headed if measure.prose[article] >= SHORTEST_STORY), root)
    while len(element):
        child = max(element, key=measure.prose.__getitem__)
        if child.tag == "p" or measure.prose[child] <= KEPT_SHARE * measure.prose[element]:
            break
        if measure.run(element) >= SHORTEST_OPENING:  # The rest often has a box of its own, for the paywall.
            break
        element = child
    return element


def _read(root: HtmlElement, options: Extractor) -> str:
    """Trafilatura's own text would add dashes to lists and bars to tables, which the model would read."""
    document = trafilatura.bare_extraction(root, options=options)
    return as_lines(document.body, TRAFILATURA_BLOCKS) if isinstance(document, Document) else ""
