"""The sentences that are marked with signs, as the solver and the reader of signs take them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from snifftest.features import Inputs
from snifftest.features.style.featuriser import IN_HEADLINE, SentenceFeaturiser, reader_inputs, voices_of
from snifftest.features.style.tokens import START
from snifftest_training.style.matrices import Reader, in_batches
from snifftest_training.style.network import SENTENCE_SLACK, SIGNS, size_factor
from snifftest_training.style.rows import Marked, Story
from snifftest_training.style.solver import Rows


class Excerpts:
    """A row for each marked sentence, story by story."""

    def __init__(self, stories: Sequence[Story], featuriser: SentenceFeaturiser) -> None:
        self._featuriser = featuriser
        of_texts = [(row, marked) for row, story in enumerate(stories) for marked in story.sentences]
        of_titles: list[tuple[int, Marked]] = [
            (row, (story.title, story.title_signs))
            for row, story in enumerate(stories)
            if story.title_signs is not None
        ]
        tokens = self._read(featuriser.texts, of_texts) + self._read(featuriser.titles, of_titles)
        for headline in tokens[len(of_texts) :]:
            headline[1] = IN_HEADLINE
        marks = of_texts + of_titles
        order = np.argsort([row for row, _ in marks], kind="stable")
        self._tokens = [tokens[place] for place in order]
        self.stories = np.array([row for row, _ in marks])[order]
        self.signs = np.array([[sign in signs for sign in SIGNS] for _, (_, signs) in marks], np.float32)[
            order
        ]
        self.lengths = np.array([each.shape[1] for each in self._tokens])

        numbers = np.hstack([each[2:] for each in self._tokens])
        sentences = np.broadcast_to(
            np.arange(len(marks), dtype=np.int32).repeat(self.lengths), numbers.shape
        )[numbers > 0]
        values = size_factor(self.lengths, SENTENCE_SLACK).astype(np.float32)[sentences]
        shape = len(marks), len(featuriser.text_table)
        self.rows = Rows(csr_array((values, (sentences, numbers[numbers > 0])), shape))

    def of_stories(self, stories: NDArray[np.intp]) -> tuple[NDArray[np.intp], Inputs]:
        """Their sentences' rows, and the reader's inputs."""
        firsts, ends = self.stories.searchsorted(stories), self.stories.searchsorted(stories, "right")
        rows = np.concatenate([*map(np.arange, firsts, ends)])
        ids, voices = np.hstack([self._tokens[row][:2] for row in rows])
        return rows, reader_inputs(self._featuriser.lay_out(self.lengths[rows], ends - firsts), ids, voices)

    def _read(self, read: Reader, marks: Sequence[tuple[int, Marked]]) -> list[NDArray[np.int32]]:
        """Each sentence as five rows: its tokens, their voices, and their three features."""
        sentences = []
        for tokens, keys, _ in in_batches(read, (text for _, (text, _) in marks)):
            rows = np.vstack([tokens.ids, voices_of(keys), self._featuriser.text_table.numbers(keys)])
            sentences += np.split(rows, np.flatnonzero(tokens.ids == START)[1:], axis=1)
        return [rows[:, : self._featuriser.finder.longest] for rows in sentences]
