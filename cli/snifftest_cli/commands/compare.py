"""snifftest compare: training runs and models side by side."""

import argparse
import json
import sys

from snifftest import SniffTestError
from snifftest_cli.extras import needs
from snifftest_cli.labelled_data import data_name, read_data
from snifftest_cli.options import add_data_options, add_report_option, model_path
from snifftest_cli.terminal import show
from snifftest_training.evaluation.markdown import table
from snifftest_training.quiet import import_tensorflow


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folders",
        nargs="+",
        type=model_path,
        metavar="FOLDER",
        help="a training run, a model folder, or `shipped`",
    )
    add_data_options(parser, required=False)
    add_report_option(parser, "compare.html")
    parser.add_argument("--json", action="store_true", help="print each one's figures as one line of JSON")


def run(options: argparse.Namespace) -> int:
    with needs("train"):
        from snifftest_training.reports.comparison import Comparison, Model, read_folders, score
        from snifftest_training.reports.page import write_page
        from snifftest_training.run_folder import Run

    runs, models = read_folders(options.folders)
    entrants: list[Run | Model] = [*runs, *models]
    others = []
    if options.data:
        articles = read_data(
            options.data, options, titles_alone=all("text" not in e.fields for e in entrants)
        )
        if runs:
            with needs("train"):
                import_tensorflow()
        for each in entrants:
            print(f"Scoring {len(articles):,} rows with {each.name}.", file=sys.stderr)
            others.append(score(each, articles))
    elif not runs:
        raise SniffTestError("bad_option", "Model folders have no test rows. Give a table with --data.")
    comparison = Comparison(runs, models, others, data_name(options.data or []))
    sections = comparison.sections()
    write_page(options.out, "comparison.html", sections=sections)

    if options.json:
        print(*map(json.dumps, comparison.figures), sep="\n")
    else:
        for section in sections:
            show(f"{section.heading}\n\n{table(section.rows)}\n")
    remarks = (remark for section in sections for remark in section.remarks)
    print(*remarks, f"See {options.out}", sep="\n", file=sys.stderr)
    return 0
