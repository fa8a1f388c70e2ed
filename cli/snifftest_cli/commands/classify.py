"""snifftest classify: advice on each source, in words or as JSON."""

import argparse
import shutil
import textwrap
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from snifftest import Classifier, Result
from snifftest.errors import SniffTestError
from snifftest.page import Page
from snifftest.result import Outlet
from snifftest_cli.findings import WORDING, Sentence, groups, lead, outlet_lead, why_unscored, writing_key
from snifftest_cli.options import add_model_option
from snifftest_cli.source_report import add_source_arguments, report_on_sources
from snifftest_server.page_error import outlet_advice

WIDEST = 100
MOST_SENTENCES = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source_arguments(parser)
    add_model_option(parser)


def run(options: argparse.Namespace) -> int:
    with ThreadPoolExecutor(1) as background:
        loading = background.submit(Classifier.load, options.model)  # While the first page is being read.
        return report_on_sources(
            options, lambda page: _classify(page, loading.result()), describe, _outlet_alone
        )


def _classify(page: Page, classifier: Classifier) -> Result:
    if "text" not in classifier.fields and not page.title and "\n" not in page.text:
        page = replace(page, title=page.text, text="")  # To a model of titles, a lone line is one.
    return page.classify(classifier)


def _outlet_alone(error: SniffTestError) -> tuple[dict[str, Any], str]:
    known = outlet_advice(getattr(error, "url", None))
    if not known["advice"]:
        return {}, ""
    title, message = outlet_lead(known["advice"], known["outlet"])
    return known, "\n".join([_wrap(f"{title}. {message}"), *_outlet(known["outlet"])])


def describe(page: Page, result: Result) -> str:
    """The advice, and under it the three readings that it is drawn from."""
    title, message = lead(result)
    caveats = [WORDING["caveats"][caveat] for caveat in result["caveats"]]
    declared = " ".join(WORDING["declared"][label] for label in result["declared"])
    blocks = [
        [_wrap(page.title)] if page.title else [],
        [_wrap(line) for line in (f"{title}.", message, *caveats)],
        _outlet(result["outlet"]) if result["outlet"] else [],
        [_reading("declared", declared)] if declared else [],
        # Unless the advice rests on another reading, it has summed up the writing already.
        [_reading("writing", _writing(result))] if result["ground"] in ("outlet", "declared") else [],
        *(_group(name, sentences) for name, sentences in groups(result).items()),
        [WORDING["limit"]] if result["ground"] or result["verdict"] != "unscored" else [],
    ]
    return "\n\n".join("\n".join(lines) for lines in blocks if lines)


def _outlet(outlet: Outlet) -> list[str]:
    lines = [_reading("outlet", outlet["site"])]
    for listing in outlet["lists"]:
        date = f" ({listing['date']})" if listing["date"] else ""
        lines.append(_wrap(f"{listing['name']}: {listing['says']}{date}", "  - "))
        if listing["dispute"]:
            lines.append(f"    {WORDING['dispute']}: {listing['dispute']}")
    if not outlet["lists"]:
        lines.append(_wrap(f"{WORDING['unlisted']} `snifftest lists show` says which lists there are.", "  "))
    return lines


def _writing(result: Result) -> str:
    if result["verdict"] != "unscored":
        return f"{WORDING['verdicts'][writing_key(result)]}."
    title, message = why_unscored(result)
    return f"{title}. {message}"


def _group(name: str, sentences: list[Sentence]) -> list[str]:
    words = WORDING["groups"][name]
    lines = [_wrap(f"{words['name']} ({len(sentences)}). {words['why']}")]
    lines += [_wrap(_marked(sentence), "  - ") for sentence in sentences[:MOST_SENTENCES]]
    if len(sentences) > MOST_SENTENCES:
        lines.append(f"  and {len(sentences) - MOST_SENTENCES} more, which --json lists")
    return lines


def _marked(sentence: Sentence) -> str:
    text = sentence.text
    for start, end in sorted(sentence.words, reverse=True):
        text = f"{text[:start]}*{text[start:end]}*{text[end:]}"
    return text


def _reading(name: str, text: str) -> str:
    return _wrap(text, f"{WORDING['readings'][name]}: ")


def _wrap(text: str, bullet: str = "") -> str:
    width = min(shutil.get_terminal_size().columns, WIDEST)
    return textwrap.fill(text, width, initial_indent=bullet, subsequent_indent=" " * len(bullet))
