"""Training runs and models side by side: on the runs' test rows, and on a table that all of them read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from snifftest import Classifier, SniffTestError
from snifftest.model_folder import SETTINGS, SHIPPED
from snifftest_training.corpus import Article
from snifftest_training.evaluation.markdown import FIGURE_NAMES
from snifftest_training.reports.charts import Figure
from snifftest_training.reports.curves import ranking_curves, training_curves
from snifftest_training.reports.page import decimal, duration, percent
from snifftest_training.run_folder import RUN, Run, read_run
from snifftest_training.scored import Scored

Columns = dict[str, tuple[str, Callable[[Any], str]]]
"""Each figure's heading, and how to print it."""

ABOUT_RUN: Columns = {
    "recipe": ("Recipe", str),
    "fields": ("Fields", " + ".join),
    "parameters": ("Parameters", "{:,}".format),
    "training_seconds": ("Training time", duration),
}
ABOUT_SCORES: Columns = {
    "rows": ("Rows", "{:,}".format),
    "base_rate": ("Base rate", percent),
    "accuracy": ("Accuracy", percent),
    "pooled_auc": (FIGURE_NAMES["pooled_auc"], decimal),
    "matched_auc": (FIGURE_NAMES["matched_auc"], decimal),
    "false_alarms": ("False alarms", percent),
    "caught": ("Caught", percent),
    "no_verdict": (FIGURE_NAMES["no_verdict"], percent),
}


class Section(NamedTuple):
    heading: str
    rows: list[list[str]]
    """A header, and then a row for each run and model."""
    remarks: list[str]
    plots: list[Figure]
    legend: str = ""


@dataclass(frozen=True)
class Model:
    name: str
    recipe: str
    fields: list[str]
    classifier: Classifier


def read_folders(folders: Sequence[Path]) -> tuple[list[Run], list[Model]]:
    """Each goes by its folder's name, unless another has the same."""
    names = ["shipped" if folder == SHIPPED else folder.resolve().name for folder in folders]
    runs, models = [], []
    for folder, short in zip(folders, names, strict=True):
        name = short if names.count(short) == 1 or folder == SHIPPED else str(folder)
        if (folder / SETTINGS).exists():
            classifier = Classifier.load(folder)
            models.append(Model(name, classifier.version.rsplit("-", 1)[0], classifier.fields, classifier))
        elif (folder / RUN).exists():
            runs.append(read_run(folder, name))
        else:
            raise SniffTestError("bad_run", f"{folder} is not a finished run or a model folder.")
    return runs, models


def score(entrant: Run | Model, articles: Sequence[Article]) -> Scored:
    rows = [vars(article) for article in articles]
    if isinstance(entrant, Model):
        return Scored.by_model(entrant.name, entrant.classifier, rows)
    from snifftest_training.predict import score_articles  # It loads TensorFlow.

    probabilities = score_articles(entrant.load_network(), entrant.vocabulary(), articles)
    return Scored(entrant.name, rows, probabilities, entrant.test.thresholds)


def figures_of(scored: Scored) -> dict[str, Any]:
    general = {"rows": len(scored.articles), "base_rate": scored.base_rate[1], "accuracy": scored.accuracy}
    return general | scored.figures()


class Comparison:
    def __init__(
        self, runs: Sequence[Run], models: Sequence[Model], others: Sequence[Scored], data_name: str
    ) -> None:
        """`others` has the runs' and then the models' scores on the table `data_name`, or is empty."""
        self.runs, self.models, self.others, self.data_name = runs, models, others, data_name
        self.tests = [run.test for run in runs]
        if runs:  # A model folder has no test rows of its own.
            self.tests += [
                Scored.by_model(each.name, each.classifier, runs[0].test.articles) for each in models
            ]
        entrants: list[Run | Model] = [*runs, *models]
        self.figures: list[dict[str, Any]] = [
            {
                "run": each.name,
                "recipe": each.recipe,
                "fields": each.fields,
                "parameters": each.metrics["parameters"] if isinstance(each, Run) else None,
                "training_seconds": each.metrics["training_seconds"] if isinstance(each, Run) else None,
                "test": figures_of(self.tests[index]) if runs else None,
                "data": figures_of(others[index]) if others else None,
            }
            for index, each in enumerate(entrants)
        ]

    def sections(self) -> list[Section]:
        about = self._table(ABOUT_RUN, self.figures)
        curves = training_curves(self.runs)
        note = "Solid lines are validation, and dotted lines are training." if curves else ""
        sections = [Section("Runs" if self.runs else "Models", about, [], curves, note)]
        if self.runs:
            remarks = []
            if len(set(map(_texts, self.tests))) > 1:
                remarks.append(
                    "These runs were tested on different rows, so small gaps between them mean little."
                )
            if self.models:
                remarks.append(f"Model folders are scored on the test rows of {self.runs[0].name}.")
            rows = self._table(ABOUT_SCORES, [each["test"] for each in self.figures])
            sections.append(Section("On their own test rows", rows, remarks, ranking_curves(self.tests)))
        if self.others:
            rows = self._table(ABOUT_SCORES, [each["data"] for each in self.figures])
            sections.append(Section(f"On {self.data_name}", rows, self._leaks(), ranking_curves(self.others)))
        return sections

    def _leaks(self) -> list[str]:
        """A table with a run's test rows and more is most likely the one that they were drawn from."""
        return [
            f"{self.data_name} holds the test rows of {run.name}, and so probably its training rows too. "
            "Its figures there flatter it."
            for run, other in zip(self.runs, self.others, strict=False)
            if set(_texts(run.test)) < set(_texts(other))
        ]

    def _table(self, columns: Columns, figures: Sequence[dict[str, Any]]) -> list[list[str]]:
        rows = [
            [
                each["run"],
                *("–" if own[key] is None else show(own[key]) for key, (_, show) in columns.items()),
            ]
            for each, own in zip(self.figures, figures, strict=True)
        ]
        return [["Name", *(heading for heading, _ in columns.values())], *rows]


def _texts(scored: Scored) -> tuple[tuple[str, str], ...]:
    return tuple((row["title"], row["text"]) for row in scored.articles)
