"""Finds repeated titles and texts, by the rule that `train` drops them by."""

from dataclasses import dataclass

import pandas as pd

from snifftest_training.splits import NOT_WORD

EXAMPLES = 5


@dataclass(frozen=True)
class Duplicates:
    field: str
    extra_rows: int
    conflicts: int
    """How many of the repeated values have more than one label."""
    examples: list[tuple[str, int, str]]
    """The most repeated values, each with its count and its labels."""


def find_duplicates(frame: pd.DataFrame, field: str) -> Duplicates:
    keys = frame[field].map(lambda value: NOT_WORD.sub("", value.lower()))
    repeated = keys.duplicated(keep=False) & (keys != "")
    groups = frame[repeated].groupby(keys[repeated])
    sizes = groups.size()
    examples = [groups.get_group(key) for key in sizes.nlargest(EXAMPLES).index]
    return Duplicates(
        field,
        extra_rows=int(repeated.sum()) - len(sizes),
        conflicts=int((groups["label"].nunique() > 1).sum()),
        examples=[
            (rows[field].iloc[0], len(rows), ", ".join(sorted(set(rows["label"])))) for rows in examples
        ],
    )
