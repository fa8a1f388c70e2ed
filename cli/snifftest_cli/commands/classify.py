"""snifftest classify: a verdict on each source, in words or as JSON."""

import argparse
import shutil
import textwrap
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from snifftest import Classifier, Result, data
from snifftest.page import Page
from snifftest.result import LABELS
from snifftest_cli.options import add_model_option
from snifftest_cli.source_report import add_source_arguments, report_on_sources

# The popup's own words.
WORDING = data.load("wording")
WIDEST = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source_arguments(parser)
    add_model_option(parser)


def run(options: argparse.Namespace) -> int:
    with ThreadPoolExecutor(1) as background:
        loading = background.submit(Classifier.load, options.model)  # While the first page is being read.
        return report_on_sources(options, lambda page: _classify(page, loading.result()), _describe)


def _classify(page: Page, classifier: Classifier) -> Result:
    if "text" not in classifier.fields and not page.title and "\n" not in page.text:
        page = replace(page, title=page.text, text="")  # To a model of titles, a lone line is one.
    return page.classify(classifier)


def _describe(page: Page, result: Result) -> str:
    blocks = [_wrap(page.title)] if page.title else []
    verdict = WORDING["verdicts"][result["verdict"]]
    if not (probabilities := result["probabilities"]):
        reason = result["reason"]
        blocks.append(f"{verdict}. {WORDING['reasons'][reason]}.\n{_wrap(WORDING['nextSteps'][reason])}")
        return "\n\n".join(blocks)
    shares = ", ".join(f"{name} {_percent(probabilities[name])}" for name in LABELS if probabilities[name])
    blocks.append(f"{verdict} ({shares})\n{_wrap(WORDING['advice'][result['verdict']])}")
    for side, is_away in (("away", True), ("toward", False)):
        if quotes := [item["text"] for item in result["evidence"] if (item["weight"] > 0) == is_away]:
            blocks.append("\n".join([f"{WORDING['evidence'][side]}:", *(_wrap(q, "  - ") for q in quotes)]))
    return "\n\n".join([*blocks, _wrap(WORDING["limit"])])


def _percent(share: float) -> str:
    """As in the popup: the model is not certain of anything."""
    return "<1%" if share < 0.005 else ">99%" if share >= 0.995 else f"{share:.0%}"


def _wrap(text: str, bullet: str = "") -> str:
    width = min(shutil.get_terminal_size().columns, WIDEST)
    return textwrap.fill(text, width, initial_indent=bullet, subsequent_indent=" " * len(bullet))
