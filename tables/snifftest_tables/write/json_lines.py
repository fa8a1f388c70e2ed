"""JSON Lines output."""

import json
from typing import IO, Any

from snifftest_tables.cells import as_text
from snifftest_tables.table import Table
from snifftest_tables.write import Added, Rows, free_names

encode = json.JSONEncoder(default=as_text, allow_nan=False, separators=(",", ":")).encode


def write_json_lines(stream: IO[bytes], source: Table, added: Added, rows: Rows) -> None:
    usual_names = dict(zip(added, free_names(added, source.header), strict=True))
    for row, values in rows:
        names = usual_names
        if not row.cells.keys().isdisjoint(names.values()):
            names = dict(zip(added, free_names(added, [*source.header, *row.cells]), strict=True))
        # The user's own line is kept to the letter, which is also the fastest way.
        theirs = row.json or encode_cells(row.cells)
        ours = encode({names[name]: value for name, value in values.items() if name in names})
        stream.write(f"{theirs[:-1]}{',' if row.cells else ''}{ours[1:]}\n".encode())


def encode_cells(cells: dict[str, Any]) -> str:
    try:
        return encode(cells)
    except ValueError:  # JSON has no NaN or infinity.
        loose = json.dumps(cells, default=as_text)
        return encode(json.loads(loose, parse_constant=lambda word: None if word == "NaN" else word))
