import gzip
import sys

import pytest

from snifftest.errors import SniffTestError
from snifftest_training.published.resources import read_stop_words, read_vectors


def test_glove_of_any_size_with_zeros_for_unknown_words(tmp_path):
    path = tmp_path / "vectors.txt.gz"
    path.write_bytes(gzip.compress("\ufeffat 1 2\r\ncafé 3 -4e0 \r\nat home 5 6\r\n\r\n".encode()))
    assert read_vectors(str(path), ["café", "absent", "at"]).tolist() == [[3, -4], [0, 0], [1, 2]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a 1 2\nb 3", "equally many numbers"),
        (b"a one two", "equally many numbers"),
        (b"a nan 1", "equally many numbers"),
        (b"z 1 2", "none of the training words"),
        (b"PK\3\4\xff\xfe", "not UTF-8"),
    ],
)
def test_a_bad_vectors_file_is_explained(tmp_path, content, message):
    (tmp_path / "vectors.txt").write_bytes(content)
    with pytest.raises(SniffTestError, match=message):
        read_vectors(str(tmp_path / "vectors.txt"), ["a", "b"])


def test_spacy_gives_each_word_its_own_vector():
    pytest.importorskip("en_core_web_sm")
    vectors = read_vectors("spacy", ["cat", "dont", "cat"])
    assert vectors.shape == (3, 96)
    assert vectors[0] == pytest.approx(vectors[2], abs=1e-4)
    assert vectors[0] != pytest.approx(vectors[1], abs=1e-4)


def test_missing_spacy_names_the_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(SniffTestError, match="python -m spacy download en_core_web_sm"):
        read_vectors("spacy", ["cat"])


@pytest.fixture
def no_stop_words(monkeypatch, tmp_path):
    from nltk.corpus import LazyCorpusLoader, WordListCorpusReader

    monkeypatch.setattr("nltk.data.path", [str(tmp_path)])
    monkeypatch.setattr("nltk.corpus.stopwords", LazyCorpusLoader("stopwords", WordListCorpusReader, ".*"))


def test_missing_stop_words_are_fetched(no_stop_words, monkeypatch, tmp_path):
    def download(name, **_):
        (tmp_path / "corpora" / name).mkdir(parents=True)
        (tmp_path / "corpora" / name / "english").write_text("the\nand\n")

    monkeypatch.setattr("nltk.download", download)
    assert read_stop_words("nltk") == ["the", "and"]


def test_stop_words_that_cannot_be_fetched_name_the_command(no_stop_words, monkeypatch):
    def download(*_, **__):
        raise ValueError("Error loading stopwords")

    monkeypatch.setattr("nltk.download", download)
    with pytest.raises(SniffTestError, match=r"python -m nltk\.downloader stopwords"):
        read_stop_words("nltk")
