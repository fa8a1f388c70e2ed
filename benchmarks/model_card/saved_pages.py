"""Measures a model on saved web pages, from HTML to verdict."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

from snifftest import Classifier, SniffTestError
from snifftest_server.extract import extract
from snifftest_training.evaluation.figures import FLAGGED


def page_figures(classifier: Classifier, pages: Path) -> dict[str, float]:
    """`pages` holds a folder for each set, with its pages and a truth.json."""
    credible, foreign = [], []
    for path, truth in _articles(pages):
        if truth["language"] == "en" and truth["outlet_label"] == "reliable":
            credible.append(_verdict(classifier, path))
        elif truth["language"] != "en" and path.parent.name == "fundus":
            foreign.append(_verdict(classifier, path))
    return {
        "credible_pages": len(credible),
        "credible_flagged": fmean(verdict in FLAGGED for verdict in credible),
        "credible_cleared": fmean(verdict == "reliable" for verdict in credible),
        "foreign_pages": len(foreign),
        "foreign_silent": fmean(verdict == "not_english" for verdict in foreign),
    }


def _articles(pages: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    for listing in sorted(pages.glob("*/truth.json")):
        for name, truth in json.loads(listing.read_bytes()).items():
            if truth["kind"] == "article":
                yield listing.with_name(f"{name}.html.gz"), truth


def _verdict(classifier: Classifier, path: Path) -> str:
    """The verdict, or the reason why there is none."""
    try:
        result = extract(gzip.decompress(path.read_bytes())).classify(classifier, evidence=False)
    except SniffTestError as error:
        return error.code
    return result["reason"] or result["verdict"]
