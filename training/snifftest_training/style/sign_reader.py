"""Trains the reader of signs, by gradient descent."""

from collections.abc import Iterator
from typing import Any

import keras
import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

from snifftest.features import Inputs
from snifftest_training.style.excerpts import Excerpts
from snifftest_training.style.network import SIGNS, Parameters, SignReader
from snifftest_training.style.solver import Floats
from snifftest_training.style.tuning import Tuning

STORIES_A_STEP = 32
STEPS_SORTED_TOGETHER = 8
LEARNING_RATE = 0.01
WEIGHT_DECAY = 0.2
DROPOUT = 0.2
OWN_SCALE = 0.07
"""How freely a word departs from what its pretrained vector says."""
SIGN_WEIGHTS = {"pressure": 1.5, "miracle": 1.5, "sourced": 2.0}
INPUTS = ("sign_tokens", "sign_voices", "sign_sentences", "sign_lengths")


class ReaderTraining:
    def __init__(self, excerpts: Excerpts, pretrained: Floats, tuning: Tuning) -> None:
        self._excerpts, self._epochs = excerpts, tuning.reader_epochs
        (tokens, dimensions), size = pretrained.shape, tuning.vector_size
        self._pretrained = tf.constant(pretrained * dimensions**0.5, tf.float32)
        # Marks have no pretrained vector, so theirs start apart and learn faster. A blank stays zero.
        scales = np.where(pretrained.any(axis=1), OWN_SCALE, 1) * (np.arange(tokens) > 0)
        self._scales = tf.constant(scales[:, None], tf.float32)
        self._own = keras.Variable(
            np.random.normal(0, 0.3, (tokens, size)) * (scales == 1)[:, None], dtype="float32"
        )
        self._projection = keras.Variable(
            np.random.normal(0, 0.5 / max(1, dimensions) ** 0.5, (dimensions, size)), dtype="float32"
        )
        self._reader = SignReader(tuning.reader_width, name="sign_reader")
        self._reader.build((size,))
        self._reader.bias.assign(np.log(excerpts.signs.mean(axis=0) + 1e-3))

    def fit(self, stories: NDArray[np.intp]) -> Parameters:
        batches = [batch for _ in range(self._epochs) for batch in self._batches(stories)]
        rate = keras.optimizers.schedules.CosineDecay(
            0.0, len(batches), warmup_target=LEARNING_RATE, warmup_steps=len(batches) // 40 + 1
        )
        optimiser = keras.optimizers.AdamW(rate, weight_decay=WEIGHT_DECAY)
        variables = [self._own, self._projection, *self._reader.weights]
        weights = tf.constant([SIGN_WEIGHTS.get(sign, 1.0) for sign in SIGNS])

        def step(inputs: Inputs, signs: Any) -> None:
            with tf.GradientTape() as tape:
                losses = tf.nn.sigmoid_cross_entropy_with_logits(signs, self._scores(inputs, DROPOUT))
                loss = tf.reduce_mean(losses * weights)
            optimiser.apply([*map(tf.convert_to_tensor, tape.gradient(loss, variables))], variables)

        signature = [
            dict.fromkeys(INPUTS, tf.TensorSpec((None, None), tf.int32)),
            tf.TensorSpec((None, len(SIGNS))),
        ]
        compiled = tf.function(step, signature, autograph=False)
        for rows, inputs in map(self._excerpts.of_stories, batches):
            compiled(inputs, self._excerpts.signs[rows])
        return {
            "word_vectors/embeddings": self._vectors(tf.range(len(self._scales))).numpy(),
            **{f"sign_reader/{weight.name}": weight.numpy() for weight in self._reader.weights},
        }

    def score(self, stories: NDArray[np.intp]) -> Iterator[tuple[NDArray[np.intp], Floats]]:
        """Rows of the excerpts, and their scores."""
        for rows, inputs in map(self._excerpts.of_stories, self._batches(stories)):
            yield rows, self._scores(inputs, 0).numpy()

    def _vectors(self, tokens: Any) -> Any:
        own = tf.gather(self._own, tokens) * tf.gather(self._scales, tokens)
        return own + tf.gather(self._pretrained, tokens) @ self._projection

    def _scores(self, inputs: Inputs, dropout: float) -> Any:
        tokens, *layout = (inputs[name] for name in INPUTS)
        distinct, places = tf.unique(tf.reshape(tokens, [-1]))  # Projecting is the dearest step.
        vectors = tf.gather(
            tf.nn.dropout(self._vectors(distinct), dropout), tf.reshape(places, tf.shape(tokens))
        )
        return tf.boolean_mask(self._reader(vectors, *layout), layout[-1] > 0)

    def _batches(self, stories: NDArray[np.intp]) -> list[NDArray[np.intp]]:
        """In random order, but each of stories of like length, which need little padding."""
        sizes = np.bincount(self._excerpts.stories, self._excerpts.lengths)
        shuffled = np.random.permutation(stories)
        blocks = np.arange(len(stories)) // (STORIES_A_STEP * STEPS_SORTED_TOGETHER)
        batches = np.array_split(
            shuffled[np.lexsort((sizes[shuffled], blocks))], -(-len(stories) // STORIES_A_STEP)
        )
        return [batches[place] for place in np.random.permutation(len(batches))]
