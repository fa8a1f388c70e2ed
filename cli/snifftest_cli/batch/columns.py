"""The fields that `batch` adds to a row: nested in JSON, flat in a table."""

from typing import Any

from snifftest import SniffTestError
from snifftest.result import LABELS
from snifftest_cli.batch.scoring import Outcome


def added_columns(nested: bool, links: bool, evidence: bool) -> dict[str, type]:
    columns: dict[str, type] = {"verdict": str, "reason": str}
    columns |= {"probabilities": dict, "model": str} if nested else {f"p_{label}": float for label in LABELS}
    columns["error"] = str
    if links or nested:
        columns["fetched_title"] = str
    if evidence:
        columns["evidence"] = list
    return columns


def nested_values(outcome: Outcome) -> dict[str, Any]:
    if isinstance(outcome, SniffTestError):
        return {"verdict": None, "reason": None, "probabilities": None, "error": outcome.to_dict()}
    return dict(outcome)


def flat_values(outcome: Outcome) -> dict[str, Any]:
    if isinstance(outcome, SniffTestError):
        return {"error": f"{outcome.code}: {outcome}"}
    return {**outcome, **{f"p_{label}": p for label, p in (outcome["probabilities"] or {}).items()}}
