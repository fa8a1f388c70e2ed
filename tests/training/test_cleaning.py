"""Each recipe cleans as it was published."""

from dataclasses import replace

import pytest

from snifftest.features.sequence import FIRST_WORD, PADDING, UNKNOWN
from snifftest.features.sequence.tokeniser import Tokeniser
from snifftest_training.corpus import Article
from snifftest_training.published.vocabulary import Vocabulary
from snifftest_training.recipe import load_recipe


@pytest.fixture
def vocabulary(files):
    def learn(recipe, text="b a a", **changes):
        design = load_recipe(recipe).design
        stop_words = "none" if design.stop_words == "none" else str(files / "stop.txt")
        design = replace(design, **{"stop_words": stop_words, **changes})
        return Vocabulary(design, [Article(text, "", "reliable")])

    return learn


@pytest.mark.parametrize(
    ("recipe", "title", "text", "expected"),
    [
        (
            "towers",
            "The U.S. Vote!",
            "Don’t\xa0re\xadcount",
            {"title": "the us vote", "text": "dont recount"},
        ),
        ("towers", "Café", "CAFE\u0301 😀 中文", {"title": "cafe", "text": "cafe"}),
        ("pooled", "The vote", "Don’t do that, or that", {"title": "vote", "text": "do that or"}),
        (
            "bigru",
            "Donald Trump wins",
            "WASHINGTON (Reuters) - True, the 21st Century Wire construed it.",
            {"article": "wins the construed it"},
        ),
        (
            "lstm",
            "Ponies [VIDEO]",
            "<p>The relational,</p> 4x4s: https://a.example/b are hopping",
            {"article": "poni relat ar hop"},
        ),
        ("glove-gru", "They’re sure it won't hit 3rd", "Unread", {"article": "they are sure it will hit rd"}),
    ],
)
def test_words(vocabulary, recipe, title, text, expected):
    words = Tokeniser(vocabulary(recipe).data).split(title, text)
    assert {name: " ".join(each) for name, each in words.items()} == expected


def test_the_commonest_words_get_ids_and_the_rest_is_unknown_or_padding(vocabulary):
    inputs = vocabulary("pooled", vocabulary_size=3, max_length=3).featuriser.encode("a b", "b a a a")
    assert inputs["title"].tolist() == [FIRST_WORD, UNKNOWN, PADDING]
    assert inputs["text"].tolist() == [UNKNOWN, FIRST_WORD, FIRST_WORD]


def test_hashing_covers_unseen_words_and_never_gives_padding(vocabulary):
    featuriser = vocabulary("lstm", vocabulary_size=4).featuriser
    assert set(featuriser.encode("", " ".join("bcdefghijklmnop"))["article"]) == {2, 3}
    assert featuriser.encode("", "")["article"].tolist() == [UNKNOWN]
