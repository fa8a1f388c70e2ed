"""snifftest compare: training runs side by side."""

import argparse
import json
import sys
from pathlib import Path

from snifftest_cli.extras import needs
from snifftest_cli.labelled_data import data_name, read_data
from snifftest_cli.options import add_data_options, add_report_option
from snifftest_training.evaluation.markdown import table
from snifftest_training.quiet import import_tensorflow


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "runs", nargs="+", type=Path, metavar="RUN", help="a folder written by `snifftest train`"
    )
    add_data_options(parser, required=False)
    add_report_option(parser, "compare.html")
    parser.add_argument("--json", action="store_true", help="print each run's figures as one line of JSON")


def run(options: argparse.Namespace) -> int:
    with needs("train"):
        from snifftest_training.reports.comparison import Comparison, read_runs

    runs = read_runs(options.runs)
    others = []
    if options.data:
        articles = read_data(
            options.data, options, titles_alone=all("text" not in each.fields for each in runs)
        )
        with needs("train"):
            import_tensorflow()
            from snifftest_training.reports.rescore import rescore

        for each in runs:
            print(f"Scoring {len(articles):,} rows with {each.name}.", file=sys.stderr)
            others.append(rescore(each, articles))
    comparison = Comparison(runs, others, data_name(options.data or []))
    comparison.write_report(options.out)

    if options.json:
        print(*map(json.dumps, comparison.figures), sep="\n")
    else:
        for heading, rows in comparison.tables().items():
            print(heading, table(rows), sep="\n\n", end="\n\n")
    print(*comparison.warnings, f"See {options.out}", sep="\n", file=sys.stderr)
    return 0
