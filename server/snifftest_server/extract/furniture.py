"""Removes what stands around and inside a story without being part of it."""

import re
from collections import Counter, defaultdict
from functools import lru_cache

from lxml.html import HtmlElement

from snifftest_server.extract.prose import BLOCKS, Measure

TAGS = {"aside", "figcaption", "figure", "footer", "nav", "template"}
NAMES = re.compile(
    r"advert|author|breadcrumb|byline|caption|carousel|copyright|credit|disclaimer|footer|gallery|menu|modal|"
    r"most-?(?:read|popular)|navbar|newsletter|outbrain|popover|popup|promo|read-?more|recommend|related|"
    r"screen-reader|share(?!d)|sharing|sidebar|sign-?up|social(?!-?embed)|sponsor|sr-only|subscribe(?!r)|"
    r"subscription|taboola|teaser|trending|visually-?hidden|(?<![a-z])(?:ads?|bio|meta|nav|tags)(?![a-z])"
)
WORDY_NAMES = re.compile(r"comment(?!ary)|disqus|consent|cookie|gdpr|onetrust")
# WordPress copies a story's topics into its classes, where they say nothing about the layout.
TOPIC_CLASS = re.compile(r"(?<!\S)(?:category|tag)-\S+")
HIDDEN = re.compile(r"display:\s*none")
LONGEST_NAMES = 500

# Names mislead, as in "has-sidebar" or a body hidden until a paywall lifts, so the bulk of the prose stays.
# These are the shares of it that furniture may hold. Comments and cookie notices often outweigh the story.
PLAIN, WORDY, AROUND_HEADLINE = 0.5, 0.95, 0.1

LONGEST_CARD = 700
FEWEST_CARDS = 3
SHORTEST_LINKED_HEADLINE = 20
LONGEST_LABEL = 25
NOT_CARDS = {"p", "blockquote", "tr", "td", "h2", "h3", "h4", "h5", "h6"}


def remove_furniture(root: HtmlElement, measure: Measure) -> None:
    around_headline = {ancestor for h1 in root.iter("h1") for ancestor in h1.iterancestors()}
    for find in (_named, _pointers):
        for element in find(root, measure, around_headline):
            measure.remove(element)


def _named(root: HtmlElement, measure: Measure, around_headline: set[HtmlElement]) -> list[HtmlElement]:
    """Elements whose tag, class or style marks them as furniture."""
    # A body may come in many parts of one class.
    prose_by_class: Counter[str | None] = Counter()
    for element, prose in measure.prose.items():
        if prose and (name := element.get("class")):
            prose_by_class[name] += prose

    found, waiting = [], list(root)
    while waiting:
        element = waiting.pop()
        if not measure.text[element]:
            continue
        if most := _allowance(element):
            prose = measure.prose[element]
            if element in around_headline:
                most = AROUND_HEADLINE
            elif most == PLAIN:
                prose = max(prose, prose_by_class[element.get("class")])
            if prose < most * max(1, measure.prose[root]):
                found.append(element)
                continue
        waiting.extend(element)
    return found


def _allowance(element: HtmlElement) -> float:
    """Zero for an element that nothing marks as furniture."""
    tag, attributes = element.tag, dict(element.items())
    if tag in ("body", "main"):
        return 0
    if "dialog" in (tag, attributes.get("role")):
        return WORDY
    # A link or emphasis named "author" is still part of its sentence.
    if tag in BLOCKS or tag == "span":
        names = f"{attributes.get('class', '')} {attributes.get('id', '')}"
        if allowance := _allowance_by_name(names[:LONGEST_NAMES]):
            return allowance
    is_hidden = (
        "hidden" in attributes
        or attributes.get("aria-hidden") == "true"
        or ("style" in attributes and HIDDEN.search(attributes["style"]))
    )
    return PLAIN if is_hidden or tag in TAGS else 0


@lru_cache(maxsize=4096)
def _allowance_by_name(names: str) -> float:
    names = TOPIC_CLASS.sub("", names.lower())
    return WORDY if WORDY_NAMES.search(names) else PLAIN if NAMES.search(names) else 0


def _pointers(root: HtmlElement, measure: Measure, around_headline: set[HtmlElement]) -> list[HtmlElement]:
    """Lines such as "Read more: <link>", and runs of like cards that each link to another story."""
    found = []
    alike: defaultdict[object, dict[HtmlElement, None]] = defaultdict(dict)
    for link in root.iter("a"):
        if measure.text[link] < SHORTEST_LINKED_HEADLINE or link.get("href", "#").startswith("#"):
            continue
        for paragraph in link.iterancestors("p"):
            rest = measure.text[paragraph] - measure.text[link]
            if 0 < rest <= LONGEST_LABEL and ":" in paragraph.text_content().strip()[: rest + 1]:
                found.append(paragraph)
        if _is_in_sentence(link, measure):
            continue
        for card in link.iterancestors():
            if card is root or card in around_headline or measure.text[card] > LONGEST_CARD:
                break
            if card.tag not in NOT_CARDS:
                # The start of the class is enough; the rest tells the first or the odd card from the others.
                alike[card.getparent(), card.tag, card.get("class", "")[:8]][card] = None
    return found + [card for cards in alike.values() if len(cards) >= FEWEST_CARDS for card in cards]


def _is_in_sentence(link: HtmlElement, measure: Measure) -> bool:
    parent = next(link.iterancestors())
    if parent.tag == "p" or parent.tag not in BLOCKS:
        return measure.text[parent] > 1.2 * measure.text[link]
    return bool((parent.text or "").strip() or (link.tail or "").strip())
