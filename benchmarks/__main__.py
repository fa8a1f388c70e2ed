"""Runs the benchmarks in turn, and prints each one's medians and ratios."""

import argparse
import os
import sys
from importlib import import_module

from benchmarks.harness import SHARED, Comparison
from benchmarks.lists import public_lists
from snifftest_training.evaluation.markdown import table

AGAINST_PEERS = ("batch", "endpoint", "pages", "chromium", "start_up", "training")
ON_REQUEST = ("load", "batch_size", "batch_inputs", "sites", "lists", "adapting")


def cells(row: Comparison) -> list[str]:
    required = row.required_ratio
    outcome = "" if required is None else f"{required:.2f}x {'met' if row.ratio >= required else 'MISSED'}"
    return [row.what, row.unit, f"{row.ours:,.3f}", f"{row.peer:,.3f}", f"{row.ratio:.2f}x", outcome]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    known = AGAINST_PEERS + ON_REQUEST
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(known)}")
    names = parser.parse_args().names or AGAINST_PEERS
    if unknown := set(names) - set(known):
        parser.error(f"no benchmark is named {', '.join(unknown)}")
    if not SHARED.is_dir():
        sys.exit(f"The benchmarks need the corpora and saved pages in {SHARED}.")
    # Users' start-up has cached bytecode, so ours and the peers' must too.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with public_lists():
        for name in names:
            rows = map(cells, import_module(f"benchmarks.{name}").run())
            print(f"\n{table([[name, 'Unit', 'Ours', 'Peer', 'Ratio', 'Required'], *rows])}", flush=True)


main()
