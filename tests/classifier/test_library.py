import pickle
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

import snifftest
from snifftest import Classifier, SniffTestError
from snifftest.articles import MAX_CHARACTERS
from snifftest.page import Page
from tests.sample_articles import LABELS, sample

FRENCH = (
    "Le conseil municipal a voté mardi pour réparer le pont du port, mettant fin à un différend de deux ans. "
    "Les travaux devraient commencer au printemps et durer environ dix-huit mois, selon un rapport. "
) * 3


def of_many_lengths():
    words = " ".join(sample(label)["text"] for label in LABELS).split()
    return [
        {"title": " ".join(words[n : n + 9]), "text": " ".join(words[n : 3 * n + 40])} for n in range(150)
    ]


@pytest.mark.parametrize("label", LABELS)
def test_names_plain_cases(label):
    result = snifftest.classify(**sample(label))
    assert (result["verdict"], result["reason"]) == (label, None)
    assert sum(result["probabilities"].values()) == pytest.approx(1, abs=1e-5)


def test_a_batch_gives_exactly_the_single_results_in_order(classifier):
    articles = of_many_lengths()
    assert classifier.classify_many(articles) == [classifier.classify(**a, evidence=False) for a in articles]
    assert classifier.classify_many(articles, evidence=True) == [classifier.classify(**a) for a in articles]


def test_eight_threads_at_once_get_the_right_answers(classifier):
    articles = of_many_lengths()
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda article: snifftest.classify(**article), articles * 4))
    assert together == [classifier.classify(**article) for article in articles] * 4


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "too_short"),
        ("The council voted on Tuesday.", "too_short"),
        (" ".join(sample("reliable")["text"].split()[:49]), "too_short"),
        (" ".join(sample("reliable")["text"].split()[:50]), None),
        (sample("reliable")["text"].upper(), None),
        (sample("reliable")["text"].replace("h", "h\u200b"), None),
        (FRENCH, "not_english"),
        ("市议会周二投票决定修复港口大桥。" * 30, "not_english"),
    ],
)
def test_stays_silent_with_the_reason(classifier, text, reason):
    result = classifier.classify(text)
    assert result["reason"] == reason
    assert (result["verdict"] == "unscored") == (result["probabilities"] is None) == (reason is not None)


def test_a_very_long_article_is_judged_by_its_opening(classifier):
    text = sample("reliable")["text"]
    assert classifier.classify(text * 4000) == classifier.classify(text * 60)
    assert classifier.classify(text * 60)["verdict"] == "reliable"


def test_an_address_gives_advice_even_where_the_writing_is_unscored(classifier):
    forged = {"text": FRENCH, "url": "https://lemonde.example/story"}
    plain, unscored = classifier.classify_many([sample("reliable"), forged])
    assert (plain["verdict"], plain["advice"], plain["outlet"]) == ("reliable", "none", None)
    assert (unscored["verdict"], unscored["advice"], unscored["ground"]) == ("unscored", "warning", "outlet")
    assert unscored["outlet"]["imitates"] == "lemonde.fr"
    assert snifftest.classify(**forged) == unscored


def test_articles_from_a_generator_are_let_go_as_they_are_judged(classifier, monkeypatch):
    monkeypatch.setattr("snifftest.classifier.CHARACTERS_IN_HAND", 1000)
    held = weakref.WeakSet()

    def pages():
        for n in range(200):
            assert len(held) < 40
            held.add(page := Page("", f"Article {n}."))
            yield page

    assert len(classifier.classify_many(pages())) == 200


def test_empty_cells_count_as_empty(classifier):
    text = sample("satire")["text"]
    results = classifier.classify_many(
        [text, {"text": text, "title": None}, {"text": text, "title": float("nan")}]
    )
    assert results[0] == results[1] == results[2]


@pytest.mark.parametrize(
    ("articles", "code"),
    [
        ([b"bytes"], "bad_input"),
        ([{"body": "no text key"}], "bad_input"),
        ("one article", "bad_input"),
        (["x" * (MAX_CHARACTERS + 1)], "too_large"),
    ],
    ids=["bytes", "no text", "not a list", "too large"],
)
def test_refuses_bad_input(classifier, articles, code):
    with pytest.raises(SniffTestError) as refusal:
        classifier.classify_many(articles)
    assert refusal.value.code == code


@pytest.mark.parametrize("name", ["settings.json", "vocabulary.json", "model.tflite"])
def test_refuses_a_damaged_model(model_with, name):
    folder = model_with()
    (folder / name).write_bytes((folder / name).read_bytes()[:100])
    with pytest.raises(SniffTestError, match="damaged"):
        Classifier.load(folder)


def test_refuses_a_later_format_and_a_folder_that_is_no_model(model_with, tmp_path):
    with pytest.raises(SniffTestError, match="format 99"):
        Classifier.load(model_with(format=99))
    with pytest.raises(SniffTestError, match="not a model folder"):
        Classifier.load(tmp_path)


def test_a_pickle_opens_the_same_folder(model_with):
    assert pickle.loads(pickle.dumps(Classifier.load(model_with(version="mine")))).version == "mine"


def test_needs_no_training_framework():
    code = "import snifftest, sys; snifftest.classify('the ' * 60); "
    code += "print({'keras', 'tensorflow'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert (done.stdout.strip(), done.stderr) == ("set()", "")
