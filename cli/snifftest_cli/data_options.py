"""The options of every command that reads labelled articles, and the reading."""

import argparse
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from snifftest.errors import SniffTestError
from snifftest_cli.column_options import add_column_options, named_columns
from snifftest_cli.options import add_allow_host_option
from snifftest_training.corpus import Article, DataOptions, read_labelled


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


def read_data(sources: Iterable[str | Path], options: argparse.Namespace) -> list[Article]:
    reading = DataOptions(named_columns(options), options.sheet, options.one_means)
    articles = []
    for source in map(str, sources):
        if source.lower().startswith(("http://", "https://")):
            articles += _read_url(source, reading, options.allow_host)
        else:
            articles += read_labelled([source], reading)
    return articles


def _read_url(url: str, reading: DataOptions, allowed_hosts: list[str]) -> list[Article]:
    from snifftest_server.fetch import download

    # The name may be the label, as in Fake.csv. The query may hold a password, so messages leave it out.
    last_part = unquote(re.split("[?#]", url)[0].rpartition("/")[2])
    name = re.sub(r"[^\w.() -]", "_", last_part)[-60:].strip(". ") or "data"
    print(f"Downloading {name}.", file=sys.stderr)
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        try:
            download(url, path, allowed_hosts)
            return read_labelled([path], reading)
        except SniffTestError as error:
            raise SniffTestError(error.code, error.message.replace(str(path), name)) from None
