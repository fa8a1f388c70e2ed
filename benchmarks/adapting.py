"""`snifftest train --from shipped`, on a small table and on one of ten times the rows."""

import gzip
import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import SHARED, Comparison
from benchmarks.memory import cost_of

ROWS = 500


def run() -> list[Comparison]:
    with gzip.open(SHARED / "corpus" / "train.jsonl.gz") as lines:
        rows = random.Random(0).sample(list(lines), 10 * ROWS)
    with TemporaryDirectory() as scratch:
        table, costs = Path(scratch, "articles.jsonl"), []
        for count in (ROWS, 10 * ROWS):
            table.write_bytes(b"".join(rows[:count]))
            options = ["--from", "shipped", "--data", str(table), "--out", f"{scratch}/{count}"]
            costs.append(cost_of(sys.executable, "-m", "snifftest_cli", "train", *options))
    small, large = costs
    what = f"train --from, {10 * ROWS:,} rows, against"
    return [
        Comparison(f"{what} 12x the time of {ROWS:,}", "CPU s", large.cpu_seconds, 12 * small.cpu_seconds, 1),
        Comparison(f"{what} the memory of {ROWS:,}", "MB", large.megabytes, small.megabytes),
    ]
