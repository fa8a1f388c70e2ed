"""A labelled dataset, with everything that its report measures."""

import re
from collections.abc import Iterator, Sequence

import pandas as pd

from snifftest.result import LABELS
from snifftest_training.corpus import DETAILS, Article
from snifftest_training.reports.explore.dates import read_dates
from snifftest_training.reports.explore.duplicates import find_duplicates
from snifftest_training.reports.explore.leaks import Leak, value_leak, word_leaks
from snifftest_training.reports.explore.tokens import Tokens

SITE = re.compile(r"https?://([^/?#]+).*", re.DOTALL)


class Dataset:
    def __init__(self, articles: Sequence[Article]) -> None:
        self.frame = pd.DataFrame([vars(article) for article in articles], dtype=object)
        self.extra = pd.DataFrame([dict(article.extra) for article in articles], dtype=object).fillna("")
        self.labels = self.frame["label"]
        self.counts: dict[str, int] = {
            label: count for label in LABELS if (count := int((self.labels == label).sum()))
        }
        self.tokens = {
            field: Tokens(self.frame[field]) for field in ("title", "text") if self.frame[field].any()
        }
        self.lengths = {field: pd.Series(tokens.word_counts()) for field, tokens in self.tokens.items()}
        self.dates, self.unclear_dates = read_dates(self.frame["date"])
        self.duplicates = [find_duplicates(self.frame, field) for field in self.tokens]
        self.leaks = sorted(self._find_leaks(), key=lambda leak: -leak.accuracy)

    def _find_leaks(self) -> Iterator[Leak]:
        for field, tokens in self.tokens.items():
            yield from word_leaks(field, tokens, self.labels)
        columns = {name: self.frame[name] for name in DETAILS if name != "date"}
        # Every link is different, but their sites are not.
        columns |= {name: cells.str.replace(SITE, r"\1", regex=True) for name, cells in self.extra.items()}
        for name, cells in columns.items():
            yield from value_leak("column", name, cells, self.labels)
        for name, values in self._habits().items():
            yield from value_leak("habit", name, values, self.labels)

    def _habits(self) -> dict[str, pd.Series]:
        return {
            **{f"number of words in the {field}": lengths for field, lengths in self.lengths.items()},
            "percentage of title words with a capital": self.frame["title"].map(capitalised_percentage),
            "month": self.dates.dt.strftime("%Y-%m").fillna(""),
            "format of the date": self.frame["date"].map(shape),
        }


def capitalised_percentage(title: str) -> int:
    words = title.split()
    return round(100 * sum(word != word.lower() for word in words) / (len(words) or 1))


def shape(date: str) -> str:
    return re.sub(r"[^\W\d]+", "Aa", re.sub(r"\d+", "9", date))
