"""Options that several commands share."""

import argparse
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from snifftest.model_folder import SHIPPED


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"must be a whole number from {least} to {most}")
        return int(text)

    return parse


def host(text: str) -> str:
    if not re.fullmatch(r"[^/*,@\s]+", text):
        raise argparse.ArgumentTypeError("must be one host, such as news.example.org or 10.0.0.5:8080")
    return text


def model_path(text: str) -> Path:
    """A folder that is really called "shipped" is ./shipped."""
    return SHIPPED if text == "shipped" else Path(text)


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


def encoding(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError("must be an encoding, such as utf-8, cp1252 or mac-roman") from None
    return name


def add_encoding_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        type=encoding,
        metavar="NAME",
        help="of files that are not Unicode, such as mac-roman (default: Windows-1252, with a notice)",
    )


def add_table_options(parser: argparse.ArgumentParser, roles: Iterable[str]) -> None:
    add_encoding_option(parser)
    group = parser.add_argument_group("columns", "Needed only where the header does not make them clear.")
    for role in roles:
        group.add_argument(f"--{role}-column", metavar="NAME", help=f"the column with the {role}")
    group.add_argument("--sheet", metavar="NAME", help="the sheet of an Excel workbook")


def named_columns(options: argparse.Namespace) -> dict[str, str]:
    """The `named` argument of `read_table`."""
    return {
        option.removesuffix("_column"): name
        for option, name in vars(options).items()
        if option.endswith("_column") and name is not None
    }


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
    add_table_options(parser, ("title", "text", "label", "outlet"))


def add_report_option(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--out", type=_html_file, default=default, metavar="FILE", help="the report (default: %(default)s)"
    )


def _html_file(text: str) -> Path:
    path = Path(text)
    if path.suffix.lower() not in (".html", ".htm") or path.is_dir():
        raise argparse.ArgumentTypeError("must be a file that ends in .html")
    return path
