"""What people would use instead: scikit-learn's TF-IDF of words and pairs, with a linear model.

`python -m benchmarks.peers ARTICLES.jsonl RESULTS.jsonl` is its counterpart of `snifftest batch`.
"""

import gzip
import json
import pickle
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from benchmarks.harness import CACHE, SHARED
from snifftest.atomic import atomic

MODEL = CACHE / "tfidf-peer.pickle"
# Its speed depends on the size of its vocabulary, which this sample fills, and not on its accuracy.
EVERY_NTH_ROW = 6
FEATURES = 80_000
CHUNK_ROWS = 1_000


def document(article: Mapping[str, Any]) -> str:
    return f"{article.get('title') or ''}\n{article['text']}"


@cache
def load_peer() -> Any:
    """A fitted pipeline that takes a list of strings. It is trained once, and then read from the cache."""
    if not MODEL.exists():
        with atomic(MODEL) as stream:
            pickle.dump(fit_peer(), stream)
    return pickle.loads(MODEL.read_bytes())


def training_sample() -> list[dict[str, Any]]:
    with gzip.open(SHARED / "corpus" / "train.jsonl.gz") as lines:
        return [json.loads(line) for line in islice(lines, 0, None, EVERY_NTH_ROW)]


def fit_peer() -> Any:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    articles = training_sample()
    vectoriser = TfidfVectorizer(ngram_range=(1, 2), min_df=3, max_features=FEATURES, sublinear_tf=True)
    pipeline = make_pipeline(vectoriser, LogisticRegression(C=10, max_iter=200))
    pipeline.fit([document(article) for article in articles], [article["label"] for article in articles])
    # NumPy integers would make the peer slower to load than it needs to be.
    vectoriser.vocabulary_ = {term: int(index) for term, index in vectoriser.vocabulary_.items()}
    return pipeline


def classify_many(articles: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    peer = load_peer()
    labels = peer.classes_.tolist()
    return [
        {"verdict": labels[row.index(max(row))], "probabilities": dict(zip(labels, row, strict=True))}
        for row in peer.predict_proba([document(article) for article in articles]).tolist()
    ]


def batch(table: Path, out: Path) -> None:
    with table.open("rb") as lines, out.open("w", encoding="utf-8") as results:
        while articles := [json.loads(line) for line in islice(lines, CHUNK_ROWS)]:
            for article, result in zip(articles, classify_many(articles), strict=True):
                print(json.dumps(article | result), file=results)


if __name__ == "__main__":
    batch(*map(Path, sys.argv[1:]))
