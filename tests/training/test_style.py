"""The default recipe, trained tiny."""

import json
import random
from dataclasses import replace

import numpy as np
import pytest
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers

from snifftest import Classifier
from snifftest.features.style.featuriser import StyleFeaturiser
from snifftest_cli.main import main
from snifftest_training.predict import predict
from snifftest_training.style.calibration import Calibration, calibrate, choose_thresholds
from snifftest_training.style.examples import make_examples
from snifftest_training.style.furniture import separate_furniture
from snifftest_training.style.network import build_network
from snifftest_training.style.solver import Problem
from snifftest_training.style.tuning import Tuning
from snifftest_training.style.unlabelled import guess_by_outlet
from snifftest_training.style.word_vectors import load_encoder
from tests.browser_twin import assert_twins_agree
from tests.training.made_up import OWN_WORDS, SHARED_WORDS, made_up_articles, write_articles

SATIRE_WORDS = "sandwich nap hamster"


def from_outlets(count=240):
    """Thirty outlets, each signing its stories with a word of its own. One in five is satire."""
    articles = []
    for row, article in enumerate(made_up_articles(count)):
        outlet = row % 30
        if outlet % 6 == 1:
            article = replace(article, label="satire", text=f"{SATIRE_WORDS} " * 5 + article.text)
        signature = "signature" + "x" * outlet
        articles.append(replace(article, outlet=f"{outlet}.example", text=f"{signature} {article.text}"))
    return articles


def write_rows(path, articles):
    path.write_text("\n".join(json.dumps({**vars(article), "extra": None}) for article in articles))
    return str(path)


@pytest.fixture(scope="module")
def vectors(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vectors")
    words = ["?", *SHARED_WORDS, *OWN_WORDS["reliable"], *OWN_WORDS["unreliable"]]
    tokenizer = Tokenizer(models.WordLevel({word: number for number, word in enumerate(words)}, "?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(folder / "tokenizer.json"))
    table = np.random.default_rng(0).normal(size=(len(words), 6)).astype(np.float32)
    save_file({"embeddings.word_embeddings.weight": table}, folder / "model.safetensors")
    return str(folder)


@pytest.fixture(scope="module")
def trained(tmp_path_factory, vectors):
    folder = tmp_path_factory.mktemp("style")
    data, more = (
        write_rows(folder / "data.jsonl", from_outlets()),
        write_rows(folder / "more.jsonl", from_outlets(60)),
    )
    for name in ("run", "again"):
        assert (
            main(
                [
                    "train",
                    "--data",
                    data,
                    "--unlabelled",
                    more,
                    "--vectors",
                    vectors,
                    "--out",
                    str(folder / name),
                ]
            )
            == 0
        )
        assert main(["export", str(folder / name), "--out", str(folder / f"{name}-model")]) == 0
    return folder


@pytest.fixture(scope="module")
def examples(vectors):
    articles = [
        replace(article, text=f"{article.text}\nSubscribe to the city budget") for article in from_outlets()
    ]
    return make_examples(articles, max_words=200, max_features=400, seed=0, encoder=load_encoder(vectors))


def test_learns_three_classes_and_runs_in_both_languages(trained):
    rows = [vars(article) for article in from_outlets(300)[240:]]
    results = assert_twins_agree(
        trained / "run-model", [{"title": r["title"], "text": r["text"]} for r in rows]
    )
    named = [
        (row["label"], r["verdict"])
        for row, r in zip(rows, results, strict=True)
        if r["verdict"] in ("reliable", "unreliable", "satire")
    ]
    assert len(named) > len(rows) / 2
    assert set(named) == {(label, label) for label in ("reliable", "unreliable", "satire")}


def test_the_same_seed_gives_the_same_model(trained):
    assert Classifier.load(trained / "run-model").version == Classifier.load(trained / "again-model").version


def test_one_outlets_word_stays_out_of_the_vocabulary(examples):
    assert "council" in examples.vocabulary["words"]
    assert not [word for word in examples.vocabulary["words"] if word.startswith("signature")]


def test_no_outlet_is_in_two_folds(examples):
    assert len(set(zip(examples.column("outlet"), examples.folds, strict=True))) == 30
    assert set(examples.folds) == set(range(5))


def test_the_gradient_is_the_slope_of_the_loss(examples):
    rows = np.ones(len(examples.articles), bool)
    teacher = Problem(examples, rows, Tuning(iterations=3)).solve(lambda _: None)
    guessed = guess_by_outlet([vars(article) for article in from_outlets(40)], examples, teacher)
    problem = Problem(replace(examples, guessed=guessed), rows, Tuning(consistency=30, shrinkage=0.01))
    point, step = np.random.default_rng(0).normal(size=(2, problem.size))
    rise = problem.loss(point + step / 100)[0] - problem.loss(point - step / 100)[0]
    assert problem.loss(point)[1] @ step == pytest.approx(rise * 50, rel=0.01)


def test_the_keras_network_scores_as_the_solver_does(examples):
    weights = Problem(examples, examples.folds > 0, Tuning(iterations=4)).solve(lambda _: None)
    featuriser = StyleFeaturiser(examples.vocabulary)
    inputs = [featuriser.encode(article.title, article.text) for article in examples.articles]
    expected = Calibration(np.ones(2), np.zeros(2)).probabilities(
        weights.scores(examples.titles, examples.texts)
    )
    assert expected.std(axis=0).min() > 0.05
    assert predict(build_network(weights.title, weights.text, weights.bias), inputs) == pytest.approx(
        expected, abs=0.01
    )


def test_thresholds_keep_to_the_error_rates_asked_for():
    chance = np.random.default_rng(0)
    classes = chance.integers(2, size=4000)
    scores = np.stack([3 * chance.normal(1.5 * classes), np.zeros(4000)], axis=1)
    probabilities = calibrate(scores, classes, np.ones(4000), Tuning()).probabilities(scores)
    assert probabilities[:, 2].max() < 1e-6
    suspicion = 1 - probabilities[:, 0]
    assert classes[(suspicion > 0.7) & (suspicion < 0.9)].mean() == pytest.approx(0.8, abs=0.04)
    thresholds = choose_thresholds(
        suspicion, classes, np.ones(4000), Tuning(false_alarms=0.05, wrongly_cleared=0.1)
    )
    assert (suspicion[classes == 0] >= thresholds["flagged"]).mean() == pytest.approx(0.05, abs=0.005)
    assert (suspicion[classes == 1] <= thresholds["reliable"]).mean() == pytest.approx(0.1, abs=0.005)


def test_furniture_is_told_from_the_story():
    story = "The council met on Monday, and the mayor spoke about {}."
    footer = "Our pledge to the valley will never change."
    topics = random.Random(0).sample(SHARED_WORDS[8:12] + OWN_WORDS["reliable"], 5)
    texts = [f"LEEDS (Wire) — By Jane Doe\n{story.format(topic)}\nShare\n{footer}" for topic in topics]
    stories, furniture = separate_furniture(texts, ["one.example"] * 5)
    assert stories == [story.format(topic) for topic in topics]
    assert furniture == [["LEEDS (Wire) — ", "By Jane Doe", "Share", footer]]


@pytest.mark.parametrize(
    ("rows", "arguments", "message"),
    [(12, [], "needs 10 reliable articles"), (60, ["--vectors", "."], "did not load")],
)
def test_refuses_clearly(tmp_path, capsys, rows, arguments, message):
    data = write_articles(tmp_path / "data.csv", made_up_articles(rows))
    assert main(["train", "--data", str(data), "--out", str(tmp_path / "run"), *arguments]) == 1
    assert message in capsys.readouterr().err


def test_export_keeps_the_old_model_when_its_check_fails(trained, monkeypatch, capsys):
    from snifftest.network import Network

    out = trained / "again-model"
    (out / "vocabulary.json").write_text("the old one")
    monkeypatch.setattr(Network, "run", lambda *_: {"probabilities": np.full((1, 3), 1 / 3)})
    assert main(["export", str(trained / "run"), "--out", str(out)]) == 1
    assert "differs from the Keras model" in capsys.readouterr().err
    assert (out / "vocabulary.json").read_text() == "the old one"


def test_export_refuses_wrong_folders(trained, capsys):
    assert main(["export", str(trained), "--out", str(trained / "new")]) == 1
    assert "not a finished run" in capsys.readouterr().err
    assert main(["export", str(trained / "run"), "--out", str(trained)]) == 1
    assert "not a model" in capsys.readouterr().err


def test_a_model_that_saw_no_satire_gives_it_no_chance(tmp_path):
    data, run, model = (str(tmp_path / name) for name in ("data.csv", "run", "model"))
    articles = made_up_articles(60)
    write_articles(tmp_path / "data.csv", articles)
    assert main(["train", "--data", data, "--out", run, "--epochs", "5"]) == 0
    assert main(["export", run, "--out", model]) == 0
    results = assert_twins_agree(model, [{"title": a.title, "text": a.text} for a in articles])
    assert {result["probabilities"]["satire"] for result in results if result["probabilities"]} == {0}
