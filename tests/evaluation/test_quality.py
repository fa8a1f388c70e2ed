"""Holds the shipped model to the figures in its card."""

import json
import subprocess
import sys

import pytest

from benchmarks.model_card.card import zipped_megabytes
from benchmarks.model_card.saved_pages import page_figures
from snifftest import Classifier
from snifftest.model_folder import SHIPPED
from snifftest_cli.main import main
from snifftest_training.corpus import read_labelled
from snifftest_training.evaluation.evaluate import evaluate
from tests.browser_twin import ROOT

EXACT_EDITS = ("outlet name after the title", "Title Case", "years and dates", "counterparts", "typography")


@pytest.fixture(scope="module")
def dev(shared):
    return evaluate(Classifier.load(), read_labelled([shared / "corpus" / "dev.jsonl.gz"]))


def test_the_yardsticks_score_from_batch(shared, tmp_path):
    files = []
    for name in ("dev", "dev_checked"):
        files += [str(shared / "corpus" / f"{name}.jsonl.gz"), str(tmp_path / f"{name}.jsonl")]
        assert main(["batch", files[-2], "--out", files[-1]]) == 0
    printed = subprocess.check_output([sys.executable, shared / "score.py", "verdicts", *files], text=True)
    assert float(printed.split()[-1]) >= 0.87


def test_verdicts(dev):
    figures = dev["figures"]
    assert figures["false_alarms"] <= 0.016
    assert dev["without_titles"]["false_alarms"] <= 0.022
    assert figures["caught"] >= 0.51
    assert figures["wrongly_cleared"] <= 0.07
    assert figures["no_verdict"] <= 0.34
    assert figures["satire_named"] >= 0.4
    assert figures["calibration_error"] <= 0.04
    assert sum(dev["unscored"].values()) <= 0.002 * sum(dev["rows"].values())


def test_no_shortcuts(dev):
    for name, effect in dev["edits"].items():
        assert effect["touched"] > 1000, name
        assert effect["flipped"] <= 0.001, name
        assert effect["changed"] <= (0.005 if name in EXACT_EDITS else 0.1 if "wire" in name else 0.05), name


def test_evidence_matters(dev):
    assert dev["evidence_ratio"] >= 3


def test_saved_pages(shared):
    figures = page_figures(Classifier.load(), shared / "pages")
    assert figures["credible_flagged"] <= 0.02
    assert figures["credible_cleared"] >= 0.72
    assert figures["foreign_silent"] >= 0.98


def test_the_browsers_files_are_small():
    assert zipped_megabytes(SHIPPED) <= 1


def test_the_card_is_of_the_shipped_model():
    version = json.loads((SHIPPED / "settings.json").read_bytes())["version"]
    assert f"`{version}`" in (ROOT / "docs" / "model-card.md").read_text("utf-8")
