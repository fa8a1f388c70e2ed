import pytest

from tests.sample_articles import LABELS, sample

INSULT = "These corrupt liars and traitors are disgusting, pathetic idiots."
COVER_UP = (
    "The mainstream media is hiding the truth, because the elites do not want you to know their agenda."
)
PLEA = "Share this with everyone you know before it is too late!"
SOURCE = "The bridge will reopen in May, according to a report by the Valley Transport Authority."


def signs_of(classifier, sentence, around="unreliable"):
    signs = classifier.classify(f"{sample(around)['text']}\n{sentence}")["signs"]
    return {sign["sign"]: sign for sign in signs if sign["text"] == sentence}


@pytest.mark.parametrize(
    ("sentence", "name", "word"),
    [
        (INSULT, "loaded", "idiots"),
        (COVER_UP, "conspiracy", "agenda"),
        (PLEA, "pressure", "Share"),
        (SOURCE, "sourced", "according"),
    ],
)
def test_names_the_sign_and_its_deciding_words(classifier, sentence, name, word):
    sign = signs_of(classifier, sentence)[name]
    assert word in [sentence[start - sign["start"] : end - sign["start"]] for start, end in sign["words"]]


@pytest.mark.parametrize("sentence", [INSULT, COVER_UP, PLEA])
def test_a_reported_quotation_is_no_warning(classifier, sentence):
    reported = f"“{sentence[:-1]},” the post said."
    assert set(signs_of(classifier, reported, around="reliable")) <= {"sourced"}


def test_a_heated_article_lends_no_sign_to_a_harmless_sentence(classifier):
    assert not signs_of(classifier, "It was a cold day.")


def test_a_plain_report_names_sources_and_shows_no_warning(classifier):
    assert {sign["sign"] for sign in classifier.classify(**sample("reliable"))["signs"]} == {"sourced"}


@pytest.mark.parametrize("label", LABELS)
def test_offsets_count_code_points_of_the_callers_text(classifier, label):
    article = {field: f" 😀\u200b {value}".replace("\n", "\r\n") for field, value in sample(label).items()}
    signs = classifier.classify(**article)["signs"]
    assert signs
    for sign in signs:
        assert article[sign["field"]][sign["start"] : sign["end"]] == sign["text"]
        assert all(sign["start"] <= start < end <= sign["end"] for start, end in sign["words"])


def test_a_heading_is_no_part_of_the_sentence_after_it(classifier):
    signs = classifier.classify(f"{sample('unreliable')['text']}\nLocal news\n{INSULT}")["signs"]
    assert INSULT in [sign["text"] for sign in signs]


def test_each_side_gets_the_same_signs(classifier):
    found = [
        {
            name: len(sign["words"])
            for name, sign in signs_of(classifier, f"{who} and the {party} are corrupt liars.").items()
        }
        for who, party in [("Donald Trump", "Republicans"), ("Biden", "Democrats"), ("Starmer", "liberals")]
    ]
    assert "loaded" in found[0]
    assert found == [found[0]] * 3


def test_signs_come_only_with_evidence(classifier):
    assert classifier.classify(**sample("unreliable"), evidence=False)["signs"] == []
