"""Outlet lookups in the whole public lists, at a usual size and ten times that."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from unittest.mock import patch

from benchmarks.harness import SHARED, Comparison
from snifftest.outlets import Outlets, store
from snifftest.outlets.catalogue import CATALOGUE
from snifftest.outlets.own import parse_ratings

ADDRESSES = 10_000
OWN_ROWS = 10_000


@contextmanager
def public_lists() -> Iterator[None]:
    """For this process and those it starts, in place of the developer's own."""
    with TemporaryDirectory() as home, patch.dict(os.environ, SNIFFTEST_HOME=home):
        update: list[str | Path] = ["lists", "update", "--from", SHARED / "lists"]
        subprocess.run([sys.executable, "-m", "snifftest_cli", *update], check=True, capture_output=True)
        yield


def run() -> Iterator[Comparison]:
    with public_lists():
        groups = [group for name in CATALOGUE for group in store.load(name)["groups"]]
        outlets = store.stored_outlets()
    outlets.look_up("example.com")  # Pays for the public suffix list.
    listed = [site for group in groups for site in group["sites"].split()]
    # No address comes twice, and half are of sites never seen, which are the slow ones.
    sites = (site for number, known in enumerate(cycle(listed)) for site in (known, f"courier{number}.com"))
    addresses = (f"https://www.{site}/story-{number}" for site, number in zip(sites, count()))

    def look_up(size: int) -> None:
        for address in islice(addresses, size):
            outlets.look_up(address)

    def add_own(size: int) -> None:
        entries, _ = parse_ratings("domain,rating\n" + "".join(f"s{n}.example,Low\n" for n in range(size)))
        Outlets(own=[{"name": "own", "entries": entries}])

    yield _growth(f"lookups in lists of {len(listed):,} entries", look_up, ADDRESSES)
    yield _growth("rows of an own list, read and loaded", add_own, OWN_ROWS)


def _growth(what: str, job: Callable[[int], None], size: int) -> Comparison:
    def seconds(size: int) -> float:
        start = process_time()
        job(size)
        return process_time() - start

    usual = sum(seconds(size) for _ in range(5)) / 5
    return Comparison(
        f"{10 * size:,} {what}, against 12x the time of {size:,}", "CPU s", seconds(10 * size), 12 * usual, 1
    )
