"""Reads labels as datasets spell them, and refuses to guess what a bare 0 or 1 means."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from pathlib import Path

from snifftest.errors import SniffTestError
from snifftest.result import Label
from snifftest_tables.columns import listed, plain

_SPELLINGS: dict[Label, str] = {
    "reliable": "reliable real realnews true credible genuine legit legitimate",
    "unreliable": "unreliable fake fakenews false hoax",
    "satire": "satire satirical",
}
WORDS = {word: label for label, words in _SPELLINGS.items() for word in words.split()}
FLAGS = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
ONE_IS_FAKE = ("fake", "fakenews", "isfake")
ONE_IS_REAL = ("truth", "output", "real", "isreal")
LABEL_COLUMNS = ("label|labels", "|".join(ONE_IS_FAKE + ONE_IS_REAL), "class|target")

FILE_NAME = re.compile(r"(fake|true|real|satire)( ?\(\d+\))?(\.\w+)*", re.IGNORECASE)  # Also "Fake (1).csv".


def label_of_file(path: Path, header: Sequence[str]) -> Label:
    if match := FILE_NAME.fullmatch(path.name):
        return WORDS[match[1].lower()]
    raise SniffTestError(
        "missing_column",
        f"No header names a label column. Found {listed(header)}. Name one with --label-column, "
        "or give a file for each class, named like Fake.csv and True.csv.",
    )


def spelling(cell: str) -> str:
    try:
        return f"{float(cell.replace(',', '.')):g}"
    except ValueError:
        return re.sub(r"[\s_]+|\.$", "", unicodedata.normalize("NFKC", cell)).casefold()


def meanings(
    column: str, spellings: Collection[str], one_means: str | None, *, named: bool
) -> dict[str, Label]:
    """What each spelling means in this column. `named` says that the user chose the column."""
    if any(word in WORDS and word not in FLAGS for word in spellings) and {"0", "1"}.isdisjoint(spellings):
        return WORDS  # Beside "fake", "true" is a word and not a flag.
    implied = "fake" if plain(column) in ONE_IS_FAKE else "real" if plain(column) in ONE_IS_REAL else None
    one = (one_means or implied) if named else (implied or one_means)
    if one:
        flags: dict[str, Label] = {
            word: "unreliable" if flag == (one == "fake") else "reliable" for word, flag in FLAGS.items()
        }
        return WORDS | flags
    if any(word in FLAGS and word not in WORDS for word in spellings):
        raise SniffTestError(
            "ambiguous_label",
            f"Column {column!r} does not say whether 1 (or yes) means fake or real, and datasets differ. "
            "Pass --one-means fake or --one-means real.",
        )
    return WORDS
