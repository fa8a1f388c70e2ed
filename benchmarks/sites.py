"""`snifftest sites` at a usual size and at ten times that: on rows with text, and on sites' addresses."""

import gzip
import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.batch import SOURCE
from benchmarks.harness import Comparison
from benchmarks.memory import cost_of
from benchmarks.serving.pages import english_pages
from benchmarks.serving.site import Site, reply

ARTICLES = 2_000
ADDRESSES = 10
ARTICLES_A_SITE = 12


def run() -> list[Comparison]:
    with TemporaryDirectory() as scratch, ExitStack() as stack:
        folder = Path(scratch)
        stories = [reply(page) for page in english_pages("zyte")[:ARTICLES_A_SITE]]
        items = "".join(f"<item><link>/story-{number}</link></item>" for number in range(len(stories)))
        routes = {"/": reply("<p>Welcome"), "/feed": reply(f"<rss><channel>{items}</channel></rss>")}
        routes |= {f"/story-{number}": story for number, story in enumerate(stories)}
        addresses = [stack.enter_context(Site(routes)).url for _ in range(10 * ADDRESSES)]
        tables = [_table(folder, count) for count in (ARTICLES, 10 * ARTICLES)]
        return [
            *_growth(f"{ARTICLES:,} rows with text", folder, tables[:1], tables[1:]),
            *_growth(f"{ADDRESSES} addresses", folder, addresses[:ADDRESSES], addresses),
        ]


def _table(folder: Path, count: int) -> str:
    path = folder / f"{count}.jsonl"
    with gzip.open(SOURCE, "rt", encoding="utf-8") as lines, path.open("w") as table:
        for number, row in enumerate(islice(cycle(map(json.loads, lines)), count)):
            print(json.dumps(row | {"outlet": f"site{number // ARTICLES_A_SITE}.example"}), file=table)
    return str(path)


def _growth(what: str, folder: Path, usual: list[str], large: list[str]) -> Iterator[Comparison]:
    costs: list[tuple[float, ...]] = []
    for inputs in (usual, large):
        report, start = folder / f"{what} {len(costs)}.html", perf_counter()
        command = ["sites", *inputs, "--out", str(report), "--allow-host", "127.0.0.1"]
        cost = cost_of(sys.executable, "-m", "snifftest_cli", *command)
        costs.append((perf_counter() - start, *cost, report.stat().st_size / 1e6))
    for (name, unit), small, big in zip(
        (("time", "s"), ("CPU time", "s"), ("peak memory", "MB"), ("report", "MB")), *costs, strict=True
    ):
        yield Comparison(f"sites, {name}: ten times {what}, against 12x the usual", unit, big, 12 * small, 1)
