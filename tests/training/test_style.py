"""The default recipe, trained tiny."""

import json
import random
from dataclasses import replace

import numpy as np
import pytest
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers

from snifftest import Classifier
from snifftest.features import load_featuriser
from snifftest_cli.main import main
from snifftest_training.corpus import Article
from snifftest_training.predict import predict
from snifftest_training.style.bags import BagFitter
from snifftest_training.style.calibration import calibrate
from snifftest_training.style.examples import make_examples
from snifftest_training.style.furniture import separate_furniture
from snifftest_training.style.network import build_network
from snifftest_training.style.rows import Story, gather
from snifftest_training.style.signs import choose_sign_thresholds
from snifftest_training.style.solver import Problem
from snifftest_training.style.tuning import Tuning
from snifftest_training.style.weighting import propaganda_pairs
from snifftest_training.style.word_vectors import load_encoder
from tests.browser_twin import assert_twins_agree
from tests.training.made_up import OWN_WORDS, SHARED_WORDS, made_up_articles, write_articles

MARKED = {"L": "scoundrels", "S": "minuted", "-": "anyway"}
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


def write_marked(folder):
    """Written examples, in which one word makes a sentence loaded and another makes it sourced."""
    chance, blocks = random.Random(0), []
    for subject in range(80):
        lines = [
            f"{letter} {' '.join(chance.sample(SHARED_WORDS, 4))} {word}." for letter, word in MARKED.items()
        ]
        blocks.append("\n".join([f"reliable 50 subject-{subject}", "- A headline", *chance.sample(lines, 3)]))
    folder.mkdir()
    (folder / "examples.txt").write_text("\n\n".join(blocks))
    return str(folder)


@pytest.fixture(scope="module")
def trained(tmp_path_factory, vectors):
    folder = tmp_path_factory.mktemp("style")
    inputs = ["--data", write_rows(folder / "data.jsonl", from_outlets()), "--vectors", vectors]
    unlabelled = [replace(article, text=f"{article.text} city") for article in from_outlets(60)]
    inputs += [
        "--unlabelled",
        write_rows(folder / "more.jsonl", unlabelled),
        "--signs",
        write_marked(folder / "marked"),
    ]
    for name in ("run", "again"):
        assert main(["train", *inputs, "--epochs", "20", "--out", str(folder / name)]) == 0
        assert main(["export", str(folder / name), "--out", str(folder / f"{name}-model")]) == 0
    return folder


@pytest.fixture(scope="module")
def examples(vectors):
    articles = [
        replace(article, text=f"{article.text}\nSubscribe to the city budget") for article in from_outlets()
    ]
    tuning = Tuning(max_words=200, max_features=400)
    return make_examples(gather(articles, [], None, []), tuning, seed=0, encoder=load_encoder(vectors))


def test_learns_signs_and_shows_none_that_it_never_saw(trained):
    text = f"{from_outlets(2)[0].text} The city budget is scoundrels. The city budget is minuted."
    (result,) = assert_twins_agree(trained / "run-model", [{"title": "", "text": text}])
    found = [(sign["sign"], text[slice(*sign["words"][-1])]) for sign in result["signs"][-2:]]
    assert found == [("loaded", "scoundrels"), ("sourced", "minuted")]
    assert {sign["sign"] for sign in result["signs"]} == {"loaded", "sourced"}


def test_marked_rows_join_their_articles_and_never_bring_in_the_test(tmp_path):
    kept, held = (
        Article("", "Kept text.", "reliable", "a.example"),
        Article("", "Held text.", "reliable", "b.example"),
    )
    marks = {"score": 80, "sentences": [{"start": 0, "end": 4, "signs": ["vague"]}]}
    rows = [
        ("Kept text.", ""),
        ("Held text.", ""),
        ("Same outlet.", "b.example"),
        ("News text.", "c.example"),
    ]
    path = tmp_path / "signs.jsonl"
    path.write_text("\n".join(json.dumps({"text": text, "outlet": outlet, **marks}) for text, outlet in rows))
    stories = gather([kept], [str(path)], None, [held])
    assert [(story.label, story.grade, story.sentences) for story in stories] == [
        ("reliable", 0.8, [("Kept", ("vague",))]),
        (None, 0.8, [("News", ("vague",))]),
    ]


def test_a_sign_that_is_wrong_half_the_time_is_never_shown():
    chance = np.random.default_rng(0)
    truth = (chance.random((5000, 7)) < 0.1) * 1.0
    scores = chance.normal(truth * [4, 4, 4, 4, 4, 0, 4])
    thresholds = choose_sign_thresholds(scores, truth, Tuning())
    assert thresholds["vague"] is None
    assert truth[scores[:, 0] >= thresholds["loaded"], 0].mean() >= 0.6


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
    assert len(set(zip(examples.column("source"), examples.folds, strict=True))) == 30
    assert set(examples.folds) == set(range(5))


def problem_of(examples, tuning, shrinkage):
    targets = (examples.classes > 0) * 1.0
    return Problem(
        examples.fitted, targets, np.ones(len(targets)), examples.feature_vectors, shrinkage, tuning
    )


def test_the_gradient_is_the_slope_of_the_loss(examples):
    problem = problem_of(examples, Tuning(consistency=30), 0.01)
    point, step = np.random.default_rng(0).normal(size=(2, problem.size))
    rise = problem.loss(point + step / 100)[0] - problem.loss(point - step / 100)[0]
    assert problem.loss(point)[1] @ step == pytest.approx(rise * 50, rel=0.01)


def test_the_keras_network_scores_as_the_solver_does(examples):
    weights = problem_of(examples, Tuning(iterations=2), 0.001).solve()
    network = build_network(
        {
            "title_weights/embeddings": np.outer(weights.title, [1, 0, 0]),
            "text_weights/embeddings": np.outer(weights.text, [1, 0, 0]),
            "passage_weights/embeddings": weights.text[:, None],
            "verdict/kernel": np.outer([1.0, 1, 0], [1, 0, 0]),
            "verdict/bias": np.array([weights.bias, -200, -200]),
            "verdict/others_bias": np.full(2, -200.0),
        }
    )
    featuriser = load_featuriser(examples.vocabulary)
    inputs = [featuriser.encode(story.title, story.text) for story in examples.stories]
    expected = 1 / (1 + np.exp(weights.scores(examples.validated)))
    assert expected.std() > 0.05
    assert predict(network, inputs)[:, 0] == pytest.approx(expected, abs=0.01)


def test_calibration_keeps_to_the_odds_and_the_error_rates_asked_for(examples):
    chance, rows = np.random.default_rng(0), np.arange(4000)
    classes = chance.integers(2, size=len(rows))
    many = replace(
        examples, stories=[Story("", "", "")] * len(rows), classes=classes, sources=rows, folds=rows % 5
    )
    text = 3 * chance.normal(1.5 * classes)
    found = calibrate(
        np.outer(text, [0, 1, 1]), 0 * text, 0 * text, many, Tuning(false_alarms=0.05, wrongly_cleared=0.1)
    )
    suspicion, thresholds = 1 - found.probabilities[:, 0], found.thresholds
    assert classes[(suspicion > 0.7) & (suspicion < 0.9)].mean() == pytest.approx(0.8, abs=0.04)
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


def test_propaganda_is_learned_with_the_written_scams():
    stories = gather(from_outlets(), [], None, [])
    stories += [Story("", "Miracle budget.", f"#{row}", grade=0.9, is_written=True) for row in range(10)]
    stories += [Story("", "Regime budget.", f"{row}.state", "unreliable", "ppn") for row in range(10)]

    def scam_score_of_propaganda(tuning):
        examples = make_examples(stories, tuning, seed=0)
        return (
            BagFitter(examples, tuning).fit(np.ones(len(stories), bool)).scam.scores(examples.validated)[-1]
        )

    tuning = Tuning(max_words=200, max_features=400)
    without = scam_score_of_propaganda(replace(tuning, propaganda_collections=()))
    assert scam_score_of_propaganda(tuning) > max(without, 0) + 1


def test_the_propagandas_look_alikes_are_reliable_rows_on_its_subject():
    stories = gather(from_outlets(), [], None, [])
    for label, collection in (("reliable", "war"), ("unreliable", "ppn")):
        text = "The sanctions and the frontline. " * 3
        stories += [Story("", text, f"{row}.{collection}", label, collection) for row in range(6)]
    tuning = Tuning(max_words=200, max_features=400, propaganda_look_alikes=0.04)
    examples = make_examples(stories, tuning, seed=0)
    found = [set(examples.column("collection")[rows]) for rows in propaganda_pairs(examples, tuning)]
    assert found == [{"ppn"}, {"war"}]


def test_the_scam_scores_false_alarms_count_toward_the_rate_asked_for(examples):
    chance, rows = np.random.default_rng(0), np.arange(4000)
    classes = chance.integers(2, size=len(rows))
    stories = [Story("", "", "", grade=0.9, is_written=True), *[Story("", "", "")] * (len(rows) - 1)]
    many = replace(examples, stories=stories, classes=classes, sources=rows, folds=rows % 5)
    text, scam = 3 * chance.normal(1.5 * classes), 3 * chance.normal(size=len(rows))
    found = calibrate(np.outer(text, [0, 1, 1]), 0 * text, scam, many, Tuning(false_alarms=0.05))
    flagged = 1 - found.probabilities[:, 0] >= found.thresholds["flagged"]
    assert flagged[scam > 8].all()
    assert flagged[classes == 0].mean() == pytest.approx(0.05, abs=0.005)
