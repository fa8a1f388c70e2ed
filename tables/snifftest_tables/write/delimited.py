"""CSV and TSV output that is safe to open in a spreadsheet."""

import re
from codecs import BOM_UTF8
from functools import partial
from itertools import chain
from typing import IO

from snifftest_tables.cells import as_text, as_utf8
from snifftest_tables.table import Table
from snifftest_tables.write import Added, Rows
from snifftest_tables.write.grid import lay_out

# What a spreadsheet would run. A signed number is only a number.
FORMULA = re.compile(r"(?![-+][\d.,]*([eE][-+]?\d+)?%?\Z)\s*[-+=@]")
# Any of these may be the separator of the program that opens the file.
NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')


def as_cell(value: object) -> str:
    """The csv module can quote only for one separator, and takes ten times as long over an article."""
    text = as_text(value)
    if FORMULA.match(text):
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if NEEDS_QUOTES.search(text) else text


def write_delimited(separator: str, stream: IO[bytes], source: Table, added: Added, rows: Rows) -> None:
    stream.write(BOM_UTF8)  # Without it, Excel garbles every accent and curly quote.
    header, records = lay_out(source, added, rows)
    for cells in chain([header], (cells for _, cells in records)):
        stream.write(as_utf8(f"{separator.join(map(as_cell, cells))}\r\n"))


write_csv = partial(write_delimited, ",")
write_tsv = partial(write_delimited, "\t")
