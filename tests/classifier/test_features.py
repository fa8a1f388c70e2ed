import json
from collections import Counter
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snifftest.features.style.ngrams import (
    KEY_BASE,
    OWN_VOICE,
    QUOTED,
    UNKNOWN,
    NgramTable,
    keys_of,
)
from snifftest.features.style.scanner import Scanner
from snifftest.features.style.tokens import START
from snifftest.words import first_words
from tests.sample_articles import LABELS, sample

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_bytes())


@pytest.mark.parametrize("case", REFERENCE, ids=lambda case: case["tokens"][:30])
def test_reference_tokens(classifier, case):
    scanner, names = classifier.featuriser.scanner, classifier.featuriser.tokeniser.tokens
    tokens = scanner.titles([case["title"]]) if "title" in case else scanner.texts([case["text"]])
    assert " ".join(names[token] for token in tokens.ids[1:]) == case["tokens"]


PARTS = [
    *"the The THE I s said Said Zorblat zorblat may May liberal Monday Sept Inc www com x é É ß".split(),
    *"7 20 ７ don't Don't I'm".split(),
    *"responsibilities responsibility Counterrevolutionary".split(),
    *"\"'(),.!?:;-*@[`{“”’«…—\0\u00ad\ud800😀",
    *"    \n\u00a0\u3000\x1c",
]


@settings(max_examples=400)
@given(st.lists(st.lists(st.sampled_from(PARTS), max_size=14).map("".join), min_size=1, max_size=4))
def test_the_scanner_reads_as_the_tokeniser_does_word_by_word(classifier, texts):
    tokeniser = classifier.featuriser.tokeniser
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
    voices = keys_of(np.array([0, 7, 1, 7, 2, 7, 1, 7, 0, 7], np.int32))[1] // KEY_BASE
    own, quoted = OWN_VOICE, QUOTED
    assert voices.tolist() == [UNKNOWN, own, quoted, quoted, own, own, quoted, quoted, UNKNOWN, own]


def test_the_hash_finds_what_a_dictionary_finds():
    chance = np.random.default_rng(0)
    known = np.unique(chance.integers(1, 1 << 30, 200_000))
    asked = np.concatenate([known, known + 1, [0, UNKNOWN, (1 << 30) + 5]]).astype(np.int32)
    numbers = {key: number for number, key in enumerate([0, *known.tolist()])}
    found = NgramTable(np.diff(known, prepend=0).tolist()).numbers(asked)
    assert found.tolist() == [numbers.get(key, UNKNOWN) for key in asked.tolist()]


@given(st.lists(st.lists(st.integers(3, 6), max_size=12), min_size=1, max_size=4))
def test_counts_each_article_apart(articles):
    keys = [3, 4, 3 * KEY_BASE + 3, 4 * KEY_BASE + 5]
    table = NgramTable(np.diff(keys, prepend=0).tolist())
    features, uses = table.count(np.array([token for tokens in articles for token in (0, *tokens)], np.int32))
    for tokens, row, counts in zip(articles, features, uses, strict=True):
        used = Counter([*tokens, *(first * KEY_BASE + second for first, second in pairwise(tokens))])
        expected = {0: 1} | {number: used[key] for number, key in enumerate(keys, 1) if used[key]}
        assert dict(zip(row[counts > 0], counts[counts > 0], strict=True)) == expected


def test_many_articles_and_a_large_table_do_not_overflow():
    features, uses = NgramTable([1] * 1_000_000).count(np.tile(np.array([START, 7], np.int32), 3000))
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
        ["Trump", "Biden", "Starmer", "Modi", "Bush", "Zorblat"],
        ["Democrats", "Republicans", "Labour", "Tories", "liberals", "conservatives"],
        ["Russia", "Turkey", "China", "Chad", "U.S.", "UK"],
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
