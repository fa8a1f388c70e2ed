import gzip
import json
import lzma

import pytest

from snifftest import SniffTestError
from snifftest_tables import files, read_table, workbook
from tests.tables.samples import as_csv, as_json_lines, as_parquet, as_workbook, as_zip

RECORDS = [
    {"title": "Café’s “big” day", "text": 'It opened, at last; "on time".\nA queue formed – a long one.'},
    {"title": "", "text": "No title\there"},
    {"title": "No text", "text": ""},
]
ROWS = [list(record.values()) for record in RECORDS]
GRID = [["title", "text"], *ROWS]
CSV = as_csv(GRID)
LINES = as_json_lines(RECORDS)
COLUMNS = {name: [record[name] for record in RECORDS] for name in GRID[0]}

SAME_TABLE = {
    "csv": CSV,
    "semicolons": as_csv(GRID, ";"),
    "tabs": as_csv(GRID, "\t"),
    "bars": as_csv(GRID, "|"),
    "old Mac line ends": CSV.replace("\r\n", "\r"),
    "byte-order mark": CSV.encode("utf-8-sig"),
    "UTF-16": as_csv(GRID, "\t").encode("utf-16"),
    "UTF-16 big-endian": f"\ufeff{CSV}".encode("utf-16-be"),
    "UTF-16 with no mark": CSV.encode("utf-16-le"),
    "Windows-1252": CSV.encode("cp1252"),
    "gzip": gzip.compress(CSV.encode()),
    "capitals and spaces": as_csv([[" TITLE", "Text "], *ROWS]),
    "headline and body": as_csv([["Headline", "Body"], *ROWS]),
    "content": as_csv([["Article Title", "content"], *ROWS]),
    "title above": f'Content\n"Saved on Monday\n\n{CSV}',
    "separator line": f"sep=;\n{as_csv(GRID, ';')}",
    "blank rows": as_csv([[], GRID[0], ["", ""], ROWS[0], [], *ROWS[1:], [" ", ""]]),
    "trailing separators": as_csv([[*row, ""] for row in GRID]),
    "index column": as_csv([[number or "", *row] for number, row in enumerate(GRID)]),
    "joined files": as_csv([*GRID[:2], GRID[0], *GRID[2:]]),
    "JSON Lines": LINES,
    "JSON Lines from PowerShell": LINES.replace("\n", "\r\n\r\n").encode("utf-16"),
    "JSON Lines with nulls": gzip.compress(LINES.replace('""', "null").encode()),
    "JSON Lines with NaN": LINES.replace(': ""', ": NaN"),
    "JSON array, an object a line": "[\n" + LINES.replace("\n", ",\n") + "]",
    "JSON array on one line": json.dumps(RECORDS),
    "JSON array, indented": json.dumps(RECORDS, indent=2),
    "JSON objects from jq": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "JSON columns": json.dumps(COLUMNS),
    "JSON from pandas": json.dumps({name: dict(enumerate(cells)) for name, cells in COLUMNS.items()}),
    "JSON from pandas, by index": json.dumps(dict(enumerate(RECORDS)), indent=1),
    "JSON from pandas, split": json.dumps({"columns": GRID[0], "index": [0, 1, 2], "data": ROWS}),
    "JSON from a web API": json.dumps({"url": "/v2", "response": {"total": 3, "results": RECORDS}}),
    "zip from a Mac": as_zip({"a/": "", "a/news.csv": CSV, "__MACOSX/a/._news.csv": "\0", "README": "Hi"}),
    "zipped xlsx": as_zip({"news.xlsx": as_workbook(News=GRID)}),
    "JSON from WordPress": json.dumps([{name: {"rendered": row[name]} for name in row} for row in RECORDS]),
    "Markdown fence": f"```csv\n{CSV}```\n",
    "JSON in a fence": f"```json\n// saved today\n{json.dumps(RECORDS, indent=1)}\n```",
    "xz": lzma.compress(LINES.encode()),
    "joined files with marks": as_csv(GRID[:2]).encode("utf-8-sig")
    + as_csv([GRID[0], *GRID[2:]]).encode("utf-8-sig"),
    "key and value above": f"Exported,2024-01-02\n{CSV}",
    "xlsx": as_workbook(News=GRID),
    "xlsx with a cover and a title": as_workbook(
        Cover=[["About"]], News=[["Export"], [], *[[None, *row] for row in GRID]]
    ),
    "Parquet": as_parquet(RECORDS),
}


def fields(path, **options):
    return [row.error.code if row.error else row.fields for row in read_table(path, **options)]


@pytest.mark.parametrize("form", SAME_TABLE)
def test_every_way_of_saving_reads_the_same(save, form):
    assert fields(save(SAME_TABLE[form])) == RECORDS


def test_an_assumed_encoding_is_named_and_can_be_set(save, capsys):
    path = save("text\rJosé “Muñoz”\r".encode("mac-roman"))
    assert fields(path, encoding="mac-roman") == [{"text": "José “Muñoz”"}]
    assert not capsys.readouterr().err
    fields(path)
    assert "read as Windows-1252" in (notice := capsys.readouterr().err) and "--encoding" in notice


@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize("gap", [0, 40_000])
@pytest.mark.parametrize("bad_first", [False, True])
def test_a_stray_byte_in_utf_8_is_named_by_its_line(save, ending, gap, bad_first):
    lines = ["José".encode(), *[b"words"] * gap, b"Ren\xe9"][:: -1 if bad_first else 1]
    with pytest.raises(
        SniffTestError, match=f"Line {2 if bad_first else gap + 3} is not valid UTF-8"
    ) as caught:
        fields(save(ending.join([b"text", *lines, b""])))
    assert caught.value.code == "bad_encoding"


@pytest.mark.parametrize("header", [["id", "type", "slot", "body"], ["", "type", "", "body", "note"]])
@pytest.mark.parametrize("saver", [as_csv, lambda rows: as_workbook(News=rows)])
def test_a_row_that_names_more_roles_than_the_header_is_still_a_row(save, header, saver):
    rows = [header, ["1", "video", "side", "a"], ["2", "article", "headline", "link"]]
    assert fields(save(saver(rows))) == [{"text": "a"}, {"text": "link"}]


def test_rows_above_the_header_are_counted(save, capsys):
    fields(save(f"Export\nMonday\n\n{CSV}"))
    assert "header is line 4. Left out 2 rows above it" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (
            "<p>It <b>op</b>ened\nlate.</p><p>Q&amp;A<br>next</p><style>p{}</style>",
            "It opened late.\nQ&A\nnext",
        ),
        ('One <a href="/x">link</a>.\n\nTwo.', "One link.\nTwo."),
        ("&lt;p&gt;It&amp;#8217;s late.&lt;/p&gt;", "It’s late."),
        ("<div>" * 3_000 + '<i style="display: none">Not</i>Deep</div></html>Late', "Deep\nLate"),
        ("<style>p{}</style><article>Its story</article>", "Its story"),
        ("It&#8217;s &quot;late&quot;.", 'It’s "late".'),
        *[(prose, prose) for prose in ("If a<b and c>d, R&D; <jo@a.example>  <inaudible>", "?a=1&copy=2")],
    ],
    ids=lambda text: text[:20],
)
def test_html_in_a_cell_gives_its_text(save, cell, text):
    assert fields(save(as_json_lines([{"text": cell}]))) == [{"text": text}]


def test_one_json_article_is_one_row(save):
    article = {"title": "a", "text": ["b", "c"], "related": [{"url": "https://a.example/"}]}
    assert fields(save(json.dumps(article, indent=1))) == [{"title": "a", "text": "b\n\nc"}]


def test_json_array_may_be_longer_than_any_line(save, monkeypatch):
    monkeypatch.setattr(files, "MAX_LINE_CHARACTERS", 50)
    assert fields(save(json.dumps(RECORDS * 20))) == RECORDS * 20


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_first_accent_may_come_late(save, encoding):
    path = save(("text\n" + "plain words\n" * 30_000 + "café – “so”\n").encode(encoding))
    assert fields(path)[-1] == {"text": "café – “so”"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shift", range(4))
def test_very_long_cell_of_wide_characters(save, encoding, shift):
    text = "x" * shift + "So 😀😀 it’s " * 30_000
    assert fields(save(f"text\n{text}\n".encode(encoding))) == [{"text": text}]


def test_one_column_may_have_unquoted_commas(save):
    text = "A single weekend in the hills above the town is said to restore the mind, body, and soul"
    assert fields(save(f"Text\n{text}\n")) == [{"text": text}]


def test_unquoted_tsv_keeps_its_quotation_marks(save):
    path = save('title\ttext\n"No" vote\tHe said "no".\nNext\t"Never closed\nLast\tFine\n')
    assert [row["text"] for row in fields(path)] == ['He said "no".', '"Never closed', "Fine"]


def test_spaces_after_commas(save):
    assert fields(save('title, text\nA, "b, c"\n')) == [{"title": "A", "text": "b, c"}]


def test_broken_csv_row_costs_only_itself(save):
    rows = list(read_table(save('title,text\nA,"never closed\nB,"fine, really"\nC,one,too many\nD\n')))
    assert [row.error and str(row.error) for row in rows] == [
        "Line 2 has a quotation mark that is not closed or not doubled.",
        None,
        "Line 4 has 3 cells under a header of 2.",
        None,
    ]
    assert [row.cells["text"] for row in rows] == ['"never closed', "fine, really", "one,too many", None]


def test_json_lines_may_differ_or_break(save):
    lines = [
        '{"Text": "a"}',
        '{"body": ["b", "c"]}',
        '{"text": ',
        "[1]",
        '{"text": {"en": "d"}}',
        "[" * 100_000,
    ]
    assert fields(save("\n".join(lines))) == [{"text": "a"}, {"text": "b\n\nc"}, *["bad_row"] * 4]


def test_list_of_links(save):
    path = save("# to read\nhttps://a.example/x?ids=1,2\n\nwww.b.example/y\n")
    assert fields(path) == [{"url": "https://a.example/x?ids=1,2"}, {"url": "www.b.example/y"}]


def test_options_name_the_columns(save):
    path = save("title,body,content,Main Part\nt,b,c,m\n")
    assert fields(path, named={"text": "content"}) == [{"title": "t", "text": "c"}]
    assert fields(path, named={"text": "main_part"}) == [{"title": "t", "text": "m"}]
    assert fields(path, named={"text": "title"}) == [{"text": "t"}]


def test_option_names_the_sheet(save):
    path = save(as_workbook(May=[["text"], ["a"]], June=[["text"], ["b_x000D_\nc"]]))
    assert fields(path, sheet="June") == [{"text": "b\r\nc"}]


REFUSED = {
    "two texts": (
        "body,content\na,b\n",
        {},
        "ambiguous_column",
        "'body' or 'content'. Choose with --text-column",
    ),
    "same name twice": ("text,text\na,b\n", {}, "ambiguous_column", "'text' or 'text_2'"),
    "no text": ("id,words\n1,b\n", {}, "missing_column", "Found 'id', 'words'"),
    "misspelt option": (CSV, {"named": {"title": "head"}}, "missing_column", "No column is named 'head'"),
    "two sheets": (as_workbook(A=GRID, B=GRID), {}, "ambiguous_sheet", "--sheet"),
    "misspelt sheet": (as_workbook(A=GRID), {"sheet": "B"}, "missing_sheet", "Found ['A']"),
    "every quote unpaired": ("title,text\n" + 'a","b\n' * 50_000, {}, "bad_table", "do not pair up"),
    "empty": ("\n\n", {}, "bad_table", "empty"),
    "data that reads like a header": (
        "id,type,name\n1,article,a\n2,article,b\n",
        {},
        "missing_column",
        "'type'",
    ),
    "cut in a cell": ('id,text\n1,"a"\n2,"b\nmore, and\nmore, still', {}, "bad_table", "from line 3"),
    "stray quote in a long cell": ('id,text\n1,"a "b" c\n\nd"\n2,"e"\n', {}, "bad_table", "from line 2"),
    "cut JSON array": ('[\n{"text": "a"},\n{"text": "b"}', {}, "bad_table", "cut short at line 3"),
    "broken JSON array": ('[\n{"text": "a"},\n{"text": b},\n{}\n]', {}, "bad_table", "at line 3"),
    "uneven JSON columns": ('{"title": ["a", "b"], "text": ["a", "b", "c"]}', {}, "bad_table", "one length"),
    "two tables in a zip": (as_zip({"a.csv": CSV, "b.csv": CSV}), {}, "bad_table", "'a.csv', 'b.csv'"),
    "cut zip": (SAME_TABLE["zip from a Mac"][:-20], {}, "bad_table", "cut short"),
    "damaged xz": (SAME_TABLE["xz"][:40] + bytes(99), {}, "bad_table", "damaged"),
    "binary": (b"SQLite format 3\0\x10\0\1", {}, "bad_table", "binary"),
    "old Excel": (b"\xd0\xcf\x11\xe0rest", {}, "bad_table", ".xls"),
    "cut gzip": (SAME_TABLE["gzip"][:-20], {}, "bad_table", "cut short"),
    "cut xlsx": (SAME_TABLE["xlsx"][:-200], {}, "bad_table", "cut short"),
    "cut Parquet": (SAME_TABLE["Parquet"][:-20], {}, "bad_table", "Parquet"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refusal_names_the_file_and_the_cause(save, case):
    content, options, code, cause = REFUSED[case]
    with pytest.raises(SniffTestError) as caught:
        fields(path := save(content), **options)
    assert caught.value.code == code
    assert str(path) in str(caught.value) and cause in str(caught.value)


def test_size_limits(save, monkeypatch):
    monkeypatch.setattr(files, "MAX_LINE_CHARACTERS", 1_000)
    monkeypatch.setattr(workbook, "MAX_SHARED_TEXT_BYTES", 1_000)
    for content in ("text\n" + "x" * 1_001, SAME_TABLE["xlsx"]):
        with pytest.raises(SniffTestError) as caught:
            fields(save(content))
        assert caught.value.code == "too_large"
