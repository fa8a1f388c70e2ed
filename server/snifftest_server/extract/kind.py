"""Decides whether what was read is an article, or something that must not get a verdict."""

import re
from itertools import takewhile
from typing import Literal

from snifftest_server import walls
from snifftest_server.extract.blocks import Block, prose_in, text_of
from snifftest_server.extract.headline import is_described, title_of
from snifftest_server.extract.metadata import Metadata
from snifftest_server.extract.rules import LIMITS, PATTERNS, RULES
from snifftest_server.extract.story import Story

Kind = Literal["article", "not_article", "teaser", "consent_wall", "bot_wall"]


def judge_kind(story: Story, metadata: Metadata) -> Kind:
    text = text_of(story.body).lower()
    is_declared = metadata.has_type("article_type")
    is_article = (
        len(text) >= LIMITS.shortest_article and _points(story, text, metadata) >= LIMITS.enough_points
    )
    # A story about walls quotes their words, but also says who said what.
    if not PATTERNS.reporting.search(text):
        shown = text if is_article else text_of(story.page).lower()
        is_brief = len(shown) <= LIMITS.longest_bot_wall and not (is_article and is_declared)
        if is_brief and walls.mentions_robots(" ".join([*metadata.titles, shown])):
            return "bot_wall"
        if (_is_about_consent(text) or _is_about_consent(shown)) and _asks_for_consent(story, text, metadata):
            is_banner = text and len(text) < 0.2 * sum(len(block.text) for block in story.page)
            return "not_article" if is_banner and _is_about_consent(text) else "consent_wall"
    is_story = is_article or (is_declared and is_described(story.headline, metadata))
    if is_story and _is_teaser(story, metadata):
        return "teaser"
    return "article" if is_article else "not_article"


def _points(story: Story, text: str, metadata: Metadata) -> int:
    """No one sign settles it: small sites declare nothing, and plug-ins call every page an article."""
    signs = _declared_signs(story, metadata) | _written_signs(story, text, title_of(story.headline, metadata))
    # A live report has such times too, but says whose it is or what it is.
    signs["feed"] = not (signs["byline"] or signs["article_type"]) and _count_times_ago(story) > 2
    return sum(RULES["points"][name] for name, holds in signs.items() if holds)


def _declared_signs(story: Story, metadata: Metadata) -> dict[str, object]:
    is_own, address = is_described(story.headline, metadata), metadata.address.lower()
    is_declared = is_own and metadata.has_type("article_type")
    is_shell = not story.headline and prose_in(story.body) < LIMITS.longest_teaser
    return {
        "article_type": is_declared or (is_own and "og:article" in metadata.types),
        "news_type": is_own and metadata.has_type("news_type"),
        "missing_story": is_shell and metadata.has_type("article_type"),
        "dated": is_own and metadata.is_dated,
        "other_type": not is_declared and metadata.has_type("other_type"),  # A review declares both.
        "story_address": is_own and PATTERNS.story_address.search(address),
        "section_address": is_own and PATTERNS.section_address.search(metadata.canonical),
        "forum_address": PATTERNS.forum_address.search(address),
        "other_address": PATTERNS.other_address.search(address),
    }


def _written_signs(story: Story, text: str, title: str) -> dict[str, object]:
    body, sample, length = story.body, text[: LIMITS.sample], len(text)
    title_words = len(PATTERNS.word.findall(title))
    full = [block for block in body if block.prose >= LIMITS.full_paragraph]
    density = len(full) / (body[-1].index - body[0].index + 1)
    share = length / sum(len(block.text) for block in story.page)
    headings = sum(block.level > 0 and not block.prose for block in body)
    top = (story.headline or body[0]).index
    under = (block.text.lower() for block in story.between(top - 3, top + 6) if len(block.text) < 100)
    return {
        # Headlines are sentences, with a name or a date under them; other pages have labels.
        "sentence_title": title_words >= LIMITS.headline_words,
        "label_title": title_words <= 3,
        "no_headline": not story.headline,
        "byline": any(map(PATTERNS.byline.search, under)),
        # A story is an unbroken run of paragraphs; lists and threads are cut up by links and labels.
        "unbroken": density >= 0.5,
        "broken": density < 0.25,
        "full_paragraphs": prose_in(full) >= 0.8 * length,
        "short_lines": prose_in(full) < 0.5 * length,
        "most_of_page": share >= 0.7,
        "little_of_page": share < 0.1,
        "brief": length < LIMITS.shortest_story,
        "asks_for_scripts": length < LIMITS.longest_opening and PATTERNS.asks_for_scripts.search(text),
        # Reporters quote people; sellers and manuals address the reader.
        "reporting": PATTERNS.reporting.search(sample),
        "addressing": headings >= 3 and len(PATTERNS.addressing.findall(sample)) > len(sample) / 300,
        "selling": headings >= 3 and len(PATTERNS.selling.findall(sample)) > len(sample) / 300,
    }


def _count_times_ago(story: Story) -> int:
    lines = (b.text for b in story.between(story.body[0].index, story.body[-1].index) if not b.prose)
    return sum(bool(PATTERNS.time_ago.search(line.lower())) for line in lines)


def _is_about_consent(text: str) -> bool:
    """Most pages have a notice. On a wall, it is most of the text."""
    if len(text) > LIMITS.longest_consent_wall or not PATTERNS.consent_sign.search(text):
        return False
    notice = sum(len(line) for line in text.split("\n") if PATTERNS.consent_topic.search(line))
    return notice > 0.6 * len(text) and len(set(PATTERNS.consent_topic.findall(text))) > 1


def _asks_for_consent(story: Story, text: str, metadata: Metadata) -> bool:
    """Unlike a story on the subject, which is longer or whose headline says so, and may have a banner too."""
    title = story.headline.text.lower() if story.headline and is_described(story.headline, metadata) else ""
    is_on_topic = title.count(" ") + 1 >= LIMITS.headline_words and PATTERNS.consent_topic.search(title)
    if is_on_topic and metadata.has_type("article_type"):
        return False
    has_buttons = any(
        PATTERNS.consent_answer.search(block.text.lower()) for block in story.page if block.links
    )
    return has_buttons or (len(text) <= LIMITS.longest_notice and not is_on_topic)


def _is_teaser(story: Story, metadata: Metadata) -> bool:
    body = _before_filler(story.body)
    length = len(text_of(body))
    if not body or length > LIMITS.longest_teaser:
        return False
    # Metered sites mark every story as paid, so the mark alone condemns only a very short one.
    is_short = length <= LIMITS.longest_opening
    is_marked = metadata.is_paid or any(
        PATTERNS.cut_short.search(block.text) for block in body[-2:] if block.prose
    )
    if len(body) < len(story.body) or (is_marked and is_short):
        return True
    # Only what stands at the story's end counts: mastheads and footers ask every visitor to subscribe.
    end = [block for block in story.between(body[-1].index, body[-1].index + 6) if not _is_in_footer(block)]
    lines = (block.text.lower() for block in end if block.links or block not in body)
    # Whole stories end with an offer too: of a newsletter, or to sign in and comment.
    offers = "\n".join(takewhile(lambda line: is_marked or not PATTERNS.other_offer.search(line), lines))
    return bool(
        PATTERNS.paywall_demand.search(text_of(end).lower())
        or ((is_marked or is_short) and PATTERNS.paywall_prompt.search(offers))
    )


def _is_in_footer(block: Block) -> bool:
    return "©" in block.text or any(
        PATTERNS.footer_name.search(box.names) for box in block.box.outwards() if box.start
    )


def _before_filler(body: list[Block]) -> list[Block]:
    """Some paywalls follow an English opening with filler that only looks like words."""
    if _share_of(PATTERNS.common_word, body[-4:]) > 0.08:
        return body
    for start in range(1, min(12, len(body) - 1)):
        opening, rest = body[:start], body[start:24]
        if prose_in(opening) > LIMITS.longest_teaser or prose_in(rest) < LIMITS.shortest_story:
            break
        if _share_of(PATTERNS.common_word, rest) < 0.035 and _share_of(PATTERNS.common_word, opening) > 0.08:
            # Results and credits have few common words too.
            return opening if _share_of(PATTERNS.name_or_number, rest) < 0.4 else body
    return body


def _share_of(pattern: re.Pattern[str], blocks: list[Block]) -> float:
    text = text_of(blocks)
    return len(pattern.findall(text)) / (text.count(" ") + 1)
