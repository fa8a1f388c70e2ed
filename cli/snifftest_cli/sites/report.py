"""Writes the sites as one HTML file that needs no network."""

import hashlib
from base64 import b64encode
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

import snifftest_view
from snifftest.atomic import atomic, remove_leftovers
from snifftest_cli.findings import CALM_GROUPS, WORDING, Sentence
from snifftest_cli.sites.tally import FEWEST_ARTICLES, Site, as_score
from snifftest_server.fetch.guard import WEB_URL

FOLDER = Path(__file__).parent
LONGEST_SENTENCE = 600


def write_report(path: Path, sites: Sequence[Site], model: str) -> None:
    environment = Environment(
        loader=FileSystemLoader([FOLDER, *snifftest_view.__path__]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"percent": "{:.0%}".format, "thousands": "{:,}".format, "pieces": _pieces}
    environment.filters["score"] = as_score
    environment.tests["link"] = lambda url: bool(url and WEB_URL.match(url))
    script = (FOLDER / "report.js").read_text("utf-8")
    html = environment.get_template("report.html").generate(
        sites=sites,
        model=model,
        today=date.today(),
        wording=WORDING,
        calm=CALM_GROUPS,
        fewest=FEWEST_ARTICLES,
        script=script,
        # The page's policy runs this script and no other, whatever the articles hold.
        digest=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    remove_leftovers(path)
    with atomic(path) as stream:
        stream.writelines(part.encode(errors="replace") for part in html)


def _pieces(sentence: Sentence) -> Iterator[tuple[str, bool]]:
    """Its text in runs, each with whether it is a deciding word."""
    text, place = sentence.text[:LONGEST_SENTENCE], 0
    for start, end in sorted(sentence.words):
        yield text[place:start], False
        yield text[max(place, start) : end], True
        place = max(place, end)
    yield text[place:] + "…" * (len(sentence.text) > LONGEST_SENTENCE), False
