import gzip
import html
import io
import json
import subprocess
import sys
from datetime import date, datetime
from decimal import Decimal
from hashlib import sha512

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from snifftest import Classifier
from snifftest.articles import MAX_CHARACTERS
from snifftest_tables import read_table
from snifftest_tables.write import Output
from tests.tables.samples import (
    ARTICLES,
    as_csv,
    as_json_lines,
    as_parquet,
    as_workbook,
    read_csv,
    read_json_lines,
)

TEXT = ARTICLES[0]["text"]
OURS = "verdict reason p_reliable p_unreliable p_satire error advice ground declared caveats".split()


@pytest.fixture(scope="module")
def expected():
    return Classifier.load().classify_many(ARTICLES, evidence=True)


def test_json_rows_get_the_librarys_results(batch, expected):
    rows = read_json_lines(batch(as_json_lines(ARTICLES), "out.jsonl", "--evidence"))
    assert rows == [article | result for article, result in zip(ARTICLES, expected, strict=True)]
    assert not {"evidence", "signs"} & read_json_lines(batch(as_json_lines(ARTICLES), "out.jsonl"))[0].keys()


@pytest.mark.parametrize("out", ["out.csv", "out.tsv", "out.csv.gz", "OUT.XLSX", "new/out.parquet"])
def test_tables_get_flat_columns(batch, expected, out):
    table = read_table(batch(as_json_lines(ARTICLES), out))
    assert table.header == ["title", "text", *OURS]
    for row, article, result in zip(table, ARTICLES, expected, strict=True):
        assert row.fields == article
        assert (row.cells["verdict"], row.cells["advice"]) == (result["verdict"], result["advice"])
        assert float(row.cells["p_satire"]) == pytest.approx(result["probabilities"]["satire"])


def test_users_columns_stay_even_when_named_like_ours(batch, capsys):
    theirs = [["", "Verdict", "note", "note", "text"], ["007", "pants on fire", " a ", "-1.50", TEXT]]
    header, row = read_csv(batch(as_csv(theirs, ";").encode("utf-16"), "out.csv"))
    assert header == [*theirs[0], "snifftest_verdict", *OURS[1:]]
    assert row[:6] == [*theirs[1], Classifier.load().classify(TEXT)["verdict"]]
    assert "ours is 'snifftest_verdict'" in capsys.readouterr().err


def test_json_lines_are_kept_to_the_letter(batch):
    line = f'{{"id": 123456789012345678901, "price": 1.10, "model": "theirs", "text": {json.dumps(TEXT)}'
    out = batch(f"{line}}}\n{{}}\n", "out.jsonl")
    first, second = read_json_lines(out)
    assert out.read_text("utf-8").startswith(line)
    assert first["snifftest_model"] == second["snifftest_model"] == Classifier.load().version


def test_keys_that_first_appear_late_are_kept(batch):
    table = as_json_lines([{"text": "a"}] * 200 + [{"text": "b", "verdict": "theirs"}])
    assert read_json_lines(batch(table, "out.jsonl"))[-1]["verdict"] == "theirs"
    header, *_, last = read_csv(batch(table, "out.csv"))
    assert (header[:3], last[:3]) == (["text", "verdict", "snifftest_verdict"], ["b", "theirs", "unscored"])


def test_parquet_keeps_its_types(batch):
    schema = pa.schema(
        {"id": pa.int8(), "price": pa.decimal128(5, 2), "tags": pa.list_(pa.string()), "text": pa.string()}
    )
    records = [{"id": 1, "price": Decimal("1.10"), "tags": ["a"], "text": TEXT}]
    written = pq.read_table(batch(as_parquet(records, schema), "out.parquet")).select(schema.names)
    assert (written.schema.types, written.to_pylist()) == (schema.types, records)


def test_typed_cells_cross_formats(batch):
    cells = [TEXT, 3, datetime(2024, 1, 2, 3, 4), "an unlabelled note"]
    source = as_workbook(News=[["text", "n", "when"], cells])
    assert list(pq.read_table(batch(source, "out.parquet")).to_pylist()[0].values())[:4] == cells
    assert [cell.value for cell in openpyxl.load_workbook(batch(source, "out.xlsx")).active[2][:4]] == cells
    [row] = read_json_lines(
        batch(as_parquet([{"text": "a", "day": date(2024, 1, 2), "x": float("nan")}]), "out.jsonl")
    )
    assert (row["day"], row["x"]) == ("2024-01-02", None)


def test_long_ids_stay_exact_beside_gaps_and_fractions(batch):
    table = '{"id": 1234567890123456789, "mixed": 1234567890123456789, "text": ""}\n{"id": NaN, "mixed": 0.5}'
    assert pq.read_table(batch(table, "out.parquet")).select(["id", "mixed"]).to_pydict() == {
        "id": [1234567890123456789, None],
        "mixed": ["1234567890123456789", "0.5"],
    }


def test_parquet_times_that_python_cannot_hold(batch):
    exact = pa.array([1_700_000_000_123_456_789, 0], pa.timestamp("ns"))
    far = pa.array([300_000_000_000_000, None], pa.timestamp("ms"))
    source = pa.table(
        {
            "exact": exact,
            "far": far,
            "nested": pa.StructArray.from_arrays([exact], ["at"]),
            "text": ["a", None],
        }
    )
    pq.write_table(source, stream := io.BytesIO())
    assert pq.read_table(batch(stream.getvalue(), "out.parquet")).select(source.column_names) == source
    first, second = read_json_lines(batch(stream.getvalue(), "out.jsonl"))
    assert first["exact"] == first["nested"]["at"] == "2023-11-14 22:13:20.123456789"
    assert (first["far"], second["exact"]) == ("11476-08-15 05:20:00.000", "1970-01-01T00:00:00")


def test_workbook_keeps_its_links_and_unsaved_formulas(batch):
    workbook = openpyxl.Workbook()
    for row in (["id", "Link", "sum", "text"], [7, "Read it", "=1+1", "Short."]):
        workbook.active.append(row)
    links = ["https://a.example/7", "https://b.example/story", None, None]
    workbook.active["A2"].hyperlink, workbook.active["B2"].hyperlink = links[:2]
    workbook.save(stream := io.BytesIO())
    out = batch(stream.getvalue(), "out.xlsx")
    cells = openpyxl.load_workbook(out).active[2][:4]
    assert [cell.value for cell in cells] == [7, "Read it", "=1+1", "Short."]
    assert [cell.hyperlink and cell.hyperlink.target for cell in cells] == links
    assert [row.fields["url"] for row in read_table(out)] == [links[1]]


def test_dates_that_excel_lacks_become_text(batch):
    source = as_parquet([{"day": day, "text": ""} for day in (date(1865, 4, 15), date(1965, 4, 15))])
    column = openpyxl.load_workbook(batch(source, "out.xlsx")).active["A"]
    assert [cell.value for cell in column[1:]] == ["1865-04-15", datetime(1965, 4, 15)]


def test_html_in_a_cell_gets_the_result_of_its_text(batch, expected):
    marked_up = [
        {
            "title": html.escape(article["title"]),
            "text": '<div class="entry"><script>track("SHOCKING!!!")</script>'
            + "".join(f"<p>{html.escape(line)}</p>" for line in article["text"].split("\n\n")),
        }
        for article in ARTICLES
    ]
    rows = read_json_lines(batch(as_json_lines(marked_up), "out.jsonl"))
    assert [row["text"] for row in rows] == [article["text"] for article in marked_up]
    for row, result in zip(rows, expected, strict=True):
        assert row["probabilities"] == pytest.approx(result["probabilities"], abs=1e-4)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size to set")
@pytest.mark.parametrize(
    ("out", "rows"), [("out.xlsx", 1), ("out.xlsx", 300), ("out.parquet", 300), ("out.csv.gz", 300)]
)
def test_full_disk_gets_a_message_and_leaves_the_old_output(save, tmp_path, out, rows):
    table = save(as_json_lines({"text": sha512(bytes(row)).hexdigest()} for row in range(rows)))
    limit = "import resource as r, runpy; r.setrlimit(r.RLIMIT_FSIZE, (4000, 4000))"
    command = [sys.executable, "-Bc", f"{limit}; runpy.run_module('snifftest_cli', run_name='__main__')"]
    run = subprocess.run(
        [*command, "batch", table, "--out", save("precious", out)], capture_output=True, text=True
    )
    assert run.returncode == 1 and "Traceback" not in run.stderr
    assert f"{out} could not be written" in run.stderr
    assert {path.name for path in tmp_path.iterdir()} == {"table", out}
    assert (tmp_path / out).read_text() == "precious"


def test_workbook_is_put_together_in_no_file_that_a_kill_would_leave(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    listings = ({"files": len(list(tmp_path.glob("openpyxl*")))} for _ in range(2))
    Output(tmp_path / "out.xlsx", []).write_records({"files": int}, listings)
    assert list(openpyxl.load_workbook(tmp_path / "out.xlsx").active.values) == [("files",), (0,), (0,)]


def test_formulas_stay_text(batch):
    cells = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "-5", "+1.5e3", "a;=1", "bell\a _x0041_"]
    table = as_json_lines({"=header": cell, "text": "a"} for cell in cells)
    out = batch(table, "out.csv")
    assert [row[0] for row in read_csv(out)] == ["'=header", *(f"'{cell}" for cell in cells[:5]), *cells[5:]]
    assert '"a;=1"' in out.read_text("utf-8")
    column = openpyxl.load_workbook(batch(table, "out.xlsx")).active["A"]
    assert {cell.data_type for cell in column} == {"s"}
    assert [cell.value for cell in column[1:]] == [*cells[:-1], "bell_x0007_ _x005F_x0041_"]


@pytest.mark.parametrize("out", ["out.jsonl", "out.csv", "out.xlsx", "out.parquet"])
def test_half_an_emoji_stops_nothing(batch, out):
    [row] = read_table(batch('{"text": "cut off \\ud83d"}', out))
    assert row.cells["reason"] == "too_short"


def test_bad_rows_get_an_error_in_their_place(batch, capsys):
    table = as_json_lines([ARTICLES[0], {"text": "x" * (MAX_CHARACTERS + 1)}, {"text": ""}]) + '{"text": "cut'
    rows = read_json_lines(batch(table, "out.jsonl"))
    assert [row.get("error", {}).get("code") for row in rows] == [None, "too_large", None, "bad_row"]
    assert [row["verdict"] for row in rows[1:]] == [None, "unscored", None]
    summary = " ".join(capsys.readouterr().err.split())
    assert "Wrote 4 rows" in summary and "unscored 1 too_short 1 errors 2 too_large 1, bad_row 1" in summary


def test_header_alone_gives_a_header(batch):
    assert read_csv(batch("text\n", "out.csv")) == [["text", *OURS]]


def test_input_is_never_overwritten(batch, save, tmp_path, capsys):
    (tmp_path / "alias.csv").hardlink_to(save(""))
    assert batch("text\na\n", "alias.csv", status=1).read_text() == "text\na\n"
    assert "is the input" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("table", "out", "cause"),
    [
        (gzip.compress(as_json_lines(ARTICLES * 100).encode())[:-30], "out.csv", "cut short"),
        (as_json_lines([{"text": "long " * 7_000}]), "out.xlsx", "32,767 characters"),
        ("title,words\na,b\n", "out.csv", "--text-column"),
        ("text\na\n", "out.doc", "must end in"),
    ],
    ids=["damaged input", "cell too long for Excel", "no text", "unknown format"],
)
def test_failure_leaves_the_old_output(batch, save, tmp_path, capsys, table, out, cause):
    save("precious", out)
    assert batch(table, out, status=1).read_text() == "precious"
    assert {path.name for path in tmp_path.iterdir()} == {"table", out}
    assert cause in capsys.readouterr().err


def test_plain_table_loads_no_heavy_library(save, tmp_path):
    command = [
        "-X",
        "importtime",
        "-m",
        "snifftest_cli",
        "batch",
        save("text\na\n"),
        "--out",
        tmp_path / "out.csv",
    ]
    log = subprocess.run([sys.executable, *command], capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"tensorflow", "pandas", "pyarrow", "openpyxl", "requests", "trafilatura"}
