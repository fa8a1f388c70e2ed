"""`train --from`, on the shipped model and on a folder of format 1."""

from dataclasses import replace

import pytest

from snifftest import Classifier
from snifftest.model_folder import NOTICE, SHIPPED
from snifftest_cli.main import main
from snifftest_training.corpus import Article
from snifftest_training.predict import score_articles
from snifftest_training.style.adapt import adapt
from tests.browser_twin import assert_twins_agree
from tests.sample_articles import LABELS, sample
from tests.training.made_up import made_up_articles, write_articles
from tests.training.test_model_folder import OLD, REFERENCE


def retold(label, as_label, count):
    return [
        Article(sample(label)["title"], f"{row}. {sample(label)['text']}", as_label) for row in range(count)
    ]


def test_corrections_of_one_label_change_their_like_and_nothing_else(tmp_path):
    data = write_articles(tmp_path / "data.csv", retold("satire", "reliable", 40))
    assert main(["train", "--from", "shipped", "--data", str(data), "--out", str(tmp_path / "run")]) == 0
    assert main(["export", str(tmp_path / "run"), "--out", str(tmp_path / "model")]) == 0

    assert (tmp_path / "model" / NOTICE).read_bytes() == (SHIPPED / NOTICE).read_bytes()
    (tmp_path / "model" / NOTICE).write_text("With my own rows.")

    articles = [sample(label) for label in LABELS]
    results = assert_twins_agree(tmp_path / "model", articles)
    assert [result["verdict"] for result in results[:2]] == ["reliable", "unreliable"]
    assert results[2]["probabilities"]["reliable"] > 0.5
    shipped = Classifier.load().classify_many(articles[:2], evidence=True)
    assert [result["signs"] for result in results[:2]] == [result["signs"] for result in shipped]

    again = adapt(tmp_path / "model", retold("unreliable", "satire", 40))
    [[_, unreliable, satire]] = score_articles(
        again.network, again.vocabulary, retold("unreliable", "satire", 1)
    )
    assert satire > unreliable


def test_a_model_of_format_1_is_adapted_from_where_it_stood():
    articles = [Article(label="reliable", **article) for article in REFERENCE["articles"]]
    before = [result["probabilities"]["reliable"] for result in REFERENCE["results"]["style-model"]]

    def after(rows):
        model = adapt(OLD / "style-model", rows)
        return score_articles(model.network, model.vocabulary, articles)[:, 0]

    assert after(articles[:1]) == pytest.approx(before, abs=1e-4)  # It is right about that one already.
    flipped = [replace(article, label="reliable") for article in made_up_articles(400)[1::2]]
    assert min(after(flipped)[1::2]) > 0.5


@pytest.mark.parametrize(
    ("arguments", "message"),
    [([str(OLD / "pooled-model")], "is of pooled"), (["shipped", "--max-length", "9"], "no overrides")],
)
def test_refuses_clearly(tmp_path, capsys, arguments, message):
    data = write_articles(tmp_path / "data.csv", made_up_articles(20))
    assert main(["train", "--data", str(data), "--out", str(tmp_path / "run"), "--from", *arguments]) == 1
    assert message in capsys.readouterr().err
