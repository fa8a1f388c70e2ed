"""Training runs side by side: on their own test rows, and on a table that all of them read."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from snifftest_training.evaluation.figures import verdict_figures
from snifftest_training.reports.curves import ranking_curves, training_curves
from snifftest_training.reports.page import decimal, duration, percent, write_page
from snifftest_training.reports.runs import Run, read_run
from snifftest_training.reports.scored import Scored

# Each figure's heading, and how to print it.
ABOUT_RUN: dict[str, tuple[str, Any]] = {
    "recipe": ("Recipe", str),
    "fields": ("Fields", " + ".join),
    "parameters": ("Parameters", "{:,}".format),
    "training_seconds": ("Training time", duration),
}
ABOUT_SCORES: dict[str, tuple[str, Any]] = {
    "rows": ("Rows", "{:,}".format),
    "base_rate": ("Base rate", percent),
    "accuracy": ("Accuracy", percent),
    "pooled_auc": ("AUC", decimal),
    "matched_auc": ("Matched AUC", decimal),
    "false_alarms": ("False alarms", percent),
    "caught": ("Caught", percent),
    "no_verdict": ("Unsure", percent),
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
    return general | dict(verdict_figures(scored.articles, scored.results))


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
        parts = [("Runs", ABOUT_RUN, None), ("On their own test rows", ABOUT_SCORES, "test")]
        if self.others:
            parts.append((f"On {self.data_name}", ABOUT_SCORES, "data"))
        return {
            heading: [
                ["Run", *(label for label, _ in columns.values())],
                *(
                    [
                        run["run"],
                        *(show((run[part] if part else run)[key]) for key, (_, show) in columns.items()),
                    ]
                    for run in self.figures
                ),
            ]
            for heading, columns, part in parts
        }

    def write_report(self, path: Path) -> None:
        tests = [run.test for run in self.runs]
        plots = [training_curves(self.runs), ranking_curves(tests), ranking_curves(self.others)]
        splits = {tuple((row["title"], row["text"]) for row in test.articles) for test in tests}
        sections = [(*table, figures) for table, figures in zip(self.tables().items(), plots, strict=False)]
        write_page(path, "comparison.html", runs=self.runs, sections=sections, same_split=len(splits) == 1)
