"""Reads labelled articles from tables."""

import json
import sys
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import NamedTuple

from snifftest.errors import SniffTestError
from snifftest.result import Field, Label
from snifftest_tables import ARTICLE_ROLES, Row, read_table
from snifftest_tables.cells import as_text
from snifftest_tables.table import blaming
from snifftest_training import labels

DETAILS = ("outlet", "collection", "basis", "lean", "date", "subject", "kind")
ROLES = {
    "title": ARTICLE_ROLES["title"],
    "text": ARTICLE_ROLES["text"],
    "label": labels.LABEL_COLUMNS,
    **{detail: (detail,) for detail in DETAILS},
}
SAMPLE_ROWS = 100
FEWEST_WORDS_OF_A_TEXT = 50


class Sentence(NamedTuple):
    """A sentence that a labeller has read, with the signs that it shows."""

    field: Field
    start: int
    end: int
    signs: tuple[str, ...]


@dataclass(frozen=True)
class Article:
    title: str
    text: str
    label: Label
    outlet: str = ""
    collection: str = ""
    basis: str = ""
    lean: str = ""
    date: str = ""
    subject: str = ""
    kind: str = ""
    sentences: tuple[Sentence, ...] = field(default=(), compare=False, repr=False)
    extra: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    """The cells of the columns that play no role. They are searched for leaks, and never trained on."""


@dataclass(frozen=True)
class DataOptions:
    columns: Mapping[str, str] = field(default_factory=dict)
    """The column of each role that the header does not make clear."""
    sheet: str | None = None
    one_means: str | None = None
    """"fake" or "real", for a label column of 0 and 1 whose name does not say."""
    titles_alone: bool = False
    """Whether the user wants no text, so that a column of it may go unread."""
    encoding: str | None = None


def read_labelled(sources: Iterable[str | Path], options: DataOptions | None = None) -> list[Article]:
    return [article for source in sources for article in read_file(Path(source), options or DataOptions())]


def read_file(path: Path, options: DataOptions, name: str | None = None) -> list[Article]:
    """Errors call it `name`, or else by its path."""
    table = read_table(
        path,
        roles=ROLES,
        named=options.columns,
        needs=("text", "title"),
        sheet=options.sheet,
        encoding=options.encoding,
        name=name,
    )
    rows, in_use = list(table), set(table.columns.values())
    with blaming(table.name):
        for row in rows:
            if row.error:
                raise row.error
        if "text" not in table.columns and not options.titles_alone:
            _refuse_unread_text(rows, in_use)
        if column := table.columns.get("label"):
            row_labels = _labels_in(column, rows, options)
        else:
            row_labels = [labels.label_of_file(path, table.header)] * len(rows)
        articles = []
        for row, label in zip(rows, row_labels, strict=True):
            cells = {name: row.fields.get(name, "").strip() for name in ("title", "text", *DETAILS)}
            if label and (cells["title"] or cells["text"]):
                extra = {name: as_text(cell) for name, cell in row.cells.items() if name not in in_use}
                cells["outlet"] = outlet_of(cells["outlet"])
                if sentences := sentences_in(extra, cells["title"]):
                    cells["text"] = as_text(
                        row.cells.get(table.columns.get("text", ""))
                    )  # Offsets count in it.
                articles.append(Article(label=label, sentences=sentences, extra=extra, **cells))
        if not articles:
            raise SniffTestError("bad_data", "No row has both a label and a title or text.")
    columns = (role if name == role else f"{name!r} as {role}" for role, name in table.columns.items())
    print(f"{path.name}: read {len(articles):,} rows, with {', '.join(columns)}.", file=sys.stderr)
    if skipped := len(rows) - len(articles):
        print(
            f"{path.name}: skipped {skipped:,} of {len(rows):,} rows with no label or no words.",
            file=sys.stderr,
        )
    return articles


def outlet_of(cell: str) -> str:
    """A link stands for its site. Any other name is kept as it is."""
    if "/" not in cell:
        return cell
    from snifftest.outlets.address import place_of, site_of

    place = place_of(cell)
    return site_of(place.host) if place else cell


def sentences_in(cells: Mapping[str, str], title: str) -> tuple[Sentence, ...]:
    """Empty where a column of that name holds something else, such as a count."""
    try:
        sentences = [
            Sentence("text", int(each["start"]), int(each["end"]), tuple(each["signs"]))
            for each in json.loads(cells["sentences"])
        ]
        if cells.get("title_signs"):
            sentences.append(Sentence("title", 0, len(title), tuple(json.loads(cells["title_signs"]))))
    except (KeyError, TypeError, ValueError):
        return ()
    return tuple(sentences)


def _refuse_unread_text(rows: list[Row], in_use: Collection[str]) -> None:
    """Articles under an unusual header would otherwise give a model of titles, without a word."""
    sample = rows[:SAMPLE_ROWS]
    for name in sample[0].cells if sample else ():
        words = median(len(as_text(row.cells.get(name)).split()) for row in sample)
        if name not in in_use and words >= FEWEST_WORDS_OF_A_TEXT:
            raise SniffTestError(
                "missing_column",
                f"No header names a text column, yet {name!r} holds long text. "
                "Name it with --text-column, or train on the titles alone with --fields title.",
            )


def _labels_in(column: str, rows: list[Row], options: DataOptions) -> list[Label | None]:
    spellings = [labels.spelling(row.fields.get("label", "")) for row in rows]
    known = labels.meanings(column, set(spellings), options.one_means, named="label" in options.columns)
    for count, (row, spelling) in enumerate(zip(rows, spellings, strict=True), 1):
        if spelling and spelling not in known:
            raise SniffTestError(
                "bad_label",
                f"Line {row.number} has {row.fields['label'][:40]!r} in column {column!r}. That is article "
                f"{count:,}. Labels are real or reliable, fake or unreliable, satire, or 0 and 1. "
                "See also --label-column.",
            )
    return [known.get(spelling) for spelling in spellings]
