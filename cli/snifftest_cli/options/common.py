"""The options that choose a model, and that let a private host through the address guard."""

import argparse

from snifftest_cli.options.values import host


def add_model_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", metavar="FOLDER", help="an exported model, in place of the shipped one")


def add_allow_host_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        type=host,
        metavar="HOST",
        help="fetch from this HOST or HOST:PORT even if its address is private; may be repeated",
    )
