"""The rows that a model and their labels disagree on most. Either may be wrong."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict

import numpy as np

from snifftest import Classifier
from snifftest_tables.write import Output
from snifftest_training.corpus import DETAILS
from snifftest_training.evaluation.figures import Outcomes

LISTED = 10
COLUMNS: dict[str, type] = {
    **{"label": str, "verdict": str, "suspicion": float, "signs": str, "title": str, "text": str},
    **dict.fromkeys(DETAILS, str),
}


class WorstRow(TypedDict):
    article: Mapping[str, Any]
    verdict: str
    suspicion: float
    signs: dict[str, list[str]]
    """The sentences that show each sign, commonest first."""


def worst_rows(
    articles: Sequence[Mapping[str, Any]], outcomes: Outcomes, sign_finder: Classifier
) -> list[WorstRow]:
    """Every row whose suspicion is on the wrong side of one half, the furthest first."""
    errors = np.abs(outcomes.suspicion - (outcomes.labels != "reliable"))
    rows = [row for row in np.argsort(-errors, kind="stable") if errors[row] > 0.5]
    results = sign_finder.classify_many((articles[row] for row in rows), evidence=True)
    return [
        WorstRow(
            article={name: articles[row].get(name, "") for name in ("label", "title", "text", *DETAILS)},
            verdict=str(outcomes.verdicts[row]),
            suspicion=float(outcomes.suspicion[row]),
            signs={
                name: [sign["text"] for sign in result["signs"] if sign["sign"] == name]
                for name, _ in Counter(sign["sign"] for sign in result["signs"]).most_common()
            },
        )
        for row, result in zip(rows, results, strict=True)
    ]


def count_signs(row: WorstRow) -> str:
    return ", ".join(f"{sign} ({len(sentences)})" for sign, sentences in row["signs"].items())


def write_for_correcting(rows: Iterable[WorstRow], output: Output) -> None:
    """Once a person has read them they are rated one by one, and so win over their copies in training."""
    records = (
        {**row["article"], "basis": "article", "verdict": row["verdict"], "signs": count_signs(row)}
        | {"suspicion": round(row["suspicion"], 3)}
        for row in rows
    )
    output.write_records(COLUMNS, ({name: record[name] for name in COLUMNS} for record in records))
