"""Tells whether a news article reads like reliable reporting, unreliable content or satire."""

from functools import cache

from snifftest.classifier import Classifier
from snifftest.errors import SniffTestError
from snifftest.result import Result

__all__ = ["Classifier", "Result", "SniffTestError", "classify"]
__version__ = "0.3.0"

_shipped_classifier = cache(Classifier.load)


def classify(text: str, title: str = "", url: str | None = None) -> Result:
    """Gives advice, from the outlet at `url` and from the writing. Safe to call from many threads."""
    return _shipped_classifier().classify(text, title, url)
