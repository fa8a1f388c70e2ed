"""Training runs side by side: on their own test rows, and on a table that all of them read."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from snifftest_training.evaluation.markdown import FIGURE_NAMES
from snifftest_training.reports.curves import ranking_curves, training_curves
from snifftest_training.reports.page import decimal, duration, percent, write_page
from snifftest_training.run_folder import Run, read_run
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


def read_runs(folders: Sequence[Path]) -> list[Run]:
    """A run goes by its folder's name, unless another has the same."""
    names = [folder.resolve().name for folder in folders]
    return [
        read_run(folder, name if names.count(name) == 1 else str(folder))
        for folder, name in zip(folders, names, strict=True)
    ]


def figures_of(scored: Scored) -> dict[str, Any]:
    general = {"rows": len(scored.articles), "base_rate": scored.base_rate[1], "accuracy": scored.accuracy}
    return general | scored.figures()


class Comparison:
    def __init__(self, runs: Sequence[Run], others: Sequence[Scored], data_name: str) -> None:
        """`others` has each run's scores on the table called `data_name`, or is empty."""
        self.runs, self.others, self.data_name = runs, others, data_name
        self.figures: list[dict[str, Any]] = [
            {
                "run": run.name,
                "recipe": run.recipe,
                "fields": run.fields,
                "parameters": run.metrics["parameters"],
                "training_seconds": run.metrics["training_seconds"],
                "test": figures_of(run.test),
                "data": figures_of(others[index]) if others else None,
            }
            for index, run in enumerate(runs)
        ]

    def tables(self) -> dict[str, list[list[str]]]:
        """By heading. Each has a header and then a row for each run."""
        tables = {
            "Runs": self._table(ABOUT_RUN, self.figures),
            "On their own test rows": self._table(ABOUT_SCORES, [run["test"] for run in self.figures]),
        }
        if self.others:
            tables[f"On {self.data_name}"] = self._table(ABOUT_SCORES, [run["data"] for run in self.figures])
        return tables

    @cached_property
    def warnings(self) -> list[str]:
        """A table with a run's test rows and more is most likely the one that they were drawn from."""
        return [
            f"{self.data_name} holds the test rows of {run.name}, and so probably its training rows too. "
            "Its figures there flatter it."
            for run, other in zip(self.runs, self.others, strict=False)
            if set(_texts(run.test)) < set(_texts(other))
        ]

    def _table(self, columns: Columns, figures: Sequence[dict[str, Any]]) -> list[list[str]]:
        rows = [
            [run.name, *(show(own[key]) for key, (_, show) in columns.items())]
            for run, own in zip(self.runs, figures, strict=True)
        ]
        return [["Run", *(heading for heading, _ in columns.values())], *rows]

    def write_report(self, path: Path) -> None:
        tests = [run.test for run in self.runs]
        plots = [training_curves(self.runs), ranking_curves(tests), ranking_curves(self.others)]
        splits = set(map(_texts, tests))
        sections = [(*table, figures) for table, figures in zip(self.tables().items(), plots, strict=False)]
        write_page(
            path,
            "comparison.html",
            runs=self.runs,
            warnings=self.warnings,
            sections=sections,
            same_split=len(splits) == 1,
        )


def _texts(scored: Scored) -> tuple[tuple[str, str], ...]:
    return tuple((row["title"], row["text"]) for row in scored.articles)
