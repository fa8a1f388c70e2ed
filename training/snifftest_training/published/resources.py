"""Reads what some recipes need from outside: stop words and pretrained word vectors."""

import gzip
import socket
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from snifftest.errors import SniffTestError

DOWNLOAD_SECONDS = 20
SPACY_MODEL = "en_core_web_sm"
GLOVE_NEEDED = (
    "This recipe needs GloVe vectors. Get them with "
    "`curl -LO https://nlp.stanford.edu/data/glove.6B.zip && python -m zipfile -e glove.6B.zip .` "
    "and pass --vectors glove.6B.300d.txt"
)


def read_stop_words(source: str) -> list[str]:
    """`source` is "nltk", "none" or a file of words."""
    if source == "none":
        return []
    if source != "nltk":
        return "".join(_lines(Path(source))).lower().replace("’", "'").split()
    import nltk
    from nltk.corpus import stopwords

    with suppress(LookupError):
        return list(stopwords.words("english"))
    print("Downloading NLTK's stop words.", file=sys.stderr)
    with suppress(OSError, ValueError), _giving_up_after(DOWNLOAD_SECONDS):
        nltk.download("stopwords", quiet=True, raise_on_error=True)
    try:
        return list(stopwords.words("english"))
    except LookupError:
        raise SniffTestError(
            "missing_resource",
            "This recipe needs NLTK's stop words, which could not be downloaded. "
            "Install them with `python -m nltk.downloader stopwords`, or pass --stop-words FILE.",
        ) from None


@contextmanager
def _giving_up_after(seconds: float) -> Iterator[None]:
    """NLTK sets no time limit of its own."""
    before = socket.getdefaulttimeout()
    socket.setdefaulttimeout(seconds)
    try:
        yield
    finally:
        socket.setdefaulttimeout(before)


def read_vectors(source: str, words: Sequence[str]) -> NDArray[np.float32]:
    """One row a word, from "spacy" or a file in GloVe's format. A word that the file lacks gets zeros."""
    return _spacy_vectors(words) if source == "spacy" else _glove_vectors(Path(source), words)


def _spacy_vectors(words: Sequence[str]) -> NDArray[np.float32]:
    try:
        import spacy

        pipeline = spacy.load(SPACY_MODEL, enable="tok2vec")
    except (ImportError, OSError):
        raise SniffTestError(
            "missing_resource",
            "--vectors spacy needs spaCy and its model. Install them with "
            f"`pip install spacy && python -m spacy download {SPACY_MODEL}`.",
        ) from None
    # The small model has no static vectors: this is its tok2vec output for the word alone.
    return np.array([document.vector for document in pipeline.pipe(words)], np.float32)


def _glove_vectors(path: Path, words: Sequence[str]) -> NDArray[np.float32]:
    rows = {word: row for row, word in enumerate(words)}
    found: dict[int, str] = {}
    for line in _lines(path):
        word, _, numbers = line.partition(" ")
        if word in rows:
            found.setdefault(rows[word], numbers)  # Later matches are phrases that start with the word.
    try:
        known = np.asarray_chkfinite([numbers.split() for numbers in found.values()], np.float32)
    except ValueError:
        raise SniffTestError(
            "bad_resource", f"{path} is not in GloVe's format: a word and equally many numbers on each line."
        ) from None
    if not known.size:
        raise SniffTestError("bad_resource", f"{path} has a vector for none of the training words.")
    vectors = np.zeros((len(words), known.shape[1]), np.float32)
    vectors[list(found)] = known
    return vectors


def _lines(path: Path) -> Iterator[str]:
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as lines:
            yield from lines
    except (UnicodeError, EOFError, zlib.error, gzip.BadGzipFile):
        raise SniffTestError("bad_resource", f"{path} is not UTF-8 text, plain or gzipped.") from None
