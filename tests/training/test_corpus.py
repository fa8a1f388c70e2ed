import gzip
import json
import zipfile
from collections import Counter

import pytest

from snifftest.errors import SniffTestError
from snifftest_training.corpus import Article, DataOptions, read_labelled
from tests.training.made_up import write_csv


def labels(tmp_path, column, values, **options):
    rows = [
        ("title", "text", column),
        *((f"Title {n}", f"Text {n}", value) for n, value in enumerate(values)),
    ]
    articles = read_labelled([write_csv(tmp_path / "data.csv", rows)], DataOptions(**options))
    return [article.label for article in articles]


@pytest.mark.parametrize(
    ("column", "fake", "real"),
    [
        ("fake", 1, 0),
        ("fake_news", "1.0", "0.0"),
        ("Is Fake", "TRUE", "FALSE"),
        ("fake", "yes", "no"),
        ("label", "Fake.", "ｒｅａｌ"),
        ("fake", "Fake", "True"),
        ("truth", 0, 1),
        ("output", "0,00", "1,00"),
        ("label", "FAKE", "REAL"),
        ("Label", " Fake News ", "true"),
        ("label", "False", "True"),
        ("class", "unreliable", "Reliable"),
    ],
)
def test_labels_as_datasets_spell_them(tmp_path, column, fake, real):
    assert labels(tmp_path, column, [fake, real]) == ["unreliable", "reliable"]


@pytest.mark.parametrize("values", [[1, 0], ["yes", "no"], ["fake", 1], [0]])
def test_a_bare_number_is_refused_with_the_option_that_settles_it(tmp_path, values):
    with pytest.raises(SniffTestError, match="--one-means fake or --one-means real"):
        labels(tmp_path, "label", values)


def test_one_means_settles_it(tmp_path):
    assert labels(tmp_path, "label", [1, 0], one_means="fake") == ["unreliable", "reliable"]
    assert labels(tmp_path, "label", [1, 0], one_means="real") == ["reliable", "unreliable"]


def test_one_means_overrules_a_name_only_in_a_chosen_column(tmp_path):
    assert labels(tmp_path, "output", [1], one_means="fake") == ["reliable"]
    assert labels(tmp_path, "output", [1], one_means="fake", columns={"label": "output"}) == ["unreliable"]


@pytest.mark.parametrize("value", ["half-true", "-1", "2", "0.5"])
def test_an_unknown_label_is_named_with_its_line(tmp_path, value):
    with pytest.raises(SniffTestError, match=f"data.csv: Line 3 has '{value}'"):
        labels(tmp_path, "fake", [1, value])


def test_rows_without_a_label_are_counted_out(tmp_path, capsys):
    assert labels(tmp_path, "label", ["fake", "", "satire"]) == ["unreliable", "satire"]
    assert "skipped 1 of 3" in capsys.readouterr().err


def test_a_file_for_each_class(tmp_path):
    fake = write_csv(tmp_path / "Fake (1).csv", [("title", "text", "subject"), ("A", "B", "News")])
    true = tmp_path / "True.csv.gz"
    true.write_bytes(gzip.compress(b"title,text,subject\nC,D,world\n"))
    assert read_labelled([fake, true]) == [
        Article("A", "B", "unreliable", subject="News"),
        Article("C", "D", "reliable", subject="world"),
    ]


def test_a_name_that_only_mentions_a_class_is_no_label(tmp_path):
    with pytest.raises(SniffTestError, match="--label-column"):
        read_labelled([write_csv(tmp_path / "fake_news.csv", [("title", "text"), ("A", "B")])])


def test_a_broken_row_stops_the_reading(tmp_path):
    path = tmp_path / "data.jsonl"
    path.write_text('{"text": "A", "label": "fake"}\n{"text": "B", "lab\n')
    with pytest.raises(SniffTestError, match="Line 2"):
        read_labelled([path])


def test_details_and_other_columns_are_kept(tmp_path):
    row = {"title": None, "text": "A", "label": "satire", "outlet": "a.example", "lean": None, "views": 3}
    (tmp_path / "data.jsonl").write_text(json.dumps(row))
    [article] = read_labelled([tmp_path / "data.jsonl"])
    assert (article, article.extra) == (Article("", "A", "satire", outlet="a.example"), {"views": "3"})


def test_reads_the_real_corpus(shared):
    articles = read_labelled([shared / "corpus" / "dev.jsonl.gz"])
    assert Counter(a.label for a in articles) == {"reliable": 1180, "unreliable": 548, "satire": 100}
    assert all(a.collection and a.basis for a in articles)


def test_text_under_an_unusual_header_is_not_left_out_in_silence(tmp_path):
    path = write_csv(tmp_path / "data.csv", [("headline", "news", "label"), ("Hi", "word " * 60, "fake")])
    with pytest.raises(SniffTestError, match=r"'news' holds long text.*--text-column"):
        read_labelled([path])
    assert read_labelled([path], DataOptions({"text": "news"}))[0].text.startswith("word")
    assert read_labelled([path], DataOptions(titles_alone=True)) == [Article("Hi", "", "unreliable")]


def test_links_in_the_outlet_column_stand_for_their_sites(tmp_path):
    outlets = {
        "https://www.bugle.co.uk/2024/a": "bugle.co.uk",
        "http://news.Bugle.co.uk/b?id=1": "bugle.co.uk",
        "https://web.archive.org/web/2020/https://bugle.co.uk/c": "bugle.co.uk",
        "ann.blogspot.com/d": "ann.blogspot.com",
        "AP/Reuters": "AP/Reuters",
        "St. Louis Bugle": "St. Louis Bugle",
    }
    path = write_csv(
        tmp_path / "data.csv", [("text", "label", "url"), *(("A", "fake", url) for url in outlets)]
    )
    articles = read_labelled([path], DataOptions({"outlet": "url"}))
    assert [article.outlet for article in articles] == list(outlets.values())


def test_a_zipped_file_of_one_class_in_a_named_encoding(tmp_path):
    with zipfile.ZipFile(tmp_path / "Fake.csv.zip", "w") as archive:
        archive.writestr("Fake.csv", "title,text\nCafé,Words\n".encode("mac-roman"))
    articles = read_labelled([tmp_path / "Fake.csv.zip"], DataOptions(encoding="mac-roman"))
    assert articles == [Article("Café", "Words", "unreliable")]
