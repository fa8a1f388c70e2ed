"""snifftest batch: a verdict for every row of a table."""

import argparse
import os
import signal
import sys
from collections.abc import Iterable
from pathlib import Path

from snifftest import model_folder
from snifftest.chunks import chunked
from snifftest.page import Page
from snifftest_cli.batch.articles import Fetching, add_fetching_options, link_to_fetch, weigh
from snifftest_cli.batch.columns import added_columns, flat_values, nested_values
from snifftest_cli.batch.progress import with_progress
from snifftest_cli.batch.scoring import Outcome, PageOrError, Scorer, load_classifier, usable_cores
from snifftest_cli.batch.summary import Summary
from snifftest_cli.options import (
    add_model_option,
    add_table_options,
    named_columns,
    whole_number,
)
from snifftest_cli.terminal import show
from snifftest_tables import ARTICLE_ROLES, Row, read_table
from snifftest_tables.write import Output, Rows, free_names

CHUNK_CHARACTERS = 1_000_000
# A smaller table is usually finished before another process has started.
HELPERS_FROM_BYTES = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("table", type=Path, help="CSV, TSV, JSON Lines, xlsx, Parquet or a list of URLs; gzip too")
    add("--out", type=Path, required=True, metavar="FILE", help=".csv, .tsv, .jsonl, .xlsx or .parquet")
    add("--evidence", action="store_true", help="add the signs and the passages behind each verdict")
    add("--workers", type=whole_number(1, 1024), metavar="N", help="processes (default: one a core)")
    add_model_option(parser)
    add_fetching_options(parser)
    add_table_options(parser, ARTICLE_ROLES)


def run(options: argparse.Namespace) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the unfinished file is removed.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Or each process starts an idle thread for each core.
    fields = model_folder.read_settings(Path(options.model or model_folder.SHIPPED))["fields"]
    needs = ("text" if "text" in fields else "title", "url")
    table = read_table(
        options.table,
        named=named_columns(options),
        needs=needs,
        sheet=options.sheet,
        encoding=options.encoding,
    )
    output = Output(options.out, [options.table])
    added = added_columns(nested=output.is_json, links="url" in table.columns, evidence=options.evidence)
    processes = options.workers or usable_cores()
    summary = Summary()

    def results(scored: Iterable[tuple[Row, PageOrError, Outcome]]) -> Rows:
        for row, article, outcome in scored:
            summary.count(outcome)
            values = nested_values(outcome)
            if isinstance(article, Page) and link_to_fetch(row):
                values["fetched_title"] = article.title
            yield row, values if output.is_json else flat_values(values)

    with (
        Scorer(options.model, options.evidence, processes) as scorer,
        Fetching(options, processes) as fetching,
    ):
        if options.table.stat().st_size > HELPERS_FROM_BYTES:
            scorer.start_helpers()
        load_classifier(options.model)
        chunks = chunked(with_progress(fetching.articles(table)), CHUNK_CHARACTERS, weigh)
        output.write(table, added, results(scorer.score(chunks)))

    show(f"Wrote {summary.total:,} row{'s' * (summary.total != 1)} to {options.out}\n{summary}", sys.stderr)
    for name, free in zip(added, free_names(added, table.header), strict=True):
        if free != name:
            print(f"The table has its own {name!r}, so ours is {free!r}.", file=sys.stderr)
    return 1 if summary.errors and not summary.verdicts else 0
