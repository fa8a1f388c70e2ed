"""One field of every article as an array of word ids, so that counting is array arithmetic."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

# A mark is a token too, so that no phrase runs across it. Dots and apostrophes keep "U.S" and "don't" whole.
TOKEN = re.compile(r"\w+(?:[-.'’]\w+)*|[^\w\s]")
CONTRACTION = re.compile(r"n?['’]t$|['’]\w+$")
LONGEST_WORD = 40


class Tokens:
    def __init__(self, texts: Iterable[str]) -> None:
        spellings: defaultdict[str, int] = defaultdict(count().__next__)
        stream, lengths = array("i"), []
        for text in texts:
            tokens = [*TOKEN.findall(text), "."]
            stream.extend(map(spellings.__getitem__, tokens))
            lengths.append(len(tokens))
        cased = np.asarray(stream)
        forms = pd.DataFrame({"form": pd.Series(list(spellings), dtype=object), "uses": np.bincount(cased)})
        forms["word"], folded = pd.factorize(forms["form"].map(str.lower))

        self.ids: NDArray[np.int32] = forms["word"].to_numpy(np.int32)[cased]
        self.rows = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
        self.forms: list[str] = forms["form"][forms.groupby("word")["uses"].idxmax()].tolist()
        """The most common spelling of each word."""
        self.is_word = np.array([word[0].isalnum() and len(word) <= LONGEST_WORD for word in folded])
        self.is_content = self.is_word & [
            len(word) > 1 and not word[0].isdigit() and not _is_stop_word(word) for word in folded
        ]

    def word_counts(self) -> NDArray[np.intp]:
        return np.bincount(self.rows[self.is_word[self.ids]], minlength=self.rows[-1] + 1)

    def presence(self) -> csr_array:
        """Whether each article, by row, has each token."""
        return csr_array((np.ones(len(self.ids), bool), (self.rows, self.ids)))

    def top_phrases(self, length: int, chosen: NDArray[np.bool_], most: int) -> dict[str, int]:
        """Runs of words in the chosen articles that neither start nor end with a stop word."""
        ids = self.ids[chosen[self.rows]]
        columns = [ids[offset : max(len(ids) - length + 1, 0) + offset] for offset in range(length)]
        kept = self.is_content[columns[0]] & self.is_content[columns[-1]]
        for middle in columns[1:-1]:
            kept &= self.is_word[middle]
        counts = pd.DataFrame({offset: column[kept] for offset, column in enumerate(columns)}).value_counts()
        return {
            " ".join(self.forms[word] for word in words).lower(): int(uses)
            for words, uses in counts.head(most).items()
        }


def _is_stop_word(word: str) -> bool:
    return CONTRACTION.sub("", word) in ENGLISH_STOP_WORDS
