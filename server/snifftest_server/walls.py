"""What stands in place of an article: bot checks, consent notices and PDFs. None of them gets a verdict."""

import re

from snifftest import data
from snifftest.errors import SniffTestError

PHRASES: dict[str, list[str]] = data.load("page_rules")
MESSAGES = {
    "bot_wall": "The site shows a check for robots in place of the article. Paste its text instead.",
    "consent_wall": "The site shows a consent notice in place of the article. Paste its text instead.",
    "pdf": "This is a PDF, not a web page. Paste its text instead.",
}
LONGEST_BOT_WALL = 2_000
LONGEST_CONSENT_WALL = 50_000
LONGEST_TEASER = 1_200
CONSENT_TOPIC = re.compile(
    r"cookie|consent|privacy|partners|personal (?:data|information)|personali[sz]|tracking|vendor"
)
ADDRESSING = re.compile(r"\b(?:we|our|your?)\b")
REPORTING = re.compile(r" (?:said|says|told|according to)\b")


def error(code: str) -> SniffTestError:
    return SniffTestError(code, MESSAGES[code])


def mentions(kind: str, text: str) -> int:
    """How many of that kind's phrases the text holds."""
    text = text.lower().replace("’", "'").replace("…", "...")
    return sum(phrase in text for phrase in PHRASES[kind])


def is_reporting(text: str) -> bool:
    """A story about walls quotes their phrases, but also says who said what."""
    return len(REPORTING.findall(text)) >= 2


def is_bot_wall(text: str) -> bool:
    return len(text) <= LONGEST_BOT_WALL and mentions("bot_wall", text) > 0 and not is_reporting(text)


def is_consent_wall(text: str) -> bool:
    """Most pages have a notice. On a wall, it is most of the text."""
    if len(text) > LONGEST_CONSENT_WALL:
        return False
    lines = text.lower().split("\n")
    notice = sum(len(line) for line in lines if CONSENT_TOPIC.search(line) and ADDRESSING.search(line))
    return notice > 0.4 * len(text) and mentions("consent_wall", text) > 0 and not is_reporting(text)


def is_teaser(text: str) -> bool:
    return len(text) <= LONGEST_TEASER and mentions("teaser", text) > 0


def refuse_pdf(start: bytes, media_type: str = "") -> None:
    if start.startswith(b"%PDF-") or media_type == "application/pdf":
        raise error("pdf")
