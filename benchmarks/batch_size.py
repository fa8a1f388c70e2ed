"""The size run: the peak memory of `snifftest batch`, with all its processes, over 500,000 articles."""

import gzip
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.batch import SOURCE
from benchmarks.harness import Comparison
from benchmarks.memory import peak_megabytes

ARTICLES = 500_000
LIMIT_MB = 500


def run() -> list[Comparison]:
    part = SOURCE.read_bytes()
    rows = gzip.decompress(part).count(b"\n")
    copies = -(-ARTICLES // rows)
    with TemporaryDirectory() as scratch:
        table, out = Path(scratch, "articles.jsonl.gz"), Path(scratch, "verdicts.jsonl")
        with table.open("wb") as stream:
            stream.writelines([part] * copies)  # Gzip files can be joined end to end.
        peak = peak_megabytes(sys.executable, "-m", "snifftest_cli", "batch", table, "--out", out)
        with out.open("rb") as lines:
            if (written := sum(1 for _ in lines)) != rows * copies:
                raise RuntimeError(f"batch wrote {written:,} of {rows * copies:,} rows.")
    return [
        Comparison(
            f"batch, peak memory over {written:,} articles, against the limit", "MB", peak, LIMIT_MB, 1
        )
    ]
