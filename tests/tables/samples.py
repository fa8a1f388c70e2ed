"""Made-up articles, and the ways in which people save them."""

import csv
import io
import json
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq

FOLDER = Path(__file__).parent.parent / "articles"
ARTICLES = [
    dict(
        zip(
            ("title", "text"),
            (FOLDER / f"{name}.txt").read_text("utf-8").strip().split("\n\n", 1),
            strict=True,
        )
    )
    for name in ("reliable", "unreliable", "satire")
]


def as_csv(rows, separator=",", **settings):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **settings).writerows(rows)
    return text.getvalue()


def as_workbook(**sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(stream := io.BytesIO())
    return stream.getvalue()


def as_zip(files):
    with ZipFile(stream := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def as_json_lines(records):
    return "".join(f"{json.dumps(record, ensure_ascii=False)}\n" for record in records)


def as_parquet(records, schema=None):
    pq.write_table(pa.Table.from_pylist(records, schema), stream := io.BytesIO())
    return stream.getvalue()


def read_csv(path, separator=","):
    with path.open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.reader(lines, delimiter=separator))


def read_json_lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]
