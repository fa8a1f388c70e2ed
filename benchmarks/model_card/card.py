"""Writes the shipped model's card: python -m benchmarks.model_card.card SHARED RUN OUT."""

import sys
import zlib
from pathlib import Path

from jinja2 import StrictUndefined, Template

from benchmarks.model_card.saved_pages import page_figures
from snifftest import Classifier
from snifftest.model_folder import BROWSER_NETWORK, NOTICE, SETTINGS, VOCABULARY, read_json, read_settings
from snifftest_training.corpus import read_labelled
from snifftest_training.evaluation import markdown
from snifftest_training.evaluation.evaluate import evaluate

TEMPLATE = Path(__file__).with_name("model-card.md.jinja")


def zipped_megabytes(folder: Path) -> float:
    """Of the files that a browser loads."""
    names = SETTINGS, VOCABULARY, NOTICE, BROWSER_NETWORK, "group*.bin"
    files = (file for name in names for file in folder.glob(name))
    return sum(len(zlib.compress(file.read_bytes(), 9)) for file in files) / 1e6


def write_model_card(shared: Path, run: Path, out: Path) -> None:
    classifier = Classifier.load()
    if read_json(run / "run.json")["thresholds"] != classifier.thresholds:
        sys.exit(f"The shipped model was not exported from {run}.")
    dev, checked, kinds, signs = (
        evaluate(classifier, read_labelled([shared / "corpus" / f"{name}.jsonl.gz"]))
        for name in ("dev", "dev_checked", "dev_kinds", "dev_signs")
    )
    template = Template(TEMPLATE.read_text("utf-8"), undefined=StrictUndefined, keep_trailing_newline=True)
    card = template.render(
        md=markdown,
        percent="{:.1%}".format,
        settings=read_settings(classifier.folder),
        vocabulary=read_json(classifier.folder / VOCABULARY),
        megabytes=zipped_megabytes(classifier.folder),
        metrics=read_json(run / "metrics.json"),
        notice=(classifier.folder / NOTICE).read_text("utf-8"),
        dev=dev,
        checked=checked,
        kinds=kinds,
        signs=signs,
        pages=page_figures(classifier, shared / "pages"),
    )
    out.write_text(card, "utf-8")


if __name__ == "__main__":
    write_model_card(*map(Path, sys.argv[1:]))
