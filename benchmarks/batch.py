"""`snifftest batch` and `classify_many` beside their peers, on one core and then on two."""

import gzip
import json
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import peers
from benchmarks.fasttext_peer import FastTextPeer
from benchmarks.harness import ROOT, SHARED, Comparison, median_seconds
from snifftest import Classifier

Articles = list[dict[str, str]]

SOURCE = SHARED / "corpus" / "unlabelled.jsonl.gz"
LARGE_SOURCE = SHARED / "corpus" / "train.jsonl.gz"
SHORT_WORDS = 120
TABLE_ROWS = {"short": 6_000, "typical": 3_000, "ten-times-long": 300}
IN_MEMORY_ROUNDS = 7
ROUNDS = 3
EACH = "ms an article, one core"


def run() -> list[Comparison]:
    articles = read(SOURCE)
    inputs = {
        "short": [row | {"text": " ".join(row["text"].split(" ")[:SHORT_WORDS])} for row in articles],
        "typical": articles,
        "ten-times-long": [
            articles[start] | {"text": "\n".join(row["text"] for row in articles[start : start + 10])}
            for start in range(0, len(articles), 10)
        ],
    }
    peers.load_peer()
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        return [
            *in_memory(inputs),
            *(whole_process(folder, name, inputs[name][:count]) for name, count in TABLE_ROWS.items()),
            *scaling(folder, read(LARGE_SOURCE)),
        ]


def read(path: Path) -> Articles:
    """With addresses, to be looked up. `batch` would fetch a row that had one and no text."""
    with gzip.open(path) as lines:
        rows = [row for row in map(json.loads, lines) if row["text"].strip()]
    sites = (re.sub("[^a-z]", "", (row["outlet"] or "").lower()) or "unnamed" for row in rows)
    return [
        {"title": row["title"] or "", "text": row["text"], "url": f"https://{site}.example/story-{number}"}
        for number, (row, site) in enumerate(zip(rows, sites, strict=True))
    ]


def in_memory(inputs: dict[str, Articles]) -> Iterator[Comparison]:
    fast_text, costs = FastTextPeer().classify_many, {}
    for name, rows in inputs.items():
        size = len(rows) // IN_MEMORY_ROUNDS
        writing = [row | {"url": ""} for row in rows]
        jobs = [
            on_new_rows(Classifier.load().classify_many, rows, size),
            on_new_rows(peers.classify_many, rows, size),
            on_new_rows(Classifier.load().classify_many, writing, size),
            on_new_rows(partial(Classifier.load().classify_many, evidence=True), writing, size),
            on_new_rows(fast_text, writing, size),
        ]
        with cores(1):
            seconds = median_seconds(*jobs, rounds=IN_MEMORY_ROUNDS)
        advice, scikit, verdict, evidence, fast = (1000 * each / size for each in seconds)
        costs[name] = {"classify_many": verdict, "classify_many with evidence": evidence}
        yield Comparison(
            f"classify_many with addresses, {name}, against scikit-learn", EACH, advice, scikit, 2
        )
        yield Comparison(f"classify_many, {name}, against fastText", EACH, verdict, fast, 1.2)
        what = f"classify_many with evidence, {name}, against 6x fastText's time"
        yield Comparison(what, EACH, evidence, 6 * fast, 1)
    for work, long in costs["ten-times-long"].items():
        what = f"{work}, ten times the length, against 12x the time"
        yield Comparison(what, EACH, long, 12 * costs["typical"][work], 1)


def on_new_rows(job: Callable[[Articles], object], rows: Articles, size: int) -> Callable[[], object]:
    """Each call takes the next rows. Repeats would flatter the memory of words."""
    parts = (rows[start : start + size] for start in range(0, len(rows), size))
    return lambda: job(next(parts))


def whole_process(folder: Path, name: str, rows: Articles) -> Comparison:
    table = save(folder / "articles.jsonl", rows)
    ours, peer = median_seconds(
        partial(batch, table, 1),
        partial(python, 1, "benchmarks.peers", table, folder / "peer.jsonl"),
        rounds=ROUNDS,
    )
    return Comparison(f"batch, {len(rows):,} {name} articles, one core", "s", ours, peer, 2)


def scaling(folder: Path, rows: Articles) -> list[Comparison]:
    table, tenth = save(folder / "all.jsonl", rows), save(folder / "tenth.jsonl", rows[::10])
    one, two, small = median_seconds(
        partial(batch, table, 1), partial(batch, table, 2), partial(batch, tenth, 1), rounds=2
    )
    return [
        Comparison(f"batch, {len(rows):,} articles, two cores against our own one", "s", two, one, 1.7),
        Comparison("batch, ten times the rows, against 12x the time", "s", one, 12 * small, 1),
    ]


def save(path: Path, rows: Articles) -> Path:
    path.write_text("".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows), "utf-8")
    return path


def batch(table: Path, core_count: int) -> None:
    python(core_count, "snifftest_cli", "batch", table, "--out", table.with_name("ours.jsonl"))


def python(core_count: int, *arguments: str | Path) -> None:
    with cores(core_count):
        subprocess.run([sys.executable, "-m", *arguments], cwd=ROOT, check=True, capture_output=True)


@contextmanager
def cores(count: int) -> Iterator[None]:
    """Confines this process, and those it starts. Only Linux can."""
    usable = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(usable)[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, usable)
