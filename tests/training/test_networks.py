"""The forms that train fast compute what the served, published networks do."""

from dataclasses import replace

import keras
import numpy as np
import pytest

from snifftest_training.published.batches import Batches
from snifftest_training.published.embeddings import Embeddings
from snifftest_training.published.networks import build
from snifftest_training.recipe import load_recipe


@pytest.mark.filterwarnings("ignore:.*does not support masking")
@pytest.mark.parametrize("fields", [("title", "text"), ("title",)])
@pytest.mark.parametrize("recipe", ["towers", "pooled", "bigru", "lstm", "bilstm", "glove-gru"])
def test_padding_in_training_changes_nothing(recipe, fields):
    design = replace(load_recipe(recipe).design, fields=fields, max_length=6, units=4)
    served, trained = (build(design, Embeddings(9, 3, for_training=flag)) for flag in (False, True))
    chance = np.random.default_rng(0)
    trained.set_weights([chance.normal(0.2, 0.7, weight.shape) for weight in trained.get_weights()])
    served.set_weights(trained.get_weights())
    padded = {name: np.array([[2 + n, 5, 1, 0, 0, 0]], "int32") for n, name in enumerate(design.inputs)}
    as_served = padded if design.padded else {name: ids[:, :3] for name, ids in padded.items()}
    np.testing.assert_allclose(
        trained(padded)["probabilities"], served(as_served)["probabilities"], rtol=1e-4, atol=1e-6
    )


def test_sparse_dropout_has_the_mean_and_spread_of_the_plain_one():
    keras.utils.set_random_seed(0)
    table = np.array([[1, -2], [5, 0], [0, 3]], "float32")
    rows = np.tile(np.array([1, 2, 2, 0, 0, 0, 0, 0], "int32"), (20_000, 1))
    figures = []
    for for_training in (False, True):
        ids = keras.Input((8,), dtype="int32")
        model = keras.Model(ids, Embeddings(3, 2, table, for_training).average("embedding", 0.2)(ids))
        averages = model(rows, training=True).numpy()
        figures.append([averages.mean(axis=0), averages.std(axis=0)])
    np.testing.assert_allclose(*figures, atol=0.015)
    assert np.min(figures[0][1]) > 0.2


def test_pooled_has_the_published_size():
    design = load_recipe("pooled").design
    model = build(design, Embeddings(design.vocabulary_size, design.embedding_size))
    assert model.count_params() == 2000 * 10 + (20 * 32 + 32) + (32 + 1)


def test_batches_serve_every_row_once_with_little_padding():
    chance = np.random.default_rng(0)
    rows = [{"ids": np.full(length, n + 1, "int32")} for n, length in enumerate(chance.integers(1, 500, 999))]
    batches = list(Batches(rows, [n % 2 == 0 for n in range(999)], 32).epoch(chance))
    assert sorted(first for inputs, _ in batches for first in inputs["ids"][:, 0]) == list(range(1, 1000))
    assert all((inputs["ids"][:, 0] % 2 == targets).all() for inputs, targets in batches)
    assert sum(inputs["ids"].size for inputs, _ in batches) < 1.4 * sum(len(row["ids"]) for row in rows)
