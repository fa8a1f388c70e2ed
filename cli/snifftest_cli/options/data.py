"""The options of every command that reads labelled articles."""

import argparse

from snifftest_cli.options.columns import add_column_options
from snifftest_cli.options.common import add_allow_host_option


def add_data_options(parser: argparse.ArgumentParser, *, required: bool = True) -> None:
    parser.add_argument(
        "--data",
        action="append",
        required=required,
        metavar="FILE",
        help="a table of labelled articles, by path or URL; repeat it for each file",
    )
    parser.add_argument(
        "--one-means", choices=("fake", "real"), help="what 1 means in a label column whose name does not say"
    )
    add_allow_host_option(parser)
    add_column_options(parser, ("title", "text", "label", "outlet"))
