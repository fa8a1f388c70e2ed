"""snifftest evaluate: a model's figures on a labelled table."""

import argparse
import json
import sys
from pathlib import Path

from snifftest import Classifier
from snifftest_cli.labelled_data import read_data
from snifftest_cli.options import add_data_options, add_model_option
from snifftest_cli.terminal import show
from snifftest_tables.write import Output
from snifftest_training.evaluation.evaluate import evaluate
from snifftest_training.evaluation.markdown import as_markdown
from snifftest_training.evaluation.worst import LISTED, write_for_correcting


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_options(parser)
    add_model_option(parser)
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument(
        "--worst", type=Path, metavar="FILE", help="write the misjudged rows to this table, for correcting"
    )


def run(options: argparse.Namespace) -> int:
    output = options.worst and Output(options.worst, options.data)
    classifier = Classifier.load(options.model)
    articles = read_data(options.data, options, titles_alone="text" not in classifier.fields)
    evaluation = evaluate(classifier, articles)
    worst = evaluation["worst"]
    show(json.dumps(evaluation | {"worst": worst[:LISTED]}) if options.json else as_markdown(evaluation))
    if output:
        write_for_correcting(worst, output)
        print(f"Wrote {len(worst):,} misjudged rows to {options.worst}, worst first.", file=sys.stderr)
    elif worst:
        print(f"--worst FILE writes the {len(worst):,} misjudged rows out for correcting.", file=sys.stderr)
    return 0
