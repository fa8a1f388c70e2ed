"""One JSON object a line. Each line may have keys of its own."""

import json
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from snifftest.errors import SniffTestError
from snifftest_tables.columns import ColumnFinder
from snifftest_tables.files import TextFile
from snifftest_tables.table import Row, Table, bad_row, make_row

HEADER_FROM_ROWS = 100


class JsonLines(Table):
    def __init__(self, file: TextFile, finder: ColumnFinder) -> None:
        self.path, self.file = file.path, file
        self.find_columns = lru_cache(maxsize=256)(finder.find)
        shapes = [tuple(row.cells) for row in islice(self.rows(), HEADER_FROM_ROWS) if row.json]
        if not shapes:
            raise SniffTestError(
                "bad_table", "It is not JSON Lines: each line must be one whole JSON object."
            )
        self.header = list(dict.fromkeys(key for keys in shapes for key in keys))
        self.columns = {role: name for keys in shapes for role, name in self.find_columns(keys).items()}

    def labels(self) -> dict[str, str]:
        return {key: key for row in self for key in row.cells}

    def rows(self) -> Iterator[Row]:
        for number, line in enumerate(self.file, 1):
            # Files that were joined end to end keep their byte-order marks.
            line = line.lstrip("\ufeff").strip().removesuffix(",")
            if line not in ("", "[", "]") and not line.startswith(("#", "//", "```")):
                yield self.parse(number, line)

    def parse(self, number: int, line: str) -> Row:
        try:
            cells = json.loads(line)
        except (ValueError, RecursionError):
            cells = None
        if not isinstance(cells, dict):
            return bad_row(number, {"unread_line": line}, "is not a JSON object")
        try:
            return make_row(number, cells, self.find_columns(tuple(cells)), line)
        except SniffTestError as error:
            return Row(number, cells, {}, error, line)
