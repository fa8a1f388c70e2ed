"""The fastest peer: fastText with word pairs, and otherwise its default settings."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import fasttext

from benchmarks.peers import document, training_sample


class FastTextPeer:
    """It is trained anew for each run, since that takes seconds and its file would take 900 MB."""

    def __init__(self) -> None:
        lines = (f"__label__{article['label']} {_line(article)}\n" for article in training_sample())
        with TemporaryDirectory() as scratch:
            Path(scratch, "train.txt").write_text("".join(lines), "utf-8")
            self._model = fasttext.train_supervised(f"{scratch}/train.txt", wordNgrams=2, epoch=1, verbose=0)

    def classify_many(self, articles: Sequence[Mapping[str, Any]]) -> Any:
        return self._model.predict([*map(_line, articles)], k=-1)


def _line(article: Mapping[str, Any]) -> str:
    return document(article).lower().replace("\n", " ")
