from itertools import combinations

import pytest

from tests.sample_articles import LABELS, sample


@pytest.mark.parametrize("label", LABELS)
def test_offsets_count_code_points_of_the_callers_text(classifier, label):
    article = {field: f" 😀\u200b {value}".replace("\n", "\r\n") for field, value in sample(label).items()}
    evidence = classifier.classify(**article)["evidence"]
    assert 2 <= len(evidence) <= 6
    assert all(article[e["field"]][e["start"] : e["end"]] == e["text"] for e in evidence)
    for one, other in combinations(evidence, 2):
        assert one["field"] != other["field"] or one["end"] <= other["start"] or other["end"] <= one["start"]


def test_points_each_way_in_a_mixed_article(classifier):
    calm, heated = sample("reliable")["text"], sample("unreliable")["text"]
    evidence = classifier.classify(calm + heated)["evidence"]
    assert {passage["weight"] > 0 for passage in evidence} == {True, False}
    assert all(passage["text"] in (heated if passage["weight"] > 0 else calm) for passage in evidence)


def test_deleting_a_passage_moves_the_score_the_other_way(classifier):
    text = sample("reliable")["text"] + sample("unreliable")["text"]
    result = classifier.classify(text)
    assert result["evidence"]
    for passage in result["evidence"]:
        without = classifier.classify(text.replace(passage["text"], ""))
        assert (without["probabilities"]["reliable"] - result["probabilities"]["reliable"]) * passage[
            "weight"
        ] > 0


@pytest.mark.parametrize(
    "furniture",
    [
        "Subscribe now for the shocking truth that the corrupt media hides from you!",
        "The Shocking Truth That The Corrupt Media Hides",
        ", , , ! ! ! ,",
    ],
)
def test_furniture_is_never_shown(classifier, furniture):
    text = sample("reliable")["text"]
    evidence = classifier.classify(f"{furniture}\n{text}")["evidence"]
    assert evidence
    assert all(passage["text"] in text for passage in evidence)
