import json
import re
from collections import Counter
from functools import partial
from itertools import pairwise, product
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snifftest.features.style import memory
from snifftest.features.style.memory import WordMemory
from snifftest.features.style.ngrams import (
    KEY_BASE,
    OWN_VOICE,
    QUOTED,
    UNKNOWN,
    NgramTable,
    keys_of,
)
from snifftest.features.style.plain import CLOSERS, OPENERS, STOPS, PlainReader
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


def assert_reads_word_by_word(tokeniser, *batches):
    read_plain = PlainReader(tokeniser).read
    for read, are_titles in ((tokeniser.in_text, False), (tokeniser.in_title, True)):
        remembered = WordMemory(read, partial(read_plain, are_titles=are_titles))
        for texts in batches:
            ids, places, _ = remembered.tokens(Scanner(tokeniser.splitter).words(texts, 3))
            packed = [each for text in texts for each in (chr(START), *map(read, first_words(text, 3)))]
            assert [*zip(places.tolist(), map(chr, ids.tolist()), strict=True)] == [
                (place, token) for place, each in enumerate(packed) for token in each
            ]


@settings(max_examples=300)
@given(
    st.lists(st.lists(st.sampled_from(PARTS), max_size=14).map("".join), min_size=1, max_size=4),
    st.sampled_from([(1, 200), (10, 10_000)]),
    st.booleans(),
)
def test_arrays_read_as_the_tokeniser_does_word_by_word(next_vocabulary, texts, room, case_blind):
    constants = next_vocabulary["constants"] | {"case_blind": case_blind}
    retyped = [text.replace("7", "2").replace("”", '"') for text in texts]
    with patch.multiple(memory, SLOT_BITS=room[0], MOST_BYTES=room[1]):
        assert_reads_word_by_word(Tokeniser(next_vocabulary | {"constants": constants}), texts, retyped)


def test_arrays_read_each_known_word_as_the_tokeniser_does(classifier):
    tokeniser = classifier.featuriser.tokeniser
    assert_reads_word_by_word(tokeniser, [f"{w.capitalize()} ({w}s.” {w[:15]}" for w in tokeniser.ids])


@pytest.mark.parametrize("more_rules", [[], [(r"Califor\.", "<name>")]])
def test_arrays_follow_the_rules_of_the_next_model(next_vocabulary, more_rules):
    spelling = next_vocabulary["spelling"] | {"rules": more_rules + next_vocabulary["spelling"]["rules"]}
    tokeniser = Tokeniser(next_vocabulary | {"spelling": spelling})
    words = [*re.findall("[A-Za-z]+", tokeniser.splitter.rules), "council", "Council"]
    marked = product(["", *OPENERS], words, ["", *STOPS], ["", *CLOSERS])
    assert_reads_word_by_word(tokeniser, [*map("".join, marked)])


def test_a_word_is_read_once_unless_it_is_too_long_to_tell_from_others(next_vocabulary):
    read = []
    remembered = WordMemory(lambda word: read.append(word) or word[-1])
    words = Scanner(Tokeniser(next_vocabulary).splitter).words(["x ab ab " + "a" * 16 + "b " + "a" * 17], 9)
    for _ in range(2):
        assert "".join(map(chr, remembered.tokens(words).ids[1:])) == "xbbba"
    assert Counter(read) == {"x": 1, "ab": 1, "a" * 16 + "b": 2, "a" * 17: 2}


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
    return table.count(tokens, table.numbers_of_rows(keys_of(tokens, 80)))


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
    assert (features[:, :2].tolist(), uses[:, :2].tolist()) == ([[0, 7]] * 3000, [[1, 1]] * 3000)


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


def test_words_packed_with_marks_are_read_only_so_far(classifier):
    plain = sample("reliable")["text"]
    packed = f"{plain} " + f"{'a!' * 40} " * 2000
    featuriser = classifier.featuriser
    assert len(featuriser.texts([packed]).tokens.ids) == 4 * featuriser.max_words
    assert [each["caveats"] for each in classifier.classify_many([packed, plain])] == [["too_long"], []]


def test_neither_company_nor_evidence_changes_a_score(classifier):
    articles = [
        sample(label) | {"text": sample(label)["text"] * times} for label in LABELS for times in (1, 5)
    ]
    alone = [classifier.classify(**article)["probabilities"] for article in articles]
    assert [result["probabilities"] for result in classifier.classify_many(articles)] == alone


def test_results_are_not_taken_for_another_language(classifier):
    results = "Northside (2-1): Lane 14 points. Reed 9 points, 4 steals. Eastfield d. Westbrook 61-48. " * 6
    assert classifier.classify(results)["reason"] == "not_article"
