"""Reads the labelled articles that --data and --test name, by path or by URL."""

import argparse
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from snifftest_cli.inputs.kinds import URL
from snifftest_cli.options import named_columns
from snifftest_training.corpus import Article, DataOptions, read_file


def read_data(
    sources: Iterable[str | Path], options: argparse.Namespace, *, titles_alone: bool = False
) -> list[Article]:
    reading = DataOptions(
        named_columns(options), options.sheet, options.one_means, titles_alone, options.encoding
    )
    articles = []
    for source in map(str, sources):
        if URL.match(source):
            articles += _read_url(source, reading, options.allow_host)
        else:
            articles += read_file(Path(source), reading)
    return articles


def _read_url(url: str, reading: DataOptions, allowed_hosts: list[str]) -> list[Article]:
    from snifftest_server.fetch import download

    name = _url_name(url)  # It may be the label, as in Fake.csv.
    print(f"Downloading {name}.", file=sys.stderr)
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        download(url, path, allowed_hosts)
        return read_file(path, reading, name)


def data_name(sources: Iterable[str]) -> str:
    """Reports get passed around, so they hold no folders, and no URL's query."""
    return ", ".join(_url_name(source) if URL.match(source) else Path(source).name for source in sources)


def _url_name(url: str) -> str:
    """Safe as a file's name. The query may hold a password, so it is left out."""
    last_part = unquote(re.split("[?#]", url)[0].rpartition("/")[2])
    return re.sub(r"[^\w.() -]", "_", last_part)[-60:].strip(". ") or "data"
