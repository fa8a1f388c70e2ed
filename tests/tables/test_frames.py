"""Data frames handed to the library."""

import pandas as pd
import pyarrow as pa
import pytest

from snifftest import Classifier, SniffTestError
from tests.tables.samples import ARTICLES

RECORDS = [*ARTICLES, {"title": None, "text": ARTICLES[0]["text"]}, {"title": "No text", "text": None}]
FRAME = pd.DataFrame(RECORDS, index=[9, 9, 7, 6, 5])
FORMS = {
    "pandas": FRAME.assign(id=1),
    "with NA": FRAME.astype("string"),
    "its rows, with NA": [dict(row) for _, row in FRAME.astype("string").iterrows()],
    "capitals": FRAME.rename(columns=str.title),
    "Arrow": pa.Table.from_pylist(RECORDS),
}


@pytest.fixture(scope="module")
def classifier():
    return Classifier.load()


@pytest.mark.parametrize("form", FORMS)
def test_a_frame_gives_a_result_for_each_row(classifier, form):
    assert classifier.classify_many(FORMS[form]) == classifier.classify_many(RECORDS)


@pytest.mark.parametrize("columns", [["title", "body"], ["text", "text"], [0, 1]])
def test_a_frame_needs_one_text_column(classifier, columns):
    with pytest.raises(SniffTestError, match="needs one 'text' column"):
        classifier.classify_many(FRAME.set_axis(columns, axis=1))
