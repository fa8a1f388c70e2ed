"""Reads a column of dates that may hold anything."""

import re
from datetime import UTC, datetime

import pandas as pd

EARLIEST = "1980-01-01"
LONGEST_DATE = 60
# A lone "12" or "May" would be read as a day of this year.
DATE_LIKE = re.compile(r"(?!.*://)(\d{8}$|.*\d\D+\d|.*\b[A-Za-z]{3,9}\W+\d{4})")
YEAR_LAST = re.compile(r"^(\d\d?)[-/.](\d\d?)[-/.]\d\d")
EPOCH = re.compile(r"(\d{10})(\d{3}|\.\d+)?$")


def read_dates(cells: pd.Series) -> tuple[pd.Series, int]:
    """The dates, with NaT for junk, and how many were left out because day and month cannot be told apart."""
    spellings = [cell for cell in cells.unique() if len(cell) <= LONGEST_DATE]
    numeric = {cell: (int(found[1]), int(found[2])) for cell in spellings if (found := YEAR_LAST.match(cell))}
    day_first = any(12 < first <= 31 and second <= 12 for first, second in numeric.values())
    month_first = any(12 < second <= 31 and first <= 12 for first, second in numeric.values())
    unclear = {
        cell
        for cell, (first, second) in numeric.items()
        if day_first == month_first and first != second and max(first, second) <= 12
    }

    dates = {
        cell: pd.Timestamp(int(found[1]), unit="s", tz=UTC)
        for cell in spellings
        if (found := EPOCH.match(cell))
    }
    readable = [
        cell for cell in spellings if cell not in dates and cell not in unclear and DATE_LIKE.match(cell)
    ]
    for is_numeric in (False, True):
        group = [cell for cell in readable if (cell in numeric) == is_numeric]
        parsed = pd.to_datetime(
            group, format="mixed", dayfirst=is_numeric and day_first, errors="coerce", utc=True
        )
        dates.update(zip(group, parsed, strict=True))
    first, last = pd.Timestamp(EARLIEST, tz=UTC), datetime.now(UTC) + pd.Timedelta(days=2)
    plausible = {cell: date.tz_localize(None) for cell, date in dates.items() if first <= date <= last}
    return pd.to_datetime(cells.map(plausible.get)), int(cells.isin(unclear).sum())
