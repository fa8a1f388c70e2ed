import json
import shutil

import pytest

from snifftest.model_folder import SHIPPED
from snifftest_cli.main import main
from snifftest_training.corpus import Article
from tests.reports.samples import plotted, two_class
from tests.sample_articles import LABELS, sample
from tests.training.made_up import STOP_WORDS, made_up_articles, write_articles


def compare(capsys, *arguments):
    capsys.readouterr()
    assert main(["compare", "--json", *map(str, arguments)]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_runs_stand_side_by_side(make_run, show, tmp_path, capsys):
    perfect = two_class("reliable", 0.1) + two_class("unreliable", 0.9)
    first, second = compare(
        capsys, make_run("first"), make_run("second", perfect), "--out", tmp_path / "out.html"
    )
    figures = [
        [run["test"][name] for name in ("accuracy", "false_alarms", "caught")] for run in (first, second)
    ]
    assert figures == [pytest.approx([0.7, 1 / 6, 2 / 3]), [1, 0, 1]]
    page = show(tmp_path / "out.html")
    assert [trace["name"] for trace in plotted(page, "ROC")[0]] == ["first", "second", "chance"]
    assert {trace["name"] for trace in plotted(page, "Loss")[0]} == {"first", "second"}
    assert "tested on different rows" in page.inner_text("main")


def test_runs_of_one_name_are_told_apart(make_run, tmp_path, capsys):
    runs = [make_run("a/run"), make_run("b/run")]
    assert main(["compare", *map(str, runs), "--out", str(tmp_path / "out.html")]) == 0
    printed = capsys.readouterr().out
    assert all(printed.count(str(run)) == 2 for run in runs) and "70.0%" in printed


def test_another_table_is_scored_by_the_runs_network(show, tmp_path, capsys):
    (stop := tmp_path / "stop.txt").write_text("\n".join(STOP_WORDS))
    data, other = (write_articles(tmp_path / f"{seed}.csv", made_up_articles(120, seed)) for seed in (0, 1))
    run, out = tmp_path / "run", tmp_path / "out.html"
    sizes = ["--epochs", 3, "--batch-size", 8, "--max-length", 48]
    training = [
        "--recipe",
        "pooled",
        "--data",
        data,
        "--test",
        other,
        "--stop-words",
        stop,
        "--out",
        run,
        *sizes,
    ]
    assert main(["train", *map(str, training)]) == 0

    [same] = compare(capsys, run, "--data", other, "--out", out)
    assert same["data"] == pytest.approx(same["test"])
    assert same["test"]["accuracy"] == json.loads((run / "metrics.json").read_text())["test_accuracy"]
    assert "flatter" not in out.read_text("utf-8")
    [more] = compare(capsys, run, "--data", other, "--data", data, "--out", out)
    assert (more["test"]["rows"], more["data"]["rows"]) == (120, 240)
    page = show(out)
    assert len(plotted(page, "ROC")) == 2
    assert "probably its training rows too" in page.inner_text("main")


def test_model_folders_stand_beside_runs_and_each_other(make_run, show, tmp_path, capsys):
    out, copy = tmp_path / "out.html", shutil.copytree(SHIPPED, tmp_path / "copy")
    run, shipped = compare(capsys, "shipped", make_run("mine"), "--out", out)
    assert (run["run"], shipped["run"], shipped["parameters"]) == ("mine", "shipped", None)
    assert (shipped["test"]["rows"], shipped["test"]["no_verdict"]) == (10, 1)  # They have no words.

    data = write_articles(tmp_path / "data.csv", [Article(label=label, **sample(label)) for label in LABELS])
    first, second = compare(capsys, "shipped", copy, "--data", data, "--out", out)
    assert first["data"] == second["data"]
    assert (first["data"]["false_alarms"], first["data"]["caught"]) == (0, 1)
    assert [trace["name"] for trace in plotted(show(out), "ROC")[0]] == ["shipped", "copy", "chance"]

    assert main(["compare", "shipped", str(copy), "--out", str(out)]) == 1
    assert "--data" in capsys.readouterr().err


def test_folder_that_is_not_a_run(tmp_path, capsys):
    assert main(["compare", str(tmp_path), "--out", str(tmp_path / "out.html")]) == 1
    assert "is not a finished run" in capsys.readouterr().err
