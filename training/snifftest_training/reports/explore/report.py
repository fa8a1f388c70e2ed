"""Assembles the report on a dataset."""

from base64 import b64encode
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path

from wordcloud import WordCloud

from snifftest_training.corpus import DETAILS
from snifftest_training.reports.charts import CLASS_COLOURS
from snifftest_training.reports.explore import figures
from snifftest_training.reports.explore.dataset import Dataset
from snifftest_training.reports.explore.leaks import FEWEST_ROWS, sides
from snifftest_training.reports.page import write_page

CLOUD_WORDS = 100


def write_dataset_report(data: Dataset, name: str, path: Path) -> None:
    field = "text" if "text" in data.tokens else "title"
    phrases = {
        kind: {
            label: data.tokens[field].top_phrases(length, (data.labels == label).to_numpy(), CLOUD_WORDS)
            for label in data.counts
        }
        for length, kind in enumerate(("words", "pairs", "triples"), 1)
    }
    columns = [column for column in reversed(DETAILS) if column != "date" and data.frame[column].any()]
    write_page(
        path,
        "dataset.html",
        name=name,
        data=data,
        field=field,
        no_leaks=why_no_leaks(data),
        classes=[figures.class_balance(data), *(figures.values_by_class(data, column) for column in columns)],
        lengths=[figures.lengths(data, field) for field in data.tokens],
        sentiment=[figures.sentiment(data, field) for field in data.tokens],
        sentiment_rows=figures.SENTIMENT_ROWS,
        phrases=[
            [figures.top_phrases(label, kind, counts) for label, counts in by_class.items() if counts]
            for kind, by_class in phrases.items()
        ],
        clouds={
            label: cloud(counts, CLASS_COLOURS[label]) for label, counts in phrases["words"].items() if counts
        },
        timeline=[figures.timeline(data)] if data.dates.notna().any() else [],
        undated=int((data.frame["date"] == "").sum()),
        junk_dates=int((data.dates.isna() & (data.frame["date"] != "")).sum()) - data.unclear_dates,
    )


def why_no_leaks(data: Dataset) -> str:
    if any(sides(data.labels)):
        return "No single word, column or habit of format gives the label away."
    return (
        f"Leaks were not looked for: that needs {FEWEST_ROWS} rows in a class and {FEWEST_ROWS} outside it."
    )


def cloud(counts: Mapping[str, int], colour: str) -> str:
    """A PNG, as a data URL."""
    drawing = WordCloud(
        width=500,
        height=300,
        scale=2,
        background_color="white",
        color_func=lambda *_, **__: colour,
        random_state=0,
    )
    image = BytesIO()
    drawing.generate_from_frequencies(counts).to_image().save(image, "PNG")
    return f"data:image/png;base64,{b64encode(image.getvalue()).decode()}"
