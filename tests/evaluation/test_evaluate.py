import json
import random
import re
import runpy
from dataclasses import replace

import numpy as np
import pytest

from snifftest_cli.main import main
from snifftest_training.corpus import Article, read_labelled
from snifftest_training.evaluation.edits import EDITS
from snifftest_training.evaluation.figures import Outcomes, verdict_figures
from snifftest_training.evaluation.filler import FILLERS, LENGTHS, WIRE_PROSE, filler_effects, padding
from snifftest_training.evaluation.groups import breakdowns, intervals, kind_figures
from snifftest_training.evaluation.markdown import groups_table
from snifftest_training.evaluation.probes import edit_effect, form_figures, sign_changes
from snifftest_training.evaluation.signs import SIGNS, sign_figures
from snifftest_training.splits import drop_duplicates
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
        def classify_many(self, articles, evidence):
            return [result(float(each["text"].startswith("The corrupt"))) for each in articles]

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
    printed = capsys.readouterr().out
    assert "| Satire named as satire          | 7 of 7" in printed
    assert not re.search(r"\d%(?! interval)", printed)


def test_reversed_labels_are_pointed_out(tmp_path, capsys):
    rows = [{**sample(label), "label": int(label == "reliable")} for label in LABELS]
    (tmp_path / "data.jsonl").write_text("\n".join(map(json.dumps, rows)))
    for meaning in ("real", "fake"):
        assert main(["evaluate", "--data", str(tmp_path / "data.jsonl"), "--one-means", meaning]) == 0
        assert ("labels reversed" in capsys.readouterr().out) == (meaning == "fake")


class Stub:
    """Judges each text by a rule, and finds a sign at each word that is a sign's name."""

    def __init__(self, suspicion=lambda text: 0.5):
        self.suspicion = suspicion

    def classify_many(self, articles, evidence=False):
        return [result(self.suspicion(each["text"])) | {"signs": self.signs(each)} for each in articles]

    def signs(self, article):
        return [
            {"sign": found[0], "field": field, "start": found.start(), "end": found.end(), "text": found[0]}
            for field in ("title", "text")
            for found in re.finditer("|".join(SIGNS), article[field])
        ]


def write_rows(path, rows):
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def test_signs_count_only_in_the_sentences_that_were_read(tmp_path):
    sentences = [
        {"start": 4, "end": 18, "signs": ["loaded", "boilerplate"]},
        {"start": 19, "end": 25, "signs": ["vague"]},
    ]
    row = {"title": "alarm", "text": "    loaded loaded. alarm. vague.", "label": "fake"}
    rows = [row | {"sentences": sentences, "title_signs": ["alarm"]}, row | {"sentences": 3}]
    figures = sign_figures(Stub(), read_labelled([write_rows(tmp_path / "marked.jsonl", rows)]))
    assert figures["loaded"] == {"labelled": 1, "shown": 1, "precision": 1, "recall": 1}
    assert figures["alarm"] == {"labelled": 1, "shown": 2, "precision": 0.5, "recall": 1}
    assert figures["vague"] == {"labelled": 1, "shown": 0, "precision": None, "recall": 0}
    assert figures["warning_signs"] == {"labelled": 3, "shown": 3, "precision": 2 / 3, "recall": 2 / 3}


def test_signs_and_kinds_equal_the_yardsticks(shared):
    yardsticks = runpy.run_path(str(shared / "score.py"))
    rows = yardsticks["read_rows"](path := shared / "corpus" / "dev_signs.jsonl.gz")
    ours = sign_figures(Stub(), read_labelled([path]))
    assert ours["warning_signs"]["shown"]
    for sign, theirs in yardsticks["sign_figures"](rows, Stub().classify_many(rows)).items():
        assert theirs.items() < ours[sign].items()

    rows = yardsticks["read_rows"](path := shared / "corpus" / "dev_kinds.jsonl.gz")
    results = Stub(lambda text: len(text) % 10 / 10).classify_many(rows)
    ours = kind_figures(read_labelled([path]), Outcomes.of(rows, results))
    for kind, theirs in yardsticks["kind_figures"](rows, results).items():
        assert theirs.items() < ours[kind].items()


def test_filler_exposes_a_model_that_reads_only_the_start():
    model = Stub(lambda text: float("hoax" in text.split()[:1000]))
    articles = [Article("", "hoax", "unreliable"), Article("", "calm", "unreliable")]
    effects = filler_effects(model, articles, model.classify_many(map(vars, articles)))
    assert {effect["padded"] for effect in effects} == {1}
    assert {(e["words"], e["place"]) for e in effects if e["cleared"]} == {(2000, "before")}


def test_filler_is_as_long_and_as_varied_as_it_says():
    for words in LENGTHS:
        for filler in FILLERS.values():
            assert len(padding(filler(random.Random(0)), words).split()) == pytest.approx(words, rel=0.1)
    paragraphs = padding(WIRE_PROSE, max(LENGTHS)).split("\n\n")
    assert len(set(paragraphs)) == len(paragraphs)


def test_retyping_exposes_a_model_that_needs_lower_case():
    figures = form_figures(Stub(lambda text: float("hoax" in text)), [Article("", "A hoax!", "unreliable")])
    assert [form for form in figures if not figures[form]["caught"]] == ["in capitals"]


def test_swapping_names_exposes_signs_that_take_a_side():
    class Partial(Stub):
        def signs(self, article):
            return [] if "Biden" in article["text"] else super().signs(article)

    articles = [
        Article("", text, "reliable") for text in ("Trump loaded", "Russia loaded", "Trump", "loaded")
    ]
    results = Partial().classify_many(map(vars, articles))
    assert sign_changes(Partial(), articles, results, EDITS["counterparts"]) == {"touched": 2, "changed": 1}


def test_a_group_gives_no_rate_for_its_handful_of_one_class():
    articles = [Article("", "", "reliable", lean="left")] * 40 + [Article("", "", "unreliable", lean="left")]
    outcomes = Outcomes.of([*map(vars, articles)], [result(0.1)] * 41)
    row = groups_table({"by": breakdowns(articles, outcomes)}).splitlines()[2]
    assert [cell.strip() for cell in row.split("|")[1:-1]] == [
        *("lean: left", "41", "-", "0.0%", "0 of 1", "1 of 1", "0.0%")
    ]


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "jsonl"])
def test_misjudged_rows_are_listed_and_written_as_training_reads_them(tmp_path, capsys, suffix):
    mislabelled = sample("unreliable") | {"title": "Wake up | \x1b[2Jnow", "label": "real", "outlet": "Bugle"}
    data = write_rows(
        tmp_path / "data.jsonl", [sample("reliable") | {"label": "real", "outlet": ""}, mislabelled]
    )
    assert main(["evaluate", "--data", str(data), "--worst", str(tmp_path / f"worst.{suffix}")]) == 0
    assert re.search(r"\| Wake up \\\| now +\| reliable \| unreliable", capsys.readouterr().out)
    [written] = read_labelled([tmp_path / f"worst.{suffix}"])
    assert (written.text, written.label, written.outlet) == (mislabelled["text"].strip(), "reliable", "Bugle")
    corrected = replace(written, label="unreliable")
    assert drop_duplicates([*read_labelled([data]), corrected], ["text"])[1:] == [corrected]
