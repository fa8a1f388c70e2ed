"""The curves of one run, or of several overlaid."""

from collections.abc import Sequence
from itertools import cycle

from sklearn.calibration import calibration_curve
from sklearn.metrics import precision_recall_curve, roc_curve

from snifftest_training.reports.charts import PALETTE, SHARE, UNIT, Figure, axis, figure, guide, line
from snifftest_training.run_folder import Run
from snifftest_training.scored import Scored

CALIBRATION_BINS = 10


def training_curves(runs: Sequence[Run]) -> list[Figure]:
    figures = []
    for measure, y in (("loss", axis("Loss")), ("accuracy", axis("Accuracy", **SHARE))):
        traces = []
        for run, colour in zip(runs, cycle(PALETTE)):
            history = run.metrics["history"]
            parts = [
                (key, part)
                for key, part in ((f"val_{measure}", "validation"), (measure, "training"))
                if history.get(key)
            ]
            for index, (key, part) in enumerate(parts):
                name = part if len(runs) == 1 else run.name
                dash = "dot" if part == "training" else "solid"
                shown = len(runs) == 1 or not index
                traces.append(
                    line(
                        name, history["epoch"], history[key], colour, dash, legendgroup=name, showlegend=shown
                    )
                )
        if traces:
            longest = max(trace["x"][-1] for trace in traces)
            figures.append(
                figure(measure.capitalize(), traces, axis("Epoch", dtick=1 if longest <= 12 else None), y)
            )
    return figures


def ranking_curves(models: Sequence[Scored]) -> list[Figure]:
    """All three take reliable against the rest, as the thresholds do."""
    roc, precision_recall, calibration = [], [], []
    for scored, colour in zip(models, cycle(PALETTE)):
        if not scored.has_both_kinds:
            continue
        truth = scored.suspect, scored.suspicion
        false_alarms, caught, _ = roc_curve(*truth)
        roc.append(line(scored.name, false_alarms, caught, colour, mode="lines"))
        precision, recall, _ = precision_recall_curve(*truth, drop_intermediate=True)
        precision_recall.append(line(scored.name, recall, precision, colour, mode="lines"))
        found, predicted = calibration_curve(*truth, n_bins=CALIBRATION_BINS, strategy="quantile")
        calibration.append(line(scored.name, predicted, found, colour))
    if not roc:
        return []
    return [
        figure(
            "ROC",
            [*roc, guide("chance", [0, 1], [0, 1])],
            axis("Reliable articles flagged", **UNIT),
            axis("Other articles caught", **UNIT),
        ),
        figure(
            "Precision and recall",
            precision_recall,
            axis("Recall", **UNIT),
            axis("Precision", **UNIT),
            showlegend=True,
        ),
        figure(
            "Calibration",
            [*calibration, guide("perfect", [0, 1], [0, 1])],
            axis("Suspicion, by tenths of the rows", **UNIT),
            axis("Share that is not reliable", **UNIT),
        ),
    ]
