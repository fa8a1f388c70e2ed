import json
import random
import runpy

import numpy as np
import pytest

from snifftest_cli.main import main
from snifftest_training.corpus import Article
from snifftest_training.evaluation.edits import EDITS
from snifftest_training.evaluation.figures import Outcomes, verdict_figures
from snifftest_training.evaluation.groups import intervals
from snifftest_training.evaluation.probes import edit_effect
from tests.sample_articles import LABELS, sample


def result(suspicion):
    verdict = "reliable" if suspicion < 0.3 else "unreliable" if suspicion > 0.7 else "unsure"
    return {"verdict": verdict, "probabilities": {"reliable": 1 - suspicion}}


def test_figures_of_a_small_table():
    rows = [
        ("reliable", 0.05),
        ("reliable", 0.05),
        ("reliable", 0.55),
        ("reliable", 0.95),
        ("unreliable", 0.95),
        ("unreliable", 0.25),
    ]
    figures = verdict_figures(
        [{"label": label, "collection": ""} for label, _ in rows], [result(s) for _, s in rows]
    )
    assert figures == {
        "matched_auc": None,
        "pooled_auc": 5.5 / 8,
        "false_alarms": 0.25,
        "caught": 0.5,
        "wrongly_cleared": 0.5,
        "no_verdict": pytest.approx(1 / 6),
        "satire_named": None,
        "calibration_error": pytest.approx(0.05 / 4 + 0.75 / 4 + 0.55 / 8 + abs(0.95 / 8 - 0.05 / 4)),
    }


def test_figures_equal_the_yardsticks(shared):
    chance = random.Random(0)
    articles = [
        {"label": chance.choice(LABELS), "collection": chance.choice("aaabc"), "lean": ""} for _ in range(300)
    ]
    results = [result(round(chance.random(), 1)) for _ in articles[1:]] + [
        {"verdict": "unscored", "probabilities": None}
    ]
    theirs = runpy.run_path(str(shared / "score.py"))["verdict_figures"](articles, results)
    ours = verdict_figures(articles, results)
    del ours["calibration_error"]
    assert ours == pytest.approx({name: theirs[name] for name in ours})


def test_intervals_widen_when_errors_come_in_whole_outlets():
    def width(outlet_of):
        articles = [Article("", "", "reliable", outlet=outlet_of(row)) for row in range(400)]
        outcomes = Outcomes.of([vars(a) for a in articles], [result(float(row < 80)) for row in range(400)])
        return np.ptp(intervals(articles, outcomes)["false_alarms"])

    assert width(lambda row: str(row // 40)) > 3 * width(lambda row: "")


def test_the_probe_catches_a_model_that_trusts_agency_tags():
    class Gullible:
        def classify(self, text, title, evidence):
            return {"verdict": "unreliable" if text.startswith("The corrupt") else "reliable"}

    articles = [Article(label="unreliable", **sample("unreliable"))]
    effect = edit_effect(Gullible(), articles, [{"verdict": "unreliable"}], EDITS["dateline or agency tag"])
    assert effect == {"touched": 1, "changed": 1, "flipped": 1}


@pytest.mark.parametrize("name", EDITS)
def test_each_edit_changes_an_article(name):
    article = ("Trump's Plan fails", 'On Monday he said "it’s over" - twice. Then he left.\n' * 3)
    assert EDITS[name](*article, random.Random(0)) != article


def test_the_command_reports_on_a_table(tmp_path, capsys):
    table = tmp_path / "labelled.jsonl"
    rows = [sample(label) | {"label": label, "lean": "left", "date": "2024-05-01"} for label in LABELS] * 7
    table.write_text("\n".join(map(json.dumps, rows)))
    assert main(["evaluate", "--data", str(table), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (
        report["figures"]["false_alarms"],
        report["figures"]["caught"],
        report["figures"]["satire_named"],
    ) == (0, 1, 1)
    assert report["by"]["year"]["2024"]["rows"] == report["by"]["lean"]["left"]["rows"] == 21
    assert main(["evaluate", "--data", str(table)]) == 0
    assert "| Satire named as satire          | 100.0%" in capsys.readouterr().out


def test_reversed_labels_are_pointed_out(tmp_path, capsys):
    rows = [{**sample(label), "label": int(label == "reliable")} for label in LABELS]
    (tmp_path / "data.jsonl").write_text("\n".join(map(json.dumps, rows)))
    for meaning in ("real", "fake"):
        assert main(["evaluate", "--data", str(tmp_path / "data.jsonl"), "--one-means", meaning]) == 0
        assert ("labels reversed" in capsys.readouterr().out) == (meaning == "fake")
