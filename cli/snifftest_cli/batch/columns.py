"""The fields that `batch` adds to a row: nested in JSON, flat in a table."""

import argparse
from collections.abc import Mapping
from typing import Any

from snifftest import SniffTestError
from snifftest.page import Page
from snifftest.result import LABELS, Outlet
from snifftest_cli.batch.articles import address_of, link_to_fetch
from snifftest_cli.batch.scoring import Outcome, PageOrError
from snifftest_cli.inputs.opening import Joined
from snifftest_cli.inputs.pages import Pages
from snifftest_server.page_error import outlet_advice
from snifftest_tables import Row, Table

OUTLET_FIELDS = ("site", "standing", "imitates", "lists")


def added_columns(table: Table, options: argparse.Namespace, *, nested: bool) -> dict[str, type]:
    """A flat table gets no column that would stay empty."""
    has_links = nested or "url" in table.columns
    has_pages = has_links or isinstance(table, Pages | Joined) or options.keep_text
    columns: dict[str, type] = {"verdict": str, "reason": str}
    columns |= {"probabilities": dict, "model": str} if nested else {f"p_{label}": float for label in LABELS}
    columns["error"] = str
    if has_pages:
        columns["fetched_title"] = str
    if options.evidence:
        columns["evidence"] = list
    columns |= {"advice": str, "ground": str}
    if has_links:
        columns |= {"outlet": dict} if nested else {f"outlet_{field}": str for field in OUTLET_FIELDS}
    columns |= {"declared": str, "caveats": str}
    if options.evidence:
        columns["signs"] = list
    if isinstance(table, Joined):
        columns["input"] = str
    if options.keep_text:
        columns["fetched_text"] = str
    return columns


def nested_values(row: Row, article: PageOrError, outcome: Outcome) -> dict[str, Any]:
    values: dict[str, Any] = {"input": row.input}
    if isinstance(outcome, SniffTestError):
        values |= {"verdict": None, "reason": None, "probabilities": None, "error": outcome.to_dict()}
        return values | outlet_advice(getattr(article, "url", None) or address_of(row))
    values |= outcome
    if isinstance(article, Page) and (row.page or link_to_fetch(row)):
        values |= {"fetched_title": article.title, "fetched_text": article.text}
    return values


def flat_values(nested: Mapping[str, Any]) -> dict[str, Any]:
    values = dict(nested)
    values |= {f"p_{label}": share for label, share in (nested["probabilities"] or {}).items()}
    values |= {name: ", ".join(nested.get(name, ())) or None for name in ("declared", "caveats")}
    if error := nested.get("error"):
        values["error"] = f"{error['code']}: {error['message']}"
    if outlet := nested.get("outlet"):
        values |= {f"outlet_{field}": outlet[field] for field in OUTLET_FIELDS}
        values["outlet_lists"] = listings(outlet)
    return values


def listings(outlet: Outlet) -> str | None:
    return "; ".join(f"{each['name']}: {each['says']}" for each in outlet["lists"]) or None
