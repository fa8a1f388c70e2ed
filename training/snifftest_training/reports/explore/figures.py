"""The plots of the report on a dataset."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from snifftest_training.reports.charts import (
    CLASS_COLOURS,
    SHARE,
    Figure,
    axis,
    bars,
    category_axis,
    figure,
    line,
)
from snifftest_training.reports.explore.dataset import Dataset

MOST_VALUES = 15
SENTIMENT_ROWS = 2_000
# VADER is made for short texts: on a whole article it is slow, and nearly always says -1 or 1.
SENTIMENT_WORDS = 50
MOST_PERIODS = 150


def class_balance(data: Dataset) -> Figure:
    trace = bars("", list(data.counts), data.counts.values(), "")
    trace["marker"]["color"] = [CLASS_COLOURS[label] for label in data.counts]
    return figure("Class balance", [trace], axis("Articles"), category_axis())


def values_by_class(data: Dataset, column: str) -> Figure:
    cells = data.frame[column].str[:40].replace("", "(none)")
    counts = pd.crosstab(cells, data.labels).loc[cells.value_counts().index[:MOST_VALUES]]
    traces = [
        bars(label, counts.index, counts[label].tolist(), CLASS_COLOURS[label]) for label in data.counts
    ]
    cut = f", the {MOST_VALUES} most common of {cells.nunique():,}" if cells.nunique() > MOST_VALUES else ""
    layout = {"barmode": "stack", "legend": {"traceorder": "normal"}}
    return figure(f"{column.capitalize()} by class{cut}", traces, axis("Articles"), category_axis(), **layout)


def distribution(
    title: str, unit: str, values: Mapping[str, pd.Series], edges: NDArray[np.float64]
) -> Figure:
    middles = ((edges[:-1] + edges[1:]) / 2).round(2)
    traces = []
    for label, numbers in values.items():
        shares = np.histogram(numbers.clip(edges[0], edges[-1]), edges)[0] / max(len(numbers), 1)
        traces.append(line(label, middles, shares, CLASS_COLOURS[label], mode="lines", fill="tozeroy"))
        traces[-1]["fillcolor"] = f"{CLASS_COLOURS[label]}22"
    return figure(title, traces, axis(unit), axis("Share of the class", **SHARE), showlegend=True)


def lengths(data: Dataset, field: str) -> Figure:
    counts = data.lengths[field]
    longest = counts.quantile(0.99)
    step = 1 + longest // 50
    by_class = {label: counts[data.labels == label] for label in data.counts}
    edges = np.arange(0, longest + 2 * step, step) - 0.5
    return distribution(
        f"Length of the {field}", "Words (the longest 1% are in the last bin)", by_class, edges
    )


def sentiment(data: Dataset, field: str) -> Figure:
    analyser = SentimentIntensityAnalyzer()

    def score(text: str) -> float:
        opening = " ".join(text[: 20 * SENTIMENT_WORDS].split()[:SENTIMENT_WORDS])
        return float(analyser.polarity_scores(opening)["compound"])

    rows = data.frame[data.frame[field] != ""].sample(frac=1, random_state=0)
    by_class = {
        label: rows[field][rows["label"] == label].head(SENTIMENT_ROWS).map(score) for label in data.counts
    }
    title = (
        "Sentiment of the title"
        if field == "title"
        else f"Sentiment of the text’s first {SENTIMENT_WORDS} words"
    )
    return distribution(title, "Negative to positive", by_class, np.linspace(-1, 1, 16, dtype=np.float64))


def top_phrases(label: str, kind: str, counts: Mapping[str, int]) -> Figure:
    phrases = list(counts)[:MOST_VALUES]
    trace = bars(label, phrases, (counts[phrase] for phrase in phrases), CLASS_COLOURS[label])
    return figure(f"Top {kind}: {label}", [trace], axis("Uses"), category_axis())


def timeline(data: Dataset) -> Figure:
    dates = data.dates.dropna()
    days = (dates.max() - dates.min()).days
    unit, code = next(
        (
            (unit, code)
            for unit, code, length in (("day", "D", 1), ("week", "W", 7), ("month", "M", 30))
            if days <= MOST_PERIODS * length
        ),
        ("quarter", "Q"),
    )
    periods = dates.dt.to_period(code)
    every_period = pd.period_range(periods.min(), periods.max())
    counts = pd.crosstab(periods, data.labels).reindex(every_period, fill_value=0)
    starts = every_period.start_time.strftime("%Y-%m-%d").tolist()
    traces = [
        line(label, starts, counts[label], CLASS_COLOURS[label]) for label in data.counts if label in counts
    ]
    return figure(
        f"Articles a {unit}", traces, axis(type="date"), axis("Articles", rangemode="tozero"), showlegend=True
    )
