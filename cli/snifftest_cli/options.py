"""Options that several commands share."""

import argparse


def add_model_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", metavar="FOLDER", help="an exported model, in place of the shipped one")


def add_allow_host_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="HOST",
        help="fetch from this HOST or HOST:PORT even if its address is private; may be repeated",
    )
