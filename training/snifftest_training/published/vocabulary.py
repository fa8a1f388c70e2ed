"""Learns a recipe's vocabulary.json, and turns articles into ids, once."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from snifftest.errors import SniffTestError
from snifftest.features import Inputs
from snifftest.features.sequence import FIRST_WORD, SequenceFeaturiser
from snifftest.features.sequence.tokeniser import Tokeniser
from snifftest_training.corpus import Article
from snifftest_training.published.cleaning import LONGEST_WORD, PLAIN_LOWER_CASE, STOP_WORDS, drop
from snifftest_training.published.design import Design
from snifftest_training.published.resources import read_stop_words


class Vocabulary:
    """`data` goes into vocabulary.json. `encoded` holds the ids of the articles it was learned from."""

    def __init__(self, design: Design, articles: Sequence[Article]) -> None:
        stop_words = drop(read_stop_words(design.stop_words))
        cleaning = {
            "kind": "sequence",
            "inputs": design.inputs,
            "text_steps": [*PLAIN_LOWER_CASE, *design.text_steps],
            "word_steps": [stop_words if step is STOP_WORDS else step for step in design.word_steps],
            "longest_word": LONGEST_WORD,
            "length": design.max_length,
            "padded": design.padded,
        }
        tokeniser = Tokeniser(cleaning)
        tokenised = [tokeniser.split(article.title, article.text) for article in articles]
        counts: Counter[str] = Counter()
        for inputs in tokenised:
            for words in inputs.values():
                counts.update(words)
        if not counts:
            raise SniffTestError("no_words", "Cleaning leaves no words in this data. Is it in English?")

        room = design.vocabulary_size - FIRST_WORD
        commonest = [word for word, _ in counts.most_common(None if design.hashed else room)]
        self.data: dict[str, Any] = cleaning | {
            "words": [] if design.hashed else commonest,
            "buckets": room if design.hashed else 0,
        }
        self.size = design.vocabulary_size if design.hashed else FIRST_WORD + len(commonest)
        self.featuriser = SequenceFeaturiser(self.data)
        self.encoded: list[Inputs] = [
            {name: self.featuriser.encode_words(words) for name, words in inputs.items()}
            for inputs in tokenised
        ]
        self.word_of: dict[int, str] = {}
        for index, word in zip(self.featuriser.look_up(commonest), commonest, strict=True):
            self.word_of.setdefault(index, word)  # A hash bucket goes by its commonest word.
