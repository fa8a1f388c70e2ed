"""What the shipped model makes of some articles. `python -m tests.classifier.reference_scores` stores it."""

import json
from pathlib import Path

from snifftest import Classifier
from tests.sample_articles import LABELS, sample

FILE = Path(__file__).with_suffix(".json")


def articles():
    """The samples, and a calm text that takes on more and more of a heated one, to cross both thresholds."""
    calm, heated = (sample(label)["text"].split() for label in ("reliable", "unreliable"))
    mixes = [
        calm[len(calm) * tenths // 10 :] + heated[: len(heated) * tenths // 10] for tenths in range(1, 10)
    ]
    return [*map(sample, LABELS), *({"title": "", "text": " ".join(words)} for words in mixes)]


def summary(result):
    signs = " ".join(f"{sign['sign']}:{sign['start']}" for sign in result["signs"])
    return {"model": result["model"], "verdict": result["verdict"], "signs": signs, **result["probabilities"]}


if __name__ == "__main__":
    results = Classifier.load().classify_many(articles(), evidence=True)
    FILE.write_text("[\n" + ",\n".join(json.dumps(summary(result)) for result in results) + "\n]\n")
