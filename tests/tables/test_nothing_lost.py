"""Every row comes out once, with its values, or the run stops with a message that names the line."""

import json
import re
from datetime import datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from snifftest import SniffTestError
from snifftest_tables import read_table
from snifftest_tables.cells import as_text
from snifftest_tables.write import Output
from tests.tables.samples import as_csv, as_json_lines, as_parquet, as_workbook, as_zip

HEADER = ["id", "kind", "text"]
# Words that a header might have, and marks that mean something in one format or another.
WORDS = [
    "article",
    "headline",
    "url",
    "text",
    "words",
    "é😀",
    "’",
    "#",
    "'",
    '"',
    ",",
    ";",
    "|",
    " ",
    "=1",
    "[{",
]
ANY_TEXT = st.lists(st.sampled_from([*WORDS, "\t", "\n", "\r\n", "\r"]), max_size=6).map("".join)
NUMBERS = st.floats(allow_infinity=False).filter(lambda number: str(number) != "-0.0")
JSON_VALUES = st.one_of(st.none(), st.booleans(), st.integers(-(2**70), 2**70), NUMBERS, st.text(), ANY_TEXT)
COLUMN_TYPES = [
    NUMBERS,
    st.integers(-(2**62), 2**62),
    st.datetimes(datetime(1850, 1, 1), datetime(1950, 1, 1)),
]


def seeded(examples):
    checks = [HealthCheck.function_scoped_fixture, HealthCheck.too_slow]
    return settings(max_examples=examples, suppress_health_check=checks)


def tables(cells):
    rows = st.lists(st.tuples(cells, cells), min_size=1, max_size=5)
    return rows.map(lambda rows: [[str(number), *row] for number, row in enumerate(rows)])


def records(rows):
    return [dict(zip(HEADER, row, strict=True)) for row in rows]


def cells_of(path):
    return [[as_text(cell) for cell in row.cells.values()] for row in read_table(path)]


SAVERS = {
    "csv": lambda rows: as_csv([HEADER, *rows]),
    "semicolons": lambda rows: as_csv([HEADER, *rows], ";"),
    "bars": lambda rows: as_csv([HEADER, *rows], "|"),
    "tsv in UTF-16": lambda rows: as_csv([HEADER, *rows], "\t").encode("utf-16"),
    "zip": lambda rows: as_zip({"a.csv": as_csv([HEADER, *rows])}),
    "JSON Lines": lambda rows: as_json_lines(records(rows)),
    "JSON array": lambda rows: json.dumps(records(rows), indent=1),
    "JSON columns": lambda rows: json.dumps(dict(zip(HEADER, zip(*rows, strict=True), strict=True))),
    "xlsx": lambda rows: as_workbook(News=[HEADER, *rows]),
    "Parquet": lambda rows: as_parquet(records(rows)),
}


@pytest.mark.parametrize("form", SAVERS)
@seeded(30)
@given(rows=tables(ANY_TEXT))
def test_every_format_gives_its_rows_back(save, form, rows):
    assert cells_of(save(SAVERS[form](rows))) == rows


@seeded(200)
@given(rows=tables(st.sampled_from(["Plain", '"It is over', 'a hoax."', '"No" vote', 'He said "no".'])))
def test_unquoted_tsv_merges_no_rows(save, rows):
    assert cells_of(save("".join("\t".join(row) + "\n" for row in [HEADER, *rows]))) == rows


def test_quoted_cell_whose_lines_would_do_as_rows_stays_whole(save):
    rows = [["0", "one,\ntwo,three", ""]]
    assert cells_of(save(as_csv([HEADER, *rows]))) == rows


def test_unquoted_csv_merges_no_rows(save):
    rows = [["1", "A", '"It is over'], ["2", "B", "Plain"], ["3", "C", 'a hoax."']]
    assert cells_of(save("".join(",".join(row) + "\n" for row in [HEADER, *rows]))) == rows


@pytest.mark.parametrize("form", ["csv", "tsv in UTF-16", "JSON array"])
@seeded(60)
@given(
    rows=tables(st.sampled_from(["Plain", "One, two,\nthree, four, five\nsix", 'A "b"\n\nc'])), data=st.data()
)
def test_a_cut_file_has_no_phantom_rows(save, form, rows, data):
    whole = SAVERS[form](rows)
    cut = whole[: -data.draw(st.integers(1, len(whole) - 30)) if len(whole) > 30 else None]
    try:
        found = cells_of(save(cut))
    except SniffTestError as error:
        assert re.search(r"[Ll]ine \d", str(error))
    else:
        assert found[:-1] == rows[: max(0, len(found) - 1)]
        assert [row[0] for row in found] == [row[0] for row in rows[: len(found)]]


@pytest.mark.parametrize("out", ["out.csv", "out.tsv", "out.jsonl", "out.xlsx", "out.parquet"])
@seeded(30)
@given(data=st.data())
def test_every_output_keeps_every_value(save, tmp_path, out, data):
    if data.draw(st.booleans()):
        values = data.draw(st.lists(JSON_VALUES, min_size=1, max_size=4))
        saver = as_json_lines
    else:
        values = data.draw(st.lists(data.draw(st.sampled_from(COLUMN_TYPES)), min_size=1, max_size=4))
        saver = as_parquet
    source = read_table(save(saver([{"value": value, "text": "a"} for value in values])))
    Output(tmp_path / out, []).write(source, {"place": int}, ((row, {"place": row.number}) for row in source))
    written = cells_of(tmp_path / out)
    assert [row[1:] for row in written] == [["a", str(place)] for place in range(1, len(values) + 1)]
    for (cell, *_), value in zip(written, values, strict=True):
        assert cell == as_text(value) or (out.endswith("sv") and cell == f"'{as_text(value)}")
