"""What `explore` and `compare` share: where the report goes, and what to call the data in it."""

import argparse
import re
from collections.abc import Iterable
from pathlib import Path, PurePath


def add_report_option(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--out", type=_html_file, default=default, metavar="FILE", help="the report (default: %(default)s)"
    )


def data_name(sources: Iterable[str]) -> str:
    """Reports get passed around, so they hold no folders, and no URL's query."""
    return ", ".join(PurePath(re.sub(r"^(https?://[^?#]*).*", r"\1", source)).name for source in sources)


def _html_file(text: str) -> Path:
    path = Path(text)
    if path.suffix.lower() not in (".html", ".htm") or path.is_dir():
        raise argparse.ArgumentTypeError("must be a file that ends in .html")
    return path
