"""snifftest evaluate: a model's figures on a labelled table."""

import argparse
import json

from snifftest import Classifier
from snifftest_cli.labelled_data import read_data
from snifftest_cli.options import add_data_options, add_model_option
from snifftest_training.evaluation.evaluate import evaluate
from snifftest_training.evaluation.markdown import as_markdown


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_options(parser)
    add_model_option(parser)
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")


def run(options: argparse.Namespace) -> int:
    classifier = Classifier.load(options.model)
    articles = read_data(options.data, options, titles_alone="text" not in classifier.fields)
    evaluation = evaluate(classifier, articles)
    print(json.dumps(evaluation) if options.json else as_markdown(evaluation))
    return 0
