"""Lays an evaluation out as Markdown tables, which also read well in a terminal."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from snifftest_training.evaluation.worst import LISTED, count_signs

FEWEST_FOR_A_RATE = 30
BACKWARDS_AUC = 0.3
FIGURE_NAMES = {
    "matched_auc": "AUC within collections",
    "pooled_auc": "AUC over all rows",
    "false_alarms": "Reliable flagged (false alarms)",
    "caught": "Unreliable flagged (caught)",
    "wrongly_cleared": "Unreliable cleared",
    "no_verdict": "No verdict",
    "satire_named": "Satire named as satire",
    "calibration_error": "Calibration error",
}
GROUP_COLUMNS = {
    "pooled_auc": "AUC",
    "false_alarms": "False alarms",
    "caught": "Caught",
    "wrongly_cleared": "Wrongly cleared",
    "no_verdict": "No verdict",
}


def rate(share: float | None, count: int) -> str:
    """A share of a handful is given as the count that it is."""
    if share is None:
        return "-"
    return f"{share:.1%}" if count >= FEWEST_FOR_A_RATE else f"{round(share * count)} of {count}"


def show(name: str, value: float | None, count: int) -> str:
    if not name.endswith(("auc", "error")):
        return rate(value, count)
    return "-" if value is None or count < FEWEST_FOR_A_RATE else f"{value:.3f}"


def table(rows: Sequence[Sequence[str]]) -> str:
    """Nothing, if there is only a header."""
    cells = [[" ".join(cell.split()).replace("|", "\\|") for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    ruled = [cells[0], ["-" * width for width in widths], *cells[1:]] if cells[1:] else []
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in ruled)


def figures_table(evaluation: Mapping[str, Any]) -> str:
    rows = [["Figure", "Value", "95% interval", "Without titles"]]
    for name, heading in FIGURE_NAMES.items():
        count = evaluation["counts"][name]
        if (value := show(name, evaluation["figures"][name], count)) != "-":
            bounds = evaluation["intervals"].get(name, ()) if count >= FEWEST_FOR_A_RATE else ()
            interval = " to ".join(show(name, bound, count) for bound in bounds)
            rows.append([heading, value, interval, show(name, evaluation["without_titles"][name], count)])
    return table(rows)


def groups_table(evaluation: Mapping[str, Any]) -> str:
    groups = {
        f"{grouping}: {group}": figures
        for grouping, groups in evaluation["by"].items()
        for group, figures in groups.items()
    }
    return _side_by_side("Group", groups)


def forms_table(evaluation: Mapping[str, Any]) -> str:
    return _side_by_side("Text", evaluation["forms"])


def _side_by_side(heading: str, parts: Mapping[str, Any]) -> str:
    rows = [[heading, "Rows", *GROUP_COLUMNS.values()]]
    for part, figures in parts.items():
        cells = [show(name, figures[name], figures["counts"][name]) for name in GROUP_COLUMNS]
        rows.append([part, f"{figures['rows']:,}", *cells])
    return table(rows)


def kinds_table(evaluation: Mapping[str, Any]) -> str:
    rows = [["Kind", "Labelled", "Rows", "Flagged", "Cleared"]]
    for kind, figures in evaluation["kinds"].items():
        shares = (rate(figures[name], figures["rows"]) for name in ("flagged", "cleared"))
        rows.append([kind, ", ".join(figures["labels"]), f"{figures['rows']:,}", *shares])
    return table(rows)


def signs_table(evaluation: Mapping[str, Any]) -> str:
    rows = [["Sign", "Sentences marked", "Shown", "Precision", "Recall"]]
    for sign, figures in evaluation["signs"].items():
        labelled, shown = figures["labelled"], figures["shown"]
        shares = rate(figures["precision"], shown), rate(figures["recall"], labelled)
        name = "the warning signs together" if sign == "warning_signs" else sign
        rows.append([name, f"{labelled:,}", f"{shown:,}", *shares])
    return table(rows)


def edits_table(evaluation: Mapping[str, Any]) -> str:
    rows = [["Edit", "Articles touched", "Verdict changed", "Cleared to flagged, or back"]]
    for edit, effect in evaluation["edits"].items():
        shares = (rate(effect[name], effect["touched"]) for name in ("changed", "flipped"))
        rows.append([edit, f"{effect['touched']:,}", *shares])
    return table(rows)


def describe_counterparts(evaluation: Mapping[str, Any]) -> str:
    effect = evaluation["signs_with_counterparts"]
    if not effect["touched"]:
        return ""
    return (
        "Swapping politicians, parties, countries and religions changes the signs of "
        f"{effect['changed']:,} of {effect['touched']:,} articles that have any."
    )


def filler_table(evaluation: Mapping[str, Any]) -> str:
    rows = [["Filler", "Words", "Place", "Flagged articles", "Now cleared", "Still flagged"]]
    for effect in evaluation["filler"]:
        shares = (rate(effect[name], effect["padded"]) for name in ("cleared", "flagged"))
        rows.append(
            [effect["filler"], f"{effect['words']:,}", effect["place"], f"{effect['padded']:,}", *shares]
        )
    return table(rows)


def worst_table(evaluation: Mapping[str, Any]) -> str:
    rows = [["Worst judged", "Label", "Verdict", "Suspicion", "Signs"]]
    for row in evaluation["worst"][:LISTED]:
        article = row["article"]
        start = textwrap.shorten((article["title"] or article["text"])[:200], 60, placeholder="…")
        rows.append([start, article["label"], row["verdict"], f"{row['suspicion']:.3f}", count_signs(row)])
    return table(rows)


def describe_rows(evaluation: Mapping[str, Any]) -> str:
    counts = ", ".join(f"{count:,} {label}" for label, count in sorted(evaluation["rows"].items()))
    return f"{counts}, from {evaluation['outlets']:,} named outlets" if evaluation["outlets"] else counts


def as_markdown(evaluation: Mapping[str, Any]) -> str:
    parts = [f"Model {evaluation['model']} on {describe_rows(evaluation)}."]
    parts += [f"Unscored as {reason}: {count:,}." for reason, count in evaluation["unscored"].items()]
    if (auc := evaluation["figures"]["pooled_auc"]) is not None and auc < BACKWARDS_AUC:
        parts.append("It is right far less often than chance. Are the labels reversed? See --one-means.")
    sections = (
        *(figures_table, groups_table, kinds_table, signs_table),
        *(edits_table, describe_counterparts, forms_table, filler_table),
    )
    parts += [section(evaluation) for section in sections]
    if (ratio := evaluation["evidence_ratio"]) and evaluation["counts"]["no_verdict"] >= FEWEST_FOR_A_RATE:
        parts.append(
            f"Deleting the evidence moves the score {ratio:.1f} times as far as deleting random text."
        )
    return "\n\n".join(filter(None, [*parts, worst_table(evaluation)]))
