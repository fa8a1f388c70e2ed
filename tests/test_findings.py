"""The words that `classify` finds for a result. extension/tests/unit/findings.test.js has the same cases."""

import itertools
import json
from pathlib import Path
from typing import get_args

import pytest

from snifftest.advice import advise
from snifftest.errors import SniffTestError
from snifftest.page import Page
from snifftest.result import Standing
from snifftest_cli.commands.classify import describe
from snifftest_cli.findings import groups, lead
from snifftest_cli.main import main
from snifftest_cli.sources import Sources
from snifftest_server.page_error import PageError

CASES = json.loads(Path(__file__).with_name("findings.json").read_text("utf-8"))


def result_of(verdict, reason=None, outlet=None, declared=(), signs=(), evidence=()):
    advice, ground = advise(verdict, outlet and outlet["standing"], tuple(declared))
    sentence = {"field": "text", "start": 10, "end": 27, "text": "🚨 They lie to us."}
    return {
        "verdict": verdict,
        "reason": reason,
        "advice": advice,
        "ground": ground,
        "outlet": outlet,
        "declared": declared,
        "caveats": [],
        "signs": [{**sentence, "sign": sign, "words": [[17, 20]]} for sign in signs],
        "evidence": [{**sentence, "weight": weight} for weight in evidence],
    }


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_lead_and_the_groups(case):
    result = result_of(**case["given"])
    assert (lead(result).title, list(groups(result))) == (case["title"], case["groups"])


def test_every_piece_of_advice_has_its_sentence():
    verdicts = ("reliable", "unsure", "unreliable", "satire", "unscored")
    labels = ((), ("satire",), ("sponsored",))
    for verdict, standing, declared in itertools.product(verdicts, (*get_args(Standing), None), labels):
        outlet = {"site": "a.example", "standing": standing, "imitates": None, "lists": [{"name": "a list"}]}
        result = result_of(verdict, "too_short", outlet, declared)
        is_silent = verdict == "unscored" and result["advice"] == "none"
        assert (lead(result).title == "Too short to judge") == is_silent, result


def test_classify_gives_the_advice_and_then_each_reading(monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    result = result_of(**CASES[0]["given"], declared=["opinion"], signs=["conspiracy"] * 4)
    printed = describe(Page("A headline", ""), {**result, "caveats": ["more_pages"]})
    in_order = [
        "A headline",
        "This site is listed as unreliable by Wikipedia",
        "The story goes on elsewhere",
        "Outlet: courier.example",
        "CRED-1: mixed (2026-03-01)\n    Dispute: https://lists.example/dispute",
        "Page: Marked as opinion",
        "Writing: Some warning signs",
        "Claims a cover-up (4)",
        "  - 🚨 They *lie* to us.",
        "and 1 more",
    ]
    places = [printed.index(words) for words in in_order]
    assert places == sorted(places)
    assert "%" not in printed


def test_a_link_that_gives_no_page_still_gets_its_outlets_advice(monkeypatch, capsys):
    def refuse(self, source):
        raise PageError.at("https://www.spiegel.ltd/politik", SniffTestError("blocked", "No robots."))

    monkeypatch.setattr(Sources, "read", refuse)
    assert main(["classify", "https://short.example/a"]) == 1
    assert "No robots.\nThis is not spiegel.de." in capsys.readouterr().err
    assert main(["classify", "--json", "https://short.example/a"]) == 1
    line = json.loads(capsys.readouterr().out)
    assert (line["error"]["code"], line["advice"], line["outlet"]["site"]) == (
        "blocked",
        "warning",
        "spiegel.ltd",
    )
