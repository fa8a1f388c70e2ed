"""The cleaning steps that recipes choose from. Patterns must mean the same in Python and JavaScript."""

from collections.abc import Sequence

from snifftest.features.sequence.steps import Step

LONGEST_WORD = 40

# Latin, Greek, Cyrillic, Armenian, Hebrew and Arabic. Runtimes know different versions of Unicode, and
# agree on the case of these. All are one UTF-16 unit long, so both languages count them alike.
_LETTERS = r"\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u06ff\u1e00-\u1fff"
_MARKS = r"\u0300-\u036f\u0483-\u0489\u0591-\u05c7\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed"


def replace(pattern: str, by: str = "") -> Step:
    return {"op": "replace", "pattern": pattern, "by": by}


def drop(words: Sequence[str]) -> Step:
    return {"op": "drop", "words": list(words)}


# Steps on the whole text. PLAIN_LOWER_CASE comes first, and leaves the space as the only white space.
PLAIN_LOWER_CASE: tuple[Step, ...] = (
    replace(r"[\u2018\u2019\u02bc]", "'"),
    replace(r"[\u201c\u201d]", '"'),
    # Marks and invisible characters must not split a word. A long run of marks is also slow to decompose.
    replace(rf"[{_MARKS}\u00ad\u200b-\u200d\u2060\ufeff]"),
    replace(rf"[^ -~{_LETTERS}]", " "),
    {"op": "decompose"},  # "é" is then "e", whether it was saved as one character or as two.
    replace(f"[{_MARKS}]"),
    {"op": "lower"},
)
LINKS = replace(r"(?:https?://|www\.)[^ ]*", " ")
MARKUP = replace(r"<[^<>]*>", " ")
BRACKETED = replace(r"\[[^\[\]]*\]", " ")
GIVEAWAYS = replace(
    r"\b(?:reuters|politifact|washington|verified|true|false|donald +trump|21st +century +wire)\b", " "
)
CONTRACTIONS = tuple(
    replace(rf"{short}\b", long)
    for short, long in {
        r"\bwon't": "will not",
        r"\bcan't": "can not",
        r"\bshan't": "shall not",
        r"\bain't": "is not",
        r"\blet's": "let us",
        r"n't": " not",
        r"\b're": " are",
        r"\b've": " have",
        r"\b'll": " will",
        r"\b'd": " would",
        r"\b'm": " am",
        r"\b's": " is",
    }.items()
)

# Steps on one word.
PUNCTUATION = replace(rf"[^0-9a-z{_LETTERS}]")
DIGITS = replace("[0-9]")
WORDS_WITH_DIGITS = replace("^.*[0-9].*$")
STOP_WORDS = drop([])  # Marks the place of a list that is read when training starts.
STEMS: Step = {"op": "stem"}
