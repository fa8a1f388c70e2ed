"""snifftest batch: a result for every row of a table, or for every page of another input."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from snifftest_cli.batch.columns import added_columns, flat_values, nested_values
from snifftest_cli.batch.run import Run, add_run_options
from snifftest_cli.batch.scoring import Outcome, PageOrError
from snifftest_cli.batch.summary import Summary
from snifftest_cli.terminal import note_missing_lists, show
from snifftest_tables import Row
from snifftest_tables.write import Output, Rows, free_names


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "inputs",
        nargs="+",
        metavar="INPUT",
        help="a table, list of links, feed, sitemap, WARC file, saved page or folder of them; by path or URL",
    )
    add("--out", type=Path, required=True, metavar="FILE", help=".csv, .tsv, .jsonl, .xlsx or .parquet")
    add("--evidence", action="store_true", help="add the signs and the passages behind each verdict")
    add("--keep-text", action="store_true", help="add the text read from each page, as well as its title")
    add_run_options(parser)


def run(options: argparse.Namespace) -> int:
    output = Output(options.out, options.inputs)
    summary = Summary()

    def results(scored: Iterable[tuple[Row, PageOrError, Outcome]]) -> Rows:
        for row, article, outcome in scored:
            summary.count(outcome)
            values = nested_values(row, article, outcome)
            yield row, values if output.is_json else flat_values(values)

    with Run(options, evidence=options.evidence) as batch:
        table = batch.open(options.inputs)
        added = added_columns(table, options, nested=output.is_json)
        output.write(table, added, results(batch.score(table)))

    show(f"Wrote {summary.total:,} row{'s' * (summary.total != 1)} to {options.out}\n{summary}", sys.stderr)
    for name, free in zip(added, free_names(added, table.header), strict=True):
        if free != name:
            print(f"The table has its own {name!r}, so ours is {free!r}.", file=sys.stderr)
    if "url" in table.columns:
        note_missing_lists(sys.stderr)
    return 1 if summary.errors and not summary.verdicts else 0
