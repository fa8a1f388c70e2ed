import numpy as np
from scipy import sparse

from snifftest_training.style.anchor import Outline, weight_changes


def articles(chance, count, own_words=()):
    """Rows of 40 words out of 1,000, some far commoner than others, at unit length."""
    odds = 1 / np.arange(1, 1001)
    counts = np.pad(chance.multinomial(40, odds / odds.sum(), count), [(0, 0), (0, 5)])
    counts[:, list(own_words)] = 1
    return sparse.csr_array(np.sqrt(counts / counts.sum(axis=1, keepdims=True)))


def test_rows_of_one_label_are_learned_by_their_own_words_and_move_no_others():
    chance, own_words = np.random.default_rng(0), range(1000, 1005)
    outline = Outline.of(articles(chance, 2000), chance.integers(2, size=2000))
    flagged = np.full(100, 2.0)
    changes = weight_changes(articles(chance, 100, own_words), flagged, np.zeros(100, bool), outline)
    assert (2 + articles(chance, 200, own_words) @ changes).max() < 0
    assert np.abs(articles(chance, 200) @ changes).max() < 0.1
