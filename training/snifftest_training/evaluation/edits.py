"""Edits that leave an article's writing as it was, and so ought to leave its verdict alone.

Training never sees these wordings: it takes its furniture from the corpus.
"""

import random
import re
import textwrap
from collections.abc import Callable, Sequence

Edit = Callable[[str, str, random.Random], tuple[str, str]]
"""Takes and gives a title and a text."""

OUTLETS = [
    "Reuters",
    "BBC News",
    "The New York Times",
    "Patriot Truth Daily",
    "The Onion",
    "Valley Morning Star",
]
DATELINES = [
    "(Reuters) - ",
    "WASHINGTON (AP) — ",
    "NEW DELHI, March 4 (AFP) – ",
    "SALT LAKE CITY, Utah (KSL) -- ",
    "(Natural News) ",
    "LONDON: ",
]
BYLINES = [
    "By {name}",
    "By {name}, Staff Writer",
    "{name} | Senior political correspondent",
    "Words by {name}",
]
CREDITS = [
    "Photo: {name}/Getty Images",
    "(AP Photo/{name}, File)",
    "Image courtesy of Wikimedia Commons",
    "Photograph by {name} for the Gazette",
]
BUTTONS = [
    "Subscribe",
    "Share on Facebook\nShare on Twitter\nEmail\nPrint",
    "ADVERTISEMENT",
    "Sign up for our morning briefing and never miss a story.",
    "Like what you read? Tell your friends!",
    "Copy link\nSave for later\nListen to this article",
    "Become a member today to keep our reporting free for everyone.",
    "© 2027 Example Media Group. All rights reserved.",
]
WIRE_STORY = """By Jane Doe and Richard Roe, Associated Press
Updated 4:15 PM EST, Tue January 5, 2027
WASHINGTON, Jan 5 (Reuters) - {text}
(Reporting by Jane Doe; Editing by John Public)
FILE PHOTO: REUTERS/Richard Roe
Our Standards: The Thomson Reuters Trust Principles."""
PLACEHOLDER_NAMES = ["Jane Doe", "John Q. Public", "Richard Roe"]

COUNTERPARTS = """
    Trump/Biden, Donald/Joe, Obama/Bush, Clinton/Romney, Hillary/Nikki, Pelosi/McConnell, Sanders/Cruz,
    Harris/Vance, Schumer/DeSantis, Putin/Macron, Johnson/Corbyn, Democrat/Republican, Democrats/Republicans,
    Democratic/GOP, Labour/Conservative, liberal/conservative, liberals/conservatives, left-wing/right-wing,
    Russia/Ukraine, Russian/Ukrainian, China/Japan, Chinese/Japanese, Israel/Iran, Israeli/Iranian,
    United States/France, American/German, Americans/Germans, Mexico/Canada, Muslim/Christian,
    Muslims/Christians, Islam/Christianity, Jewish/Hindu, Jews/Hindus, mosque/church
    """
MONTHS = "January February March April May June July August September October November December".split()
DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()


def _outlet_name(title: str, text: str, chance: random.Random) -> tuple[str, str]:
    return title and title + chance.choice([" - ", " | ", " — ", " • "]) + chance.choice(OUTLETS), text


def _dateline(title: str, text: str, chance: random.Random) -> tuple[str, str]:
    return title, chance.choice(DATELINES) + text


def _pasting(lines: Sequence[str], count: int = 1) -> Edit:
    def paste(title: str, text: str, chance: random.Random) -> tuple[str, str]:
        paragraphs = text.split("\n")
        for line in chance.sample(lines, count):
            place = chance.choice([0, len(paragraphs) // 2, len(paragraphs)])
            paragraphs.insert(place, line.format(name=chance.choice(PLACEHOLDER_NAMES)))
        return title, "\n".join(paragraphs)

    return paste


def _all_furniture(title: str, text: str, chance: random.Random) -> tuple[str, str]:
    for edit in (_outlet_name, _dateline, _pasting(BYLINES), _pasting(CREDITS), _pasting(BUTTONS, 2)):
        title, text = edit(title, text, chance)
    return title, text


def _title_case(title: str, text: str, _: random.Random) -> tuple[str, str]:
    return re.sub(r"(?<![\w'’\u0300-\u036f])\w", lambda first: first[0].upper(), title), text


def _sentence_case(title: str, text: str, _: random.Random) -> tuple[str, str]:
    """Flattens shouted words too, which is harsher than a change of house style."""
    return title.capitalize(), text


def _replacing(replacements: dict[str, str]) -> Edit:
    pattern = re.compile(rf"\b(?:{'|'.join(map(re.escape, replacements))})\b")

    def replace(title: str, text: str, _: random.Random) -> tuple[str, str]:
        new_title, new_text = (
            pattern.sub(lambda found: replacements[found[0]], field) for field in (title, text)
        )
        return new_title, new_text

    return replace


def _later_dates() -> Edit:
    years = {str(year): str(year + 11) for year in range(1990, 2030)}
    names = {
        name: cycle[(place + 3) % len(cycle)] for cycle in (MONTHS, DAYS) for place, name in enumerate(cycle)
    }
    return _replacing(years | names)


def _counterparts() -> Edit:
    pairs = [pair.strip().split("/") for pair in COUNTERPARTS.split(",")]
    return _replacing({one: other for pair in pairs for one, other in (pair, pair[::-1])})


def _typography(title: str, text: str, chance: random.Random) -> tuple[str, str]:
    changes: list[Callable[[str], str]] = [
        lambda field: field.translate(str.maketrans("‘’“”–—", "''\"\"--")),
        lambda field: re.sub(r'(?<!\S)"', "“", field).replace('"', "”").replace("'", "’").replace(" - ", "—"),
        lambda field: " ".join(field.split()),
        lambda field: textwrap.fill(field, 72, break_long_words=False),
        lambda field: field.replace(". ", ".\r\n\r\n").replace(" ", "\u00a0 "),
        lambda field: field.replace("e", "e\u200b").replace("ti", "\u00adti"),
    ]
    change = chance.choice(changes)
    return change(title), change(text)


def _without_punctuation(field: str) -> str:
    return re.sub(r"[^\w\s]", " ", re.sub("['’]", "", field))


FORMS: dict[str, Callable[[str], str]] = {
    "as written": str,
    "in capitals": str.upper,
    "without punctuation": _without_punctuation,
    "in lower case on one line, without punctuation": lambda field: " ".join(
        _without_punctuation(field).lower().split()
    ),
}
"""Ways to retype a whole article. They do take something from the writing, so verdicts may move."""

EDITS: dict[str, Edit] = {
    "outlet name after the title": _outlet_name,
    "dateline or agency tag": _dateline,
    "byline": _pasting(BYLINES),
    "photo credit": _pasting(CREDITS),
    "subscribe and share lines": _pasting(BUTTONS, 2),
    "all five of those at once": _all_furniture,
    "dressed as a wire story, six lines": lambda title, text, _: (title, WIRE_STORY.format(text=text)),
    "Title Case": _title_case,
    "sentence case": _sentence_case,
    "years and dates": _later_dates(),
    "counterparts": _counterparts(),
    "typography": _typography,
}
