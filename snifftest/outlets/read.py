"""Turns a public list's files into its stored form. Its twin is extension/src/outlets/read.ts."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from snifftest.errors import SniffTestError
from snifftest.outlets.address import parse_site
from snifftest.outlets.catalogue import CATALOGUE, LEAST_SHARE_KEPT, Group, ListFile, Rule, StoredList

DAMAGED = "It is cut short or damaged."


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def read_list(list_id: str, texts: Sequence[str], last_count: int = 0) -> StoredList:
    """`texts` has the text of each of the list's files, and `last_count` is the last good copy's count."""
    listed = CATALOGUE[list_id]
    corrections = {site: right for each in listed["corrections"] for site, right in each["sites"].items()}
    groups: list[Group] = []
    count = 0
    for file, text in zip(listed["files"], texts, strict=True):
        for rule, found in _sites_by_rule(file, text):
            sites = dict.fromkeys(right for site in found for right in corrections.get(site, [site]))
            if not sites:
                continue
            count += len(sites)
            date = rule.get("date", today())
            groups.append(
                Group(standing=rule.get("standing"), says=rule["says"], date=date, sites=" ".join(sites))
            )
    stops_midline = any(
        not text.endswith("\n") and "no_final_newline" not in file
        for file, text in zip(listed["files"], texts, strict=True)
    )
    refuse_if_shrunk(count, last_count, 1 if stops_midline else LEAST_SHARE_KEPT)
    return {"id": list_id, "date": today(), "count": count, "groups": groups}


def refuse_if_shrunk(count: int, last_count: int, least_share: float = LEAST_SHARE_KEPT) -> None:
    if count < last_count * least_share:
        raise SniffTestError(
            "bad_list", f"It has {count} entries where it had {last_count}, so it seems to be cut short."
        )


def _sites_by_rule(file: ListFile, text: str) -> Iterator[tuple[Rule, list[str]]]:
    found: dict[int, list[str]] = {}
    unread = 0
    for row in _rows_of(file, text):
        index = next((index for index, rule in enumerate(file["rules"]) if _fits(rule, row)), None)
        cell = row.get(file.get("column", ""), "").split(" (")[0]  # A remark may follow the site.
        if index is None or not cell:
            continue
        if place := parse_site(cell):
            found.setdefault(index, []).append(place.host + ("" if file.get("whole_sites") else place.path))
        else:
            unread += 1
    if sum(map(len, found.values())) <= unread:
        raise SniffTestError("bad_list", "It no longer lists sites in the way that it did.")
    return ((file["rules"][index], sites) for index, sites in sorted(found.items()))


def _fits(rule: Rule, row: dict[str, str]) -> bool:
    return all(re.search(pattern, row.get(column, "")) for column, pattern in rule.get("when", {}).items())


def _rows_of(file: ListFile, text: str) -> list[dict[str, str]]:
    lines = io.StringIO(text, newline=None)
    if "column" not in file:
        return [{"": line.strip()} for line in lines]
    try:
        table = [[cell.strip() for cell in row] for row in csv.reader(lines, strict=True) if row]
    except csv.Error as error:
        raise SniffTestError("bad_list", DAMAGED) from error
    header, *rows = table or [[]]
    for column in [file["column"], *(column for rule in file["rules"] for column in rule.get("when", ()))]:
        if column not in header:
            raise SniffTestError("bad_list", f"It no longer has the column “{column}”.")
    if not rows or len(rows[-1]) < len(header):
        raise SniffTestError("bad_list", DAMAGED)
    return [dict(zip(header, row, strict=False)) for row in rows]
