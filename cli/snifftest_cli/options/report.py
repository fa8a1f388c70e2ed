"""The option that says where a report goes."""

import argparse
from pathlib import Path


def add_report_option(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--out", type=_html_file, default=default, metavar="FILE", help="the report (default: %(default)s)"
    )


def _html_file(text: str) -> Path:
    path = Path(text)
    if path.suffix.lower() not in (".html", ".htm") or path.is_dir():
        raise argparse.ArgumentTypeError("must be a file that ends in .html")
    return path
