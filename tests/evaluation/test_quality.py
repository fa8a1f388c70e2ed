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
    assert figures["false_alarms"] <= 0.025
    assert dev["without_titles"]["false_alarms"] <= 0.026
    assert figures["caught"] >= 0.51
    assert figures["wrongly_cleared"] <= 0.075
    assert figures["no_verdict"] <= 0.34
    assert figures["satire_named"] >= 0.4
    assert figures["calibration_error"] <= 0.03
    assert sum(dev["unscored"].values()) <= 0.002 * sum(dev["rows"].values())


def test_no_shortcuts(dev):
    for name, effect in dev["edits"].items():
        assert effect["touched"] > 1000, name
        assert effect["flipped"] <= 0.001, name
        most = 0.005 if name in EXACT_EDITS else 0.075 if "wire" in name else 0.05
        assert effect["changed"] <= most, name


def test_capitals_and_missing_punctuation_do_not_weaken_the_verdict(dev):
    assert min(figures["caught"] for figures in dev["forms"].values()) >= dev["figures"]["caught"] - 0.01


def test_calm_filler_clears_few(dev):
    assert max(effect["cleared"] for effect in dev["filler"]) <= 0.07


def yardstick(shared, tmp_path, what, *options):
    articles, results = str(shared / "corpus" / f"dev_{what}.jsonl.gz"), str(tmp_path / "results.jsonl")
    assert main(["batch", articles, "--out", results, *options]) == 0
    printed = subprocess.check_output(
        [sys.executable, shared / "score.py", what, articles, results], text=True
    )
    return {
        name: json.loads(figures) for name, figures in (line.split(" ", 1) for line in printed.splitlines())
    }


def test_kinds_of_text(shared, tmp_path):
    flagged = {kind: figures["flagged"] for kind, figures in yardstick(shared, tmp_path, "kinds").items()}
    for kind, most in {"factcheck": 0.02, "reference": 0.02, "everyday": 0.026, "near_pitch": 0.08}.items():
        assert flagged[kind] <= most, kind
    for kind, least in {"pitch": 0.9, "propaganda": 0.68, "machine": 0.6}.items():
        assert flagged[kind] >= least, kind


def test_signs(shared, tmp_path):
    signs = yardstick(shared, tmp_path, "signs", "--evidence")
    assert min(figures.get("precision", 1) for figures in signs.values()) >= 0.6
    assert signs["warning_signs"]["recall"] >= 0.265
    assert signs["sourced"]["precision"] >= 0.8
    assert signs["sourced"]["recall"] >= 0.77


def test_evidence_matters(dev):
    assert dev["evidence_ratio"] >= 3


def test_saved_pages(shared):
    figures = page_figures(Classifier.load(), shared / "pages")
    assert figures["credible_flagged"] <= 0.02
    assert figures["credible_cleared"] >= 0.7
    assert figures["foreign_silent"] >= 0.98


def test_the_browsers_files_are_small():
    assert zipped_megabytes(SHIPPED) <= 3


def test_the_card_is_of_the_shipped_model():
    version = json.loads((SHIPPED / "settings.json").read_bytes())["version"]
    assert f"`{version}`" in (ROOT / "docs" / "model-card.md").read_text("utf-8")
