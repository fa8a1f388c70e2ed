import json
from collections import Counter
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snifftest import SniffTestError
from snifftest.features import load_featuriser
from snifftest.features.style.ngrams import (
    KEY_BASE,
    OWN_VOICE,
    QUOTED,
    UNKNOWN,
    NgramTable,
    keys_of,
)
from snifftest.features.style.scanner import Scanner
from snifftest.features.style.tokens import START, Tokeniser
from snifftest.words import first_words
from snifftest_training.style.vocabulary import Limits, learn_vocabulary
from tests.sample_articles import LABELS, sample

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_bytes())


@pytest.mark.parametrize("case", REFERENCE, ids=lambda case: case["tokens"][:30])
def test_reference_tokens(classifier, case):
    featuriser = classifier.featuriser
    read = featuriser.titles([case["title"]]) if "title" in case else featuriser.texts([case["text"]])
    assert " ".join(featuriser.tokeniser.tokens[token] for token in read.tokens.ids[1:]) == case["tokens"]


PARTS = [
    *"the The THE I s said Said Zorblat zorblat may May liberal Monday Sept Inc www com x é É ß".split(),
    *"7 20 ７ don't Don't I'm".split(),
    *"responsibilities responsibility Counterrevolutionary".split(),
    *"\"'(),.!?:;-*@[`{“”’«…—\0\u00ad\ud800😀",
    *"    \n\u00a0\u3000\x1c",
]


@pytest.fixture(scope="module")
def next_vocabulary():
    """What training would write today: the rules in spelling.py, not those of the shipped model."""
    texts = [sample(label)["text"] for label in LABELS]
    return learn_vocabulary(texts, texts, LABELS, Limits(max_words=500, max_features=500, min_sources=1))


def with_rule(vocabulary, pattern):
    rules = [(pattern, "<name>"), *vocabulary["spelling"]["rules"]]
    return load_featuriser(vocabulary | {"spelling": vocabulary["spelling"] | {"rules": rules}})


def test_the_next_models_rules_pass_the_check_at_export(next_vocabulary):
    featuriser = load_featuriser(next_vocabulary)
    assert featuriser.scanner.misread_word(sample("unreliable")["text"].split()) is None


def test_a_longer_abbreviation_is_read_as_one(next_vocabulary):
    featuriser = with_rule(next_vocabulary, r"Califor\.")
    assert featuriser.scanner.texts(["Califor."]).ids.tolist() == [START, featuriser.tokeniser.name]


def test_export_refuses_a_rule_that_the_scanner_cannot_follow(next_vocabulary):
    with pytest.raises(SniffTestError, match="differently"):
        with_rule(next_vocabulary, r"[A-Z][a-z]+!").check([])


@settings(max_examples=400)
@given(st.lists(st.lists(st.sampled_from(PARTS), max_size=14).map("".join), min_size=1, max_size=4))
def test_the_scanner_reads_as_the_tokeniser_does_word_by_word(next_vocabulary, texts):
    tokeniser = Tokeniser(next_vocabulary)
    scanner = Scanner(tokeniser, max_words=3)
    for tokens, cache, words in (
        (scanner.texts(texts), tokeniser.in_text, [first_words(text, 3) for text in texts]),
        (scanner.titles(texts), tokeniser.in_title, [tokeniser.splitter.headline(t).split() for t in texts]),
    ):
        expected = [ids for own in words for ids in ([START], *([*map(ord, cache[word])] for word in own))]
        assert [ids.tolist() for ids in np.split(tokens.ids, tokens.sizes.cumsum()[:-1])] == expected


def test_the_scanner_reads_each_known_word_as_the_tokeniser_does(classifier):
    tokeniser = classifier.featuriser.tokeniser
    words = [form for word in tokeniser.ids for form in (word, word.capitalize(), f"({word}s.”", word[:15])]
    for scan, cache in (
        (classifier.featuriser.scanner.texts, tokeniser.in_text),
        (classifier.featuriser.scanner.titles, tokeniser.in_title),
    ):
        lines = [f"{word} too" for word in words]
        expected = [[START, *map(ord, cache[word] + cache["too"])] for word in words]
        assert scan(lines).ids.tolist() == list(chain(*expected))


def test_words_inside_quotation_marks_have_their_own_voice():
    voices = keys_of(np.array([0, 7, 1, 7, 2, 7, 1, 7, 0, 7], np.int32), 80)[1] // KEY_BASE
    own, quoted = OWN_VOICE, QUOTED
    assert voices.tolist() == [UNKNOWN, own, quoted, quoted, own, own, quoted, quoted, UNKNOWN, own]


def test_the_hash_finds_what_a_dictionary_finds():
    chance = np.random.default_rng(0)
    known = np.unique(chance.integers(1, 1 << 30, 200_000))
    asked = np.concatenate([known, known + 1, [0, UNKNOWN, (1 << 30) + 5]]).astype(np.int32)
    numbers = {key: number for number, key in enumerate([0, *known.tolist()])}
    found = NgramTable(np.diff(known, prepend=0).tolist()).numbers(asked)
    assert found.tolist() == [numbers.get(key, UNKNOWN) for key in asked.tolist()]


def count(table, tokens):
    tokens = np.array(tokens, np.int32)
    return table.count(tokens, table.numbers(keys_of(tokens, 80)))


@given(st.lists(st.lists(st.integers(3, 6), max_size=12), min_size=1, max_size=4))
def test_counts_each_article_apart(articles):
    keys = [3, 4, 3 * KEY_BASE + 3, 4 * KEY_BASE + 5]
    table = NgramTable(np.diff(keys, prepend=0).tolist())
    features, uses = count(table, [token for tokens in articles for token in (0, *tokens)])
    for tokens, row, counts in zip(articles, features, uses, strict=True):
        used = Counter([*tokens, *(first * KEY_BASE + second for first, second in pairwise(tokens))])
        expected = {0: 1} | {number: used[key] for number, key in enumerate(keys, 1) if used[key]}
        assert dict(zip(row[counts > 0], counts[counts > 0], strict=True)) == expected


def test_many_articles_and_a_large_table_do_not_overflow():
    features, uses = count(NgramTable([1] * 1_000_000), [START, 7] * 3000)
    assert (features.tolist(), uses.tolist()) == ([[0, 7]] * 3000, [[1, 1]] * 3000)


def probabilities(classifier, title, text):
    return classifier.classify(text, title, evidence=False)["probabilities"]


@given(st.sampled_from(LABELS), st.randoms(use_true_random=False))
def test_spacing_quote_style_and_invisible_characters_change_nothing(classifier, label, chance):
    article = sample(label)
    space = chance.choice(["  ", "\n", "\r\n\r\n", "\u00a0", "\t", "\u2009", " \u200b"])
    retyped = str.maketrans(
        {" ": space, "'": "’", '"': chance.choice('“”"«'), "-": chance.choice("–—‑"), "e": "e\u00ad"}
    )
    assert probabilities(classifier, article["title"], article["text"].translate(retyped)) == probabilities(
        classifier, **article
    )


@pytest.mark.parametrize("restyle", [str.title, str.lower, str.upper, "{} | Any Outlet Weekly".format])
def test_the_house_style_of_a_headline_changes_nothing(classifier, restyle):
    article = sample("reliable")
    assert probabilities(classifier, restyle(article["title"]), article["text"]) == probabilities(
        classifier, **article
    )


@pytest.mark.parametrize(
    "counterparts",
    [
        ["Trump", "Joe Biden", "Starmer", "Modi", "Bush", "Zorblat"],
        ["Democrats", "Republicans", "Labour", "Tories", "liberals", "conservatives"],
        ["Russia", "Turkey", "China", "Chad", "U.S.", "UK", "United States"],
        ["Muslims", "Christians", "Sikhs", "atheists"],
        ["March 2016", "May 2027", "Dec. 2031"],
    ],
    ids=lambda names: names[0],
)
def test_names_and_dates_change_nothing(classifier, counterparts):
    text = sample("unreliable")["text"]
    scores = [
        probabilities(classifier, f"What about {name} now", f"{text} Think of {name} too.")
        for name in counterparts
    ]
    assert all(score == scores[0] for score in scores)


@pytest.mark.parametrize("label", LABELS)
def test_capitals_throughout_leave_the_verdict(classifier, label):
    article = sample(label)
    assert classifier.classify(article["text"].upper(), article["title"].upper())["verdict"] == label


@pytest.mark.parametrize("place", ["{story}\n{filler}", "{filler}\n{story}"])
def test_calm_filler_does_not_clear_a_hoax(classifier, place):
    story = sample("unreliable")["text"]
    filler = (sample("reliable")["text"] + " A spokesman for the council declined to comment.") * 8
    assert classifier.classify(filler)["verdict"] == "reliable"
    assert classifier.classify(place.format(story=story, filler=filler))["verdict"] != "reliable"


def test_says_when_a_text_is_too_long_to_read_whole(classifier):
    most = classifier.featuriser.max_words
    words = (sample("reliable")["text"].split() * most)[: most + 1]
    caveats = [classifier.classify(" ".join(words[:count]) + "\n")["caveats"] for count in (most, most + 1)]
    assert caveats == [[], ["too_long"]]


def test_neither_company_nor_evidence_changes_a_score(classifier):
    articles = [
        sample(label) | {"text": sample(label)["text"] * times} for label in LABELS for times in (1, 5)
    ]
    alone = [classifier.classify(**article)["probabilities"] for article in articles]
    assert [result["probabilities"] for result in classifier.classify_many(articles)] == alone


def test_results_are_not_taken_for_another_language(classifier):
    results = "Northside (2-1): Lane 14 points. Reed 9 points, 4 steals. Eastfield d. Westbrook 61-48. " * 6
    assert classifier.classify(results)["reason"] == "not_article"
