from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from snifftest_training.reports.network_diagram import BOX_WIDTH, lay_out
from snifftest_training.reports.run_report import write_run_report
from snifftest_training.reports.word_map import project
from snifftest_training.run_folder import read_run
from tests.reports.samples import LAYERS, MARKUP, plotted, two_class


@pytest.fixture
def report(make_run, show):
    def open_report(worst=(), **settings):
        test = read_run(run := make_run("first", **settings)).test
        perfect = np.eye(3)[test.suspect.astype(int)]
        write_run_report(run, replace(test, name="shipped", probabilities=perfect), worst)
        return show(run / "report.html")

    return open_report


def test_figures_match_a_count_by_hand(report):
    page = report()
    assert page.locator(".card dd:not(.note)").all_inner_texts() == [
        "70.0%",
        "60.0%",
        "0.917",
        "1,234",
        "2.5 min",
    ]
    assert [row.split() for row in page.locator("tbody tr").all_inner_texts()] == [
        ["first", "0.917", "16.7%", "66.7%", "33.3%", "10.0%"],
        ["shipped", "1.000", "0.0%", "100.0%", "0.0%", "0.0%"],
        ["reliable", "6", "80.0%", "66.7%", "72.7%"],
        ["unreliable", "4", "60.0%", "75.0%", "66.7%"],
    ]
    [[verdicts]] = plotted(page, "Verdict, after the thresholds")
    assert [[cell.partition("<")[0] for cell in row] for row in verdicts["text"]] == [
        ["4", "1", "1"],
        ["1", "3", "0"],
    ]
    assert {trace["name"]: trace["y"] for trace in plotted(page, "Loss")[0]} == {
        "training": [0.7, 0.4],
        "validation": [0.6, 0.5],
    }
    roc = plotted(page, "ROC")[0][0]
    assert np.trapezoid(roc["y"], roc["x"]) == pytest.approx(22 / 24, abs=1e-4)
    assert plotted(page, "Calibration")
    assert page.locator(".network .type").all_text_contents() == [layer["type"] for layer in LAYERS]


def test_the_worst_rows_open_to_their_signs_and_a_better_shipped_model_is_named(report):
    article = {"title": MARKUP, "text": "The story.", "label": "reliable"}
    page = report(
        [{"article": article, "verdict": "unreliable", "suspicion": 0.8, "signs": {"alarm": [MARKUP]}}]
    )
    page.get_by_text("alarm (1)").click()
    assert page.locator("tr:has(details)").inner_text().count(MARKUP) == 2
    assert "--from shipped" in page.inner_text(".leak")


def test_word_map_searches_in_two_and_three_dimensions(report):
    page = report()
    search, plot = page.get_by_role("searchbox"), page.locator("#word-map .plot")
    search.fill("href")
    assert plot.locator(".textpoint").all_text_contents() == [MARKUP]
    search.fill("Said")
    assert page.locator("output").inner_text() == "2 matches"
    page.get_by_label("3D").check()
    matches = plot.evaluate("plot => plot.data[1]")
    assert (matches["type"], matches["text"]) == ("scatter3d", ["said", "unsaid"])
    assert plot.locator(".gl-container canvas").count() == 1


def test_run_with_little_to_show(report):
    text = report(rows=two_class("reliable", 0.1), history={}, vectors=np.zeros((5, 2))).inner_text("main")
    assert "no epochs" in text and "no word embeddings" in text and "need both" in text
    assert "does better" not in text


def test_map_finds_the_main_axis_of_narrow_embeddings(make_run):
    along = np.array([-2.0, -1, 0, 1, 2])
    found = project(make_run("narrow", vectors=np.stack([along, along], axis=1)) / "embeddings.npz")
    assert np.abs(found["axes"]) == pytest.approx(np.array([np.abs(along) / 2, 0 * along, 0 * along]))
    assert found["variance"] == pytest.approx([1, 0, 0])


def test_diagram_flows_down_without_overlaps():
    diagram = lay_out(LAYERS)
    assert len(diagram.arrows) == 3 and all(source.y < target.y for source, target in diagram.arrows)
    assert all(a.y != b.y or abs(a.x - b.x) > BOX_WIDTH for a, b in combinations(diagram.boxes, 2))
