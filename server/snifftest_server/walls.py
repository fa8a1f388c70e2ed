"""What stands in place of an article: bot checks, consent notices and PDFs. None of them gets a verdict."""

from snifftest import data
from snifftest.errors import SniffTestError

BOT_PHRASES = data.load("page_rules")["bot_wall"]
MESSAGES = {
    "bot_wall": "The site shows a check for robots in place of the article. Paste its text instead.",
    "consent_wall": "The site shows a consent notice in place of the article. Paste its text instead.",
    "pdf": "This is a PDF, not a web page. Paste its text instead.",
}


def error(code: str) -> SniffTestError:
    return SniffTestError(code, MESSAGES[code])


def mentions_robots(text: str) -> bool:
    text = text.lower().replace("’", "'").replace("…", "...")
    return any(phrase in text for phrase in BOT_PHRASES)


def refuse_pdf(start: bytes, media_type: str = "") -> None:
    if start.startswith(b"%PDF-") or media_type == "application/pdf":
        raise error("pdf")
