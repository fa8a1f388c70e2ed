"""Opens any input as a table, and several as one."""

import argparse
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count
from pathlib import Path

from snifftest.errors import SniffTestError
from snifftest_cli.batch.articles import Fetching
from snifftest_cli.inputs.feeds import SITEMAP_BYTES, Listed, sitemaps_in
from snifftest_cli.inputs.kinds import HTML_NAME, START_BYTES, URL, Saved, kind_of
from snifftest_cli.inputs.pages import Pages, pages_in
from snifftest_cli.options import named_columns
from snifftest_server import limits
from snifftest_tables import Roles, Row, Table, read_table
from snifftest_tables.files import TABLE_NAME, open_bytes
from snifftest_tables.table import blaming

MOST_SITEMAPS = 10_000
MOST_INDEX_LEVELS = 3

Downloads = dict[str, Saved | SniffTestError]


class Inputs:
    """What it downloads lasts as long as `fetching` does. `needs` and `roles` are those of `read_table`."""

    def __init__(
        self,
        options: argparse.Namespace,
        fetching: Fetching,
        needs: Sequence[str],
        roles: Roles,
    ) -> None:
        self._options, self._fetching = options, fetching
        self._numbers = count()
        self._read_table = partial(
            read_table,
            roles=roles,
            named=named_columns(options),
            needs=needs,
            sheet=options.sheet,
            encoding=options.encoding,
        )

    def open(self, sources: Sequence[str]) -> Table:
        """Each is checked before any row is read. A URL that is out of reach costs a row, as a link does."""
        tables = []
        for source in dict.fromkeys(sources):
            file = self._download(source, limits.DOWNLOAD_BYTES) if URL.match(source) else Saved(Path(source))
            table = self._open(source, file) if isinstance(file, Saved) else Listed({source: file})
            table.name = source
            tables.append(table)
        return Joined(tables) if len(tables) > 1 else tables[0]

    def _open(self, name: str, file: Saved) -> Table:
        with blaming(name):
            if file.path.is_dir():
                return pages_in(file.path, self._options.encoding)
            kind = "table"
            if file.path.is_file() and not TABLE_NAME.search(file.path.name):
                with open_bytes(file.path) as stream:
                    kind = kind_of(stream.read(START_BYTES))
            if kind == "warc":
                from snifftest_cli.inputs.warc import Warc  # Its libraries are slow to load.

                return Warc(file.path)
            if kind in ("feed", "sitemap"):
                return Listed(self._follow({name: file}, {name, file.url}))
            if kind == "pages" or HTML_NAME.search(file.path.name):
                return Pages({name: file}, self._options.encoding)
        return self._read_table(file.path, name=name)

    def _follow(self, files: Downloads, seen: set[str], levels: int = MOST_INDEX_LEVELS) -> Downloads:
        """Puts each index's sitemaps in its place."""
        found: Downloads = {}
        for name, file in files.items():
            try:
                named = sitemaps_in(file) if isinstance(file, Saved) else []
            except SniffTestError as error:
                file, named = error, []
            if not named:
                found[name] = file
                continue
            fresh = [url for url in dict.fromkeys(named) if url not in seen]
            seen.update(fresh)
            if len(seen) > MOST_SITEMAPS or not levels:
                limit = f"over {MOST_SITEMAPS:,} sitemaps" if levels else f"over {MOST_INDEX_LEVELS} levels"
                raise SniffTestError("too_large", f"The index has {limit}. Name the sitemaps that you want.")
            found |= self._follow(
                {url: self._download(url, SITEMAP_BYTES) for url in fresh}, seen, levels - 1
            )
        return found

    def _download(self, url: str, largest: int) -> Saved | SniffTestError:
        """To disk, since a table is read more than once, and as politely as any link."""
        path = self._fetching.downloads / str(next(self._numbers))
        try:
            origin = self._fetching.links.crawler.download(url.strip(), path, largest=largest)
        except SniffTestError as error:
            return error
        return Saved(path, origin.url, origin.charset)


class Joined(Table):
    """One after another, under all their columns."""

    def __init__(self, tables: list[Table]) -> None:
        self.tables = tables
        self.header = list(dict.fromkeys(label for table in tables for label in table.header))
        self.columns = {role: name for table in tables for role, name in table.columns.items()}

    def labels(self) -> dict[str, str]:
        return {name: label for table in self.tables for name, label in table.labels().items()}

    def __iter__(self) -> Iterator[Row]:
        return self.rows()  # Each table takes its own blame.

    def rows(self) -> Iterator[Row]:
        return (row._replace(input=table.name) for table in self.tables for row in table)
