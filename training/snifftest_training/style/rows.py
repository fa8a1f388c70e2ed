"""Gathers what the recipe learns from: labelled articles, articles marked with signs, and unlabelled ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from snifftest.errors import SniffTestError
from snifftest.result import Label
from snifftest_tables import ARTICLE_ROLES, Row, read_table
from snifftest_tables.cells import as_text
from snifftest_tables.table import blaming
from snifftest_training.corpus import Article, outlet_of, sentences_in
from snifftest_training.style.network import SIGNS
from snifftest_training.style.sources import sources_of

ROLES = {
    "title": ARTICLE_ROLES["title"],
    "text": ARTICLE_ROLES["text"],
    "outlet": ("outlet",),
    "score": ("score",),
}
LETTERS = dict(zip("LCFPMVS", SIGNS, strict=True))

Marked = tuple[str, Sequence[str]]
"""A sentence and its signs."""


@dataclass(frozen=True)
class Story:
    title: str
    text: str
    source: str
    label: Label | None = None
    collection: str = ""
    basis: str = ""
    lean: str = ""
    grade: float = float("nan")
    """From 0 to 1: how suspect a labeller found the writing."""
    title_signs: Sequence[str] | None = None
    sentences: Sequence[Marked] = ()
    is_written: bool = False
    is_guessed: bool = False


def gather(
    articles: Sequence[Article], signs: Sequence[str], unlabelled: str | None, withheld: Sequence[Article]
) -> list[Story]:
    """One story for each text. Other files add nothing that the test would then count as unseen."""
    stories = [
        Story(each.title, each.text, source, each.label, each.collection, each.basis, each.lean)
        for each, source in zip(articles, sources_of(articles), strict=True)
    ]
    places = {story.text: place for place, story in enumerate(stories)}
    unseen = {each.outlet for each in withheld} - {each.outlet for each in articles} - {""}
    unseen |= {each.text.strip() for each in withheld}
    others = [
        *(_unlabelled(Path(unlabelled)) if unlabelled else ()),
        *(s for path in signs for s in _marked(Path(path))),
    ]
    for other in others:
        if (place := places.get(other.text)) is not None:
            marks = {name: getattr(other, name) for name in ("grade", "title_signs", "sentences")}
            stories[place] = replace(stories[place], **marks)
        elif unseen.isdisjoint([other.text, other.source]):
            places[other.text] = len(stories)
            stories.append(other)
    return stories


def _rows(path: Path) -> Iterator[tuple[Row, Story, str]]:
    """Each with its text as the file has it, which offsets count in."""
    table = read_table(path, roles=ROLES, needs=("text",))
    for row in table:
        if row.error:
            raise row.error
        title, text, outlet = (row.fields.get(name, "").strip() for name in ("title", "text", "outlet"))
        if text:
            story = Story(title, text, outlet_of(outlet) or f"#{path.name} {row.number}")
            yield row, story, as_text(row.cells.get(table.columns["text"]))


def _unlabelled(path: Path) -> list[Story]:
    stories = [replace(story, is_guessed=True) for row, story, _ in _rows(path) if row.fields.get("outlet")]
    if not stories:
        raise SniffTestError("bad_data", f"{path.name}: no row has both text and an `outlet`.")
    return stories


def _marked(path: Path) -> list[Story]:
    if path.is_dir():
        stories = [story for file in sorted(path.glob("*.txt")) for story in _written(file)]
    else:
        stories = [_with_marks(path, *found) for found in _rows(path)]
    if not any(story.sentences for story in stories):
        raise SniffTestError(
            "bad_data", f"{path.name}: no row has text and `sentences` with offsets and signs."
        )
    return stories


def _with_marks(path: Path, row: Row, story: Story, text: str) -> Story:
    marks = sentences_in({name: as_text(row.cells.get(name)) for name in ("sentences", "title_signs")}, "")
    with blaming(path.name):
        return replace(
            story,
            grade=_grade(row.fields.get("score", "").strip(), row.number),
            title_signs=next((mark.signs for mark in marks if mark.field == "title"), None),
            sentences=[(text[mark.start : mark.end], mark.signs) for mark in marks if mark.field == "text"],
        )


def _grade(cell: str, line: int) -> float:
    if not cell:
        return float("nan")
    if not (cell.replace(".", "", 1).isdecimal() and float(cell) <= 100):
        raise SniffTestError(
            "bad_data", f"Line {line} has the score {cell[:40]!r}. Scores run from 0 to 100."
        )
    return float(cell) / 100


def _written(path: Path) -> Iterator[Story]:
    """The format of training/examples."""
    number = 1
    with blaming(path.name):
        for block in path.read_text("utf-8-sig").split("\n\n"):
            heading, *lines = [line.partition(" ") for line in block.strip().splitlines() or [""]]
            marked = [
                (text, [LETTERS[each] for each in letters if each in LETTERS]) for letters, _, text in lines
            ]
            if heading[0] == "sentences":
                # Each stays with the look-alike after it, so that no fold is tested on half a pair.
                pairs = (marked[first : first + 2] for first in range(0, len(marked), 2))
                yield from (_story(f"#{pair[0][0]}", "", None, pair) for pair in pairs)
            elif marked:
                score, _, subject = heading[2].partition(" ")
                yield replace(_story(f"#{subject}", *marked[0], marked[1:]), grade=_grade(score, number))
            number += block.count("\n") + 2


def _story(source: str, title: str, title_signs: Sequence[str] | None, sentences: Sequence[Marked]) -> Story:
    text = " ".join(sentence for sentence, _ in sentences)
    return Story(title, text, source, title_signs=title_signs, sentences=sentences, is_written=True)
