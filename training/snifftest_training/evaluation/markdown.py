"""Lays an evaluation out as Markdown tables, which also read well in a terminal."""

from collections.abc import Mapping, Sequence
from typing import Any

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


def show(name: str, value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:.3f}" if name.endswith(("auc", "error")) else f"{value:.1%}"


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    ruled = [rows[0], ["-" * width for width in widths], *rows[1:]]
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in ruled)


def figures_table(evaluation: Mapping[str, Any]) -> str:
    rows = [["Figure", "Value", "95% interval", "Without titles"]]
    for name, heading in FIGURE_NAMES.items():
        if (value := evaluation["figures"][name]) is not None:
            interval = " to ".join(show(name, bound) for bound in evaluation["intervals"].get(name, ()))
            rows.append(
                [heading, show(name, value), interval, show(name, evaluation["without_titles"][name])]
            )
    return table(rows)


def groups_table(evaluation: Mapping[str, Any]) -> str:
    rows = [["Group", "Rows", *GROUP_COLUMNS.values()]]
    for grouping, groups in evaluation["by"].items():
        for group, figures in groups.items():
            cells = [show(name, figures[name]) for name in GROUP_COLUMNS]
            rows.append([f"{grouping}: {group}", f"{figures['rows']:,}", *cells])
    return table(rows)


def edits_table(evaluation: Mapping[str, Any]) -> str:
    rows = [["Edit", "Articles touched", "Verdict changed", "Cleared to flagged, or back"]]
    for edit, effect in evaluation["edits"].items():
        rows.append(
            [edit, f"{effect['touched']:,}", *(show(name, effect[name]) for name in ("changed", "flipped"))]
        )
    return table(rows)


def describe_rows(evaluation: Mapping[str, Any]) -> str:
    counts = ", ".join(f"{count:,} {label}" for label, count in sorted(evaluation["rows"].items()))
    return f"{counts}, from {evaluation['outlets']:,} named outlets" if evaluation["outlets"] else counts


def as_markdown(evaluation: Mapping[str, Any]) -> str:
    parts = [f"Model {evaluation['model']} on {describe_rows(evaluation)}."]
    parts += [f"Unscored as {reason}: {count:,}." for reason, count in evaluation["unscored"].items()]
    if (auc := evaluation["figures"]["pooled_auc"]) is not None and auc < BACKWARDS_AUC:
        parts.append("It is right far less often than chance. Are the labels reversed? See --one-means.")
    parts += [figures_table(evaluation), groups_table(evaluation), edits_table(evaluation)]
    if (ratio := evaluation["evidence_ratio"]) is not None:
        parts.append(
            f"Deleting the evidence moves the score {ratio:.1f} times as far as deleting random text."
        )
    return "\n\n".join(parts)
