"""The Keras network.

Bags of features score the whole article three ways: as unreliable, as satire and as a calm scam. Its worst
passage puts a floor under the first. Where signs are wanted, weights and a small reader score each sentence.
"""

from collections.abc import Mapping
from typing import Any

import keras
import numpy as np
import tensorflow as tf
from keras import ops
from numpy.typing import NDArray

from snifftest_training.style.spelling import CONSTANTS

Parameters = Mapping[str, NDArray[Any]]
"""Each weight of the network, as "layer/weight"."""

WARNING_SIGNS = ("loaded", "conspiracy", "alarm", "pressure", "miracle", "vague")
SIGNS = (*WARNING_SIGNS, "sourced")
SIGN_SHARES = ("reader_share", "weights_share", "text_share", "bias")

MAX_SCORE = 40.0
CHUNK, SENTENCE_CHUNKS = CONSTANTS["chunk_tokens"], CONSTANTS["sentence_chunks"]
PASSAGE_CHUNKS = 16
# So that a word or two alone cannot make a sentence or a passage extreme.
SENTENCE_SLACK, PASSAGE_SLACK = 4, 20
FEATURES_A_TOKEN = 3
# Coarse steps zip to under a byte a weight, and move no score by a visible amount.
STEPS = {
    "title_weights": 1 / 64,
    "text_weights": 1 / 64,
    "passage_weights": 1 / 16,
    "sign_weights": 1 / 8,
    "word_vectors": 1 / 16,
}

registered = keras.saving.register_keras_serializable("snifftest")


class Layer(keras.layers.Layer):  # type: ignore[misc]
    def add_zeros(self, **shapes: tuple[int, ...]) -> None:
        for name, shape in shapes.items():
            setattr(self, name, self.add_weight(shape=shape, initializer="zeros", name=name))


@registered
class Votes(Layer):
    """Scales a feature's weights by the root of its share of all uses, so repeating it soon stops paying."""

    def call(self, weights: Any, uses: Any) -> Any:
        uses = ops.cast(uses, "float32")
        shares = ops.expand_dims(ops.sqrt(uses / ops.sum(uses, axis=1, keepdims=True)), 1)
        # LiteRT is faster with the long axis last. The second swap cancels the next layer's.
        return ops.swapaxes(ops.swapaxes(weights, 1, 2) * shares, 1, 2)


@registered
class Embedding(keras.layers.Embedding):  # type: ignore[misc]
    def call(self, ids: Any) -> Any:
        return tf.gather(self.embeddings, ids)  # Keras's own takes three more steps, for negative ids.


@registered
class BothFeatures(Layer):
    """Each token's weights. One lookup serves words and pairs, or the converter would store two tables."""

    def __init__(self, features: int, columns: int, **options: Any) -> None:
        super().__init__(**options)
        self.add_zeros(embeddings=(features, columns))

    def call(self, words: Any, pairs: Any) -> Any:
        weights = tf.gather(self.embeddings, ops.stack([words, pairs]))
        return weights[0] + weights[1]


@registered
class WorstPassage(Layer):
    def call(self, weights: Any, words: Any) -> Any:
        by_chunk = ops.average_pool(ops.concatenate([weights, ops.minimum(_column(words), 1.0)], 2), CHUNK)
        # The padding leaves one empty passage in every row, however long the others in its batch.
        padded = ops.pad(by_chunk, [[0, 0], [PASSAGE_CHUNKS, PASSAGE_CHUNKS], [0, 0]])
        sums = ops.average_pool(padded, PASSAGE_CHUNKS, 1) * (CHUNK * PASSAGE_CHUNKS)
        return ops.max(sums[:, :, :1] * size_factor(sums[:, :, 1:], PASSAGE_SLACK), axis=1)


@registered
class Verdict(Layer):
    """Gives the probabilities, how far each vote moves the odds against reliable, and the text's score."""

    def build(self, title_shape: Any, text_shape: Any) -> None:
        self.add_zeros(kernel=(3, 3), bias=(3,), others_bias=(2,))

    def call(self, title: Any, text: Any, passage: Any) -> Any:
        title, text = (ops.swapaxes(votes, 1, 2) for votes in (title, text))  # Twice as fast in LiteRT.
        of_title, of_text = ops.sum(title, axis=2), ops.sum(text, axis=2)
        readings = ops.expand_dims(ops.concatenate([of_title[:, :1], of_text[:, :1], passage], 1), 2)
        lines = ops.sum(readings * self.kernel, axis=1) + self.bias
        # The whole article's score, or the floor that its worst passage sets: calm filler cannot lower that.
        unreliable = ops.maximum(lines[:, :1], ops.minimum(lines[:, 1:2], lines[:, 2:]))
        satire_and_scam = of_title[:, 1:] + of_text[:, 1:] + self.others_bias
        # A softmax, spelled out: LiteRT's own differs in the last digit with a row's place in the batch.
        odds = ops.exp(ops.minimum(ops.concatenate([unreliable, satire_and_scam], 1), MAX_SCORE))
        by_label = ops.concatenate([odds[:, :1] + odds[:, 2:], odds[:, 1:2]], 1)
        suspect = ops.sum(by_label, 1, keepdims=True)
        probabilities = ops.pad(by_label, [[0, 0], [1, 0]], constant_values=1) / (1 + suspect)
        slopes = odds / (suspect + 1e-30) * ops.pad(self.kernel[0, :1], [[0, 2]], constant_values=1)
        contributions = ops.sum(ops.concatenate([title, text], 2) * ops.expand_dims(slopes, 2), axis=1)
        return probabilities, contributions, of_text[:, :1]


@registered
class SignReader(Layer):
    """Scores each sentence by its runs of three words, all its words, its neighbours and its article."""

    def __init__(self, width: int, **options: Any) -> None:
        super().__init__(**options)
        self.width = width

    def build(self, vectors_shape: tuple[int, ...]) -> None:
        size, width = vectors_shape[-1], self.width
        for name, shape in {
            "voices": (2, size),
            "runs": (3, size, width),
            "hidden": (3, width + size, width),
            "context": (width + size, width),
            "kernel": (2 * width + size, len(SIGNS)),
        }.items():
            setattr(self, name, self.add_weight(shape=shape, initializer="glorot_uniform", name=name))
        self.add_zeros(runs_bias=(width,), hidden_bias=(width,), bias=(len(SIGNS),))

    def call(self, vectors: Any, voices: Any, sentences: Any, lengths: Any) -> Any:
        lengths = _column(lengths)
        vectors += _dense(tf.one_hot(voices - 1, 2), self.voices)
        runs = ops.max_pool(ops.conv(vectors, self.runs, padding="same"), CHUNK)
        runs = ops.max_pool(_chunks_of(ops.relu(runs + self.runs_bias), sentences), SENTENCE_CHUNKS)
        words = sentence_sums(vectors, sentences) * ops.rsqrt(lengths + SENTENCE_SLACK)
        own = ops.concatenate([runs, words], 2)
        article = ops.sum(own, 1, keepdims=True) / ops.maximum(
            ops.sum(ops.minimum(lengths, 1.0), 1, True), 1.0
        )
        hidden = ops.relu(
            ops.conv(own, self.hidden, padding="same") + _dense(article, self.context) + self.hidden_bias
        )
        return _dense(ops.concatenate([own, hidden], 2), self.kernel) + self.bias


@registered
class Signs(Layer):
    """The log odds of each shown sign in each sentence: by the reader, the weights and the text's score."""

    def build(self, read_shape: Any) -> None:
        self.add_zeros(**dict.fromkeys(SIGN_SHARES, (len(SIGNS),)))

    def call(self, read: Any, weights: Any, score: Any, sentences: Any, lengths: Any) -> Any:
        weighed = sentence_sums(weights, sentences) * size_factor(_column(lengths), SENTENCE_SLACK)
        of_text = ops.expand_dims(score, 2) * self.text_share + self.bias
        return read * self.reader_share + weighed * self.weights_share + of_text


def size_factor(tokens: Any, slack: int) -> Any:
    """As in the bags, a sum is divided by the root of the number of its features."""
    return (FEATURES_A_TOKEN * (tokens + slack)) ** -0.5


def sentence_sums(values: Any, sentences: Any) -> Any:
    chunks = _chunks_of(ops.average_pool(values, CHUNK), sentences)
    return ops.average_pool(chunks, SENTENCE_CHUNKS) * (CHUNK * SENTENCE_CHUNKS)


def _chunks_of(chunks: Any, sentences: Any) -> Any:
    return tf.gather(ops.pad(chunks, [[0, 0], [1, 0], [0, 0]]), sentences, axis=1, batch_dims=1)


def _column(numbers: Any) -> Any:
    return ops.expand_dims(ops.cast(numbers, "float32"), 2)


def _dense(values: Any, kernel: Any) -> Any:
    """A product of matrices, in the form that both runtimes take at any size."""
    return ops.conv(values, ops.expand_dims(kernel, 0))


def build_network(parameters: Parameters, outputs_passage: bool = False) -> keras.Model:
    """Weights that `parameters` lacks stay zero. Without `word_vectors` there are no signs."""
    inputs: dict[str, Any] = {}

    def fed(*names: str) -> list[Any]:
        return [inputs.setdefault(name, keras.Input((None,), dtype="int32", name=name)) for name in names]

    def table(name: str) -> Any:
        return Embedding(*parameters[f"{name}/embeddings"].shape, name=name)

    def both_features(name: str) -> Any:
        return BothFeatures(*parameters[f"{name}/embeddings"].shape, name=name)

    title, text = (
        Votes(name=f"{field}_votes")(table(f"{field}_weights")(*fed(field)), *fed(f"{field}_uses"))
        for field in ("title", "text")
    )
    in_passages = both_features("passage_weights")(*fed("words", "pairs"))
    passage = WorstPassage(name="worst_passage")(in_passages, *fed("words"))
    probabilities, contributions, score = Verdict(name="verdict")(title, text, passage)
    outputs = {"probabilities": probabilities, "contributions": contributions}
    if "word_vectors/embeddings" in parameters:
        vectors, layout = table("word_vectors")(*fed("sign_tokens")), fed("sign_sentences", "sign_lengths")
        reader = SignReader(len(parameters["sign_reader/runs_bias"]), name="sign_reader")
        weights = both_features("sign_weights")(*fed("sign_words", "sign_pairs"))
        read = reader(vectors, *fed("sign_voices"), *layout)
        outputs |= {"signs": Signs(name="sign_odds")(read, weights, score, *layout), "word_signs": weights}
    network = keras.Model(inputs, {"passage": passage} if outputs_passage else outputs, name="style")
    for layer in network.layers:
        for weight in layer.weights:
            if (value := parameters.get(f"{layer.name}/{weight.name}")) is not None:
                step = STEPS.get(layer.name)
                weight.assign(
                    np.round(value / step) * step + 0.0 if step else value
                )  # Adding 0.0 mends -0.0.
    return network
