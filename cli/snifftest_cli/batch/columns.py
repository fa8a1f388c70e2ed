"""The fields that `batch` adds to a row: nested in JSON, flat in a table."""

from collections.abc import Mapping
from typing import Any

from snifftest import SniffTestError
from snifftest.result import LABELS
from snifftest_cli.batch.scoring import Outcome

OUTLET_FIELDS = ("site", "standing", "imitates", "lists")


def added_columns(*, nested: bool, links: bool, evidence: bool) -> dict[str, type]:
    columns: dict[str, type] = {"verdict": str, "reason": str}
    columns |= {"probabilities": dict, "model": str} if nested else {f"p_{label}": float for label in LABELS}
    columns["error"] = str
    if links or nested:
        columns["fetched_title"] = str
    if evidence:
        columns["evidence"] = list
    columns |= {"advice": str, "ground": str}
    if nested:
        columns["outlet"] = dict
    elif links:
        columns |= {f"outlet_{field}": str for field in OUTLET_FIELDS}
    columns |= {"declared": str, "caveats": str}
    if evidence:
        columns["signs"] = list
    return columns


def nested_values(outcome: Outcome) -> dict[str, Any]:
    if isinstance(outcome, SniffTestError):
        return dict.fromkeys(("verdict", "reason", "probabilities", "advice")) | {"error": outcome.to_dict()}
    return dict(outcome)


def flat_values(nested: Mapping[str, Any]) -> dict[str, Any]:
    values = dict(nested)
    values |= {f"p_{label}": share for label, share in (nested["probabilities"] or {}).items()}
    values |= {name: ", ".join(nested.get(name, ())) or None for name in ("declared", "caveats")}
    if error := nested.get("error"):
        values["error"] = f"{error['code']}: {error['message']}"
    if outlet := nested.get("outlet"):
        values |= {f"outlet_{field}": outlet[field] for field in OUTLET_FIELDS}
        values["outlet_lists"] = (
            "; ".join(f"{each['name']}: {each['says']}" for each in outlet["lists"]) or None
        )
    return values
