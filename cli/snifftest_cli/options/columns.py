"""The options that name a table's columns, for every command that reads one."""

import argparse
from collections.abc import Iterable


def add_column_options(parser: argparse.ArgumentParser, roles: Iterable[str]) -> None:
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
