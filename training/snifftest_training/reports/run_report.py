"""The report.html of a training run."""

from collections.abc import Sequence
from pathlib import Path

from snifftest.model_folder import read_json
from snifftest_training.evaluation.worst import LISTED, WorstRow
from snifftest_training.reports.charts import matrix
from snifftest_training.reports.curves import ranking_curves, training_curves
from snifftest_training.reports.network_diagram import lay_out
from snifftest_training.reports.page import write_page
from snifftest_training.reports.word_map import project
from snifftest_training.run_folder import read_run
from snifftest_training.scored import Scored
from snifftest_training.splits import SPLITS


def write_run_report(run: Path, shipped: Scored, worst: Sequence[WorstRow]) -> None:
    """`shipped` is the shipped model on the run's test rows."""
    facts = read_run(run)
    test = facts.test
    columns = [*test.classes, "unsure"]
    write_page(
        run / "report.html",
        "run.html",
        run=facts,
        split=SPLITS[facts.metrics["split"]],
        shipped=shipped,
        worst=worst[:LISTED],
        misjudged=len(worst),
        training=training_curves([facts]),
        confusion=[
            matrix(
                "Most likely class", test.confusion(test.guesses, test.classes), test.classes, test.classes
            ),
            matrix(
                "Verdict, after the thresholds", test.confusion(test.verdicts, columns), test.classes, columns
            ),
        ],
        ranking=ranking_curves([test, shipped]),
        diagram=lay_out(read_json(run / "layers.json")),
        word_map=project(run / "embeddings.npz"),
    )
