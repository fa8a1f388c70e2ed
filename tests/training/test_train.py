import gzip
import json
import os
import subprocess
import sys
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import permutations
from threading import Thread

import numpy as np
import pytest

from snifftest_cli.main import main
from snifftest_training.corpus import Article, read_labelled
from snifftest_training.published.progress import Progress
from tests.sample_articles import sample
from tests.training.made_up import made_up_articles, write_articles, write_csv

TITLES = [replace(article, text="") for article in made_up_articles(20)]


def read(run, name):
    return json.loads((run / name).read_text("utf-8"))


def held_out(run):
    with gzip.open(run / "test.jsonl.gz", "rt") as lines:
        return [json.loads(line) for line in lines]


@pytest.fixture(scope="module")
def run(tmp_path_factory, train_tiny):
    out = tmp_path_factory.mktemp("run")
    assert train_tiny("pooled", out, "--epochs", 4) == 0
    return out


@pytest.fixture
def interrupt(monkeypatch, train_tiny):
    """Trains until Ctrl-C arrives in the third epoch."""

    def train(out):
        def record(progress, figures):
            if progress.rounds == 2:
                raise KeyboardInterrupt
            original(progress, figures)

        original = Progress.record
        with monkeypatch.context() as patch:
            patch.setattr(Progress, "record", record)
            assert train_tiny("pooled", out, "--epochs", 4) == 130

    return train


def test_the_run_folder(run):
    assert {file.name for file in run.iterdir()} == {
        *("model.keras", "vocabulary.json", "run.json", "metrics.json", "test.jsonl.gz"),
        *("embeddings.npz", "layers.json", "report.html", "worst.csv"),
    }
    metrics, rows = read(run, "metrics.json"), held_out(run)
    hits = [(row["probabilities"][1] > 0.5) == (row["label"] == "unreliable") for row in rows]
    assert (len(rows), metrics["test_accuracy"]) == (48, np.mean(hits))
    assert {len(curve) for curve in metrics["history"].values()} == {4}
    [shared] = [layer for layer in read(run, "layers.json") if layer["type"] == "Embedding"]
    assert sorted(shared["inputs"]) == ["text", "title"]
    with np.load(run / "embeddings.npz") as embeddings:
        assert embeddings["words"].tolist() == read(run, "vocabulary.json")["words"]
        assert embeddings["vectors"].shape == (len(embeddings["words"]), 10)


def test_an_interrupted_run_resumes_to_the_same_model(run, tmp_path, train_tiny, interrupt, capsys):
    interrupt(tmp_path)
    assert train_tiny("pooled", tmp_path, "--epochs", 4) == 0
    progress = capsys.readouterr().err
    assert "Resuming after epoch 2" in progress
    assert progress.count("Epoch 1/4") == 1
    assert held_out(tmp_path) == held_out(run)


def test_other_options_start_afresh(run, tmp_path, train_tiny, interrupt, capsys):
    interrupt(tmp_path)
    assert train_tiny("pooled", tmp_path, "--epochs", 4, "--seed", 1) == 0
    assert "Resuming" not in capsys.readouterr().err
    assert held_out(tmp_path) != held_out(run)


def test_training_stops_early_and_keeps_the_best_epoch(tmp_path, train_tiny, monkeypatch):
    def record(progress, figures):
        original(progress, {**figures, "val_loss": abs(progress.rounds - 1)})

    original = Progress.record
    monkeypatch.setattr(Progress, "record", record)
    assert train_tiny("pooled", tmp_path / "long", "--epochs", 500) == 0
    assert train_tiny("pooled", tmp_path / "short", "--epochs", 2) == 0
    assert len(read(tmp_path / "long", "metrics.json")["history"]["loss"]) < 60
    assert held_out(tmp_path / "long") == held_out(tmp_path / "short")


def test_an_epoch_is_one_pass_however_many_lie_between_validations(tmp_path, files, capsys):
    arguments = ["--data", files / "data.csv", "--stop-words", "none", "--batch-size", 50, "--max-length", 8]
    assert main(["train", "--recipe", "pooled", "--out", str(tmp_path), *map(str, arguments)]) == 0
    history = read(tmp_path, "metrics.json")["history"]
    assert history["epoch"][:2] == [7, 14]  # Four steps a pass.
    assert f"weights of epoch {history['epoch'][np.argmin(history['val_loss'])]}," in capsys.readouterr().err


def test_nothing_is_learned_from_a_test_file(tmp_path, train_tiny):
    articles = made_up_articles(40)
    test = [replace(article, text=f"zebra {article.text}") for article in made_up_articles(10, seed=1)]
    data = write_articles(tmp_path / "data.csv", articles + articles[:5] + test[:2])
    arguments = "--data", data, "--test", write_articles(tmp_path / "test.csv", test), "--fields", "text"
    assert train_tiny("towers", tmp_path / "run", *arguments) == 0
    assert [row["text"] for row in held_out(tmp_path / "run")] == [article.text for article in test]
    assert read(tmp_path / "run", "metrics.json")["train_counts"] == {"reliable": 20, "unreliable": 20}
    vocabulary = read(tmp_path / "run", "vocabulary.json")
    assert "zebra" not in vocabulary["words"]
    assert vocabulary["inputs"] == {"text": ["text"]}


def test_a_table_of_titles_gives_a_model_that_takes_a_lone_headline(tmp_path, train_tiny, capsys):
    assert (
        train_tiny("pooled", tmp_path / "run", "--data", write_articles(tmp_path / "data.csv", TITLES)) == 0
    )
    assert read(tmp_path / "run", "run.json")["fields"] == ["title"]
    assert main(["export", str(tmp_path / "run"), "--out", str(tmp_path / "model")]) == 0
    (tmp_path / "line.txt").write_text("The council reported its budget\n")
    assert main(["classify", "--json", "--model", str(tmp_path / "model"), str(tmp_path / "line.txt")]) == 0
    assert json.loads(capsys.readouterr().out.splitlines()[-1])["probabilities"]


def test_data_by_url_goes_through_the_address_guard(tmp_path, train_tiny, capsys):
    for name, label in ("Fake.csv", "unreliable"), ("True.csv", "reliable"):
        rows = [(a.title, a.text) for a in made_up_articles(40) if a.label == label]
        write_csv(tmp_path / name, [("title", "text"), *rows])
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        Thread(target=site.serve_forever, daemon=True).start()
        host = f"127.0.0.1:{site.server_port}"
        data = "--data", f"http://{host}/Fake.csv?raw=true", "--data", f"http://{host}/True.csv"
        refused = train_tiny("pooled", tmp_path / "run", *data)
        allowed = train_tiny("pooled", tmp_path / "run", *data, "--allow-host", host)
        site.shutdown()
    assert (refused, allowed) == (1, 0)
    assert "--allow-host" in capsys.readouterr().err
    assert read(tmp_path / "run", "metrics.json")["train_counts"] == {"reliable": 16, "unreliable": 16}


def test_a_finished_run_is_replaced_only_on_request(tmp_path, train_tiny, capsys):
    assert train_tiny("pooled", tmp_path) == 0
    assert train_tiny("towers", tmp_path) == 1
    assert "--overwrite" in capsys.readouterr().err
    assert read(tmp_path, "run.json")["recipe"] == "pooled"
    assert train_tiny("towers", tmp_path, "--overwrite") == 0
    assert read(tmp_path, "run.json")["recipe"] == "towers"


def test_a_model_worse_than_the_shipped_one_says_so_and_its_corrections_are_kept(
    tmp_path, train_tiny, capsys
):
    test = [Article(label=label, **sample(label)) for label in ("reliable", "unreliable")]
    backwards = [
        replace(article, text=f"{row} {article.text}", label=other.label)
        for article, other in permutations(test)
        for row in range(40)
    ]
    data, run = write_articles(tmp_path / "data.csv", backwards), tmp_path / "run"
    arguments = "--data", data, "--test", write_articles(tmp_path / "test.csv", test), "--epochs", 12
    assert train_tiny("pooled", run, *arguments) == 0
    assert "AUC 1.000 against 0.000. `snifftest train --from shipped`" in capsys.readouterr().out
    assert {row.title for row in read_labelled([run / "worst.csv"])} == {row.title for row in test}

    (run / "worst.csv").write_text("corrected")
    assert train_tiny("pooled", run, "--overwrite") == 1
    assert "has been edited" in capsys.readouterr().err
    assert (run / "worst.csv").read_text() == "corrected"


def test_a_folder_of_other_files_is_left_alone(tmp_path, train_tiny):
    (tmp_path / "report.html").write_text("mine")
    assert train_tiny("pooled", tmp_path, "--overwrite") == 1
    assert (tmp_path / "report.html").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "articles", "message"),
    [
        (["--recipe", "glove-gru"], made_up_articles(20), "--vectors glove.6B.300d.txt"),
        (["--recipe", "pooled", "--batch-norm"], made_up_articles(20), "has no --batch-norm"),
        (["--recipe", "pooled", "--from", "shipped"], made_up_articles(20), "has no --from"),
        (["--from", "nowhere"], made_up_articles(20), "nowhere is not a model folder"),
        (["--recipe", "towers"], made_up_articles(20)[::2], "10 reliable and 0 others"),
        (["--recipe", "towers", "--fields", "both"], TITLES, "--fields title"),
    ],
)
def test_mistakes_are_explained_and_leave_nothing(tmp_path, capsys, arguments, articles, message):
    data = write_articles(tmp_path / "data.csv", articles)
    assert main(["train", "--data", str(data), "--out", str(tmp_path / "run"), *arguments]) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "run").exists()


def test_the_command_prints_progress_and_no_noise(tmp_path, files):
    arguments = ["--recipe", "bigru", "--epochs", "1", "--data", files / "data.csv", "--out", tmp_path]
    done = subprocess.run(
        [sys.executable, "-m", "snifftest_cli", "train", *arguments],
        env=os.environ | {"TF_ENABLE_ONEDNN_OPTS": "1", "TF_CPP_MIN_LOG_LEVEL": "0"},
        capture_output=True,
        text=True,
        check=True,
    )
    steps = ["data.csv:", "Training", "Tokenising", "Epoch", "Keeping"]
    assert "drawn at random" in done.stderr
    assert [line.split()[0] for line in done.stderr.splitlines()] == steps
    assert done.stdout.startswith("Test accuracy")
