"""Training `pooled`, against the same network with TextVectorization inside it. Both start from strings."""

import contextlib
import io
import logging
import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import SHARED, Comparison, median_seconds
from snifftest_training.corpus import Article, read_labelled
from snifftest_training.quiet import import_tensorflow
from snifftest_training.recipe import Options, load_recipe
from snifftest_training.splits import hold_out

STOP_WORDS = SHARED / "resources" / "nltk_data" / "corpora" / "stopwords" / "english"
EPOCHS = 10
ROWS, LONG_ROWS = 4000, 600
SHORT_CHARACTERS = 400


def train_ours(articles: Sequence[Article]) -> None:
    options = Options(epochs=EPOCHS, stop_words=str(STOP_WORDS))
    with TemporaryDirectory() as work, contextlib.redirect_stderr(io.StringIO()):
        fitted = load_recipe("pooled").fit(articles, options, Path(work), [])
    assert len(fitted.history["loss"]) == EPOCHS, "Stopping early would flatter us."


def train_peer(articles: Sequence[Article]) -> None:
    import keras
    import tensorflow as tf
    from keras import layers

    stop_words = set(STOP_WORDS.read_text("utf-8").split())

    def dataset(rows: Sequence[Article]) -> tf.data.Dataset:
        strings = {
            field: [
                " ".join(word for word in getattr(row, field).lower().split() if word not in stop_words)
                for row in rows
            ]
            for field in ("title", "text")
        }
        return tf.data.Dataset.from_tensor_slices((strings, [float(row.label != "reliable") for row in rows]))

    training, validation = map(dataset, hold_out(articles, 0.1, seed=0))
    vectorise = layers.TextVectorization(2000, output_sequence_length=500)
    with contextlib.redirect_stdout(io.StringIO()):
        vectorise.adapt(training.batch(1000).map(lambda row, _: row["title"] + " " + row["text"]))
    inputs = {field: keras.Input((), dtype="string", name=field) for field in ("title", "text")}
    embedding = layers.Embedding(2000, 10)
    averages = [
        layers.Dropout(0.2)(
            layers.GlobalAveragePooling1D()(layers.Dropout(0.2)(embedding(vectorise(strings))))
        )
        for strings in inputs.values()
    ]
    hidden = layers.Dropout(0.2)(layers.Dense(32, "relu")(layers.Concatenate()(averages)))
    model = keras.Model(inputs, layers.Dense(1, "sigmoid")(hidden))
    model.compile("adam", "binary_crossentropy", metrics=["accuracy"])
    batches = training.shuffle(len(articles)).batch(100).prefetch(tf.data.AUTOTUNE)
    model.fit(batches, validation_data=validation.batch(100), epochs=EPOCHS, shuffle=False, verbose=0)


def run() -> list[Comparison]:
    import_tensorflow()
    logging.getLogger("tensorflow").setLevel(logging.ERROR)  # It objects to tracing one model after another.
    isot = read_labelled([SHARED / "isot" / "Fake.csv.gz", SHARED / "isot" / "True.csv.gz"])
    random.Random(0).shuffle(isot)
    typical = isot[:ROWS]
    short = [replace(row, text=row.text[:SHORT_CHARACTERS]) for row in typical]
    long = [
        replace(row, text=" ".join(other.text for other in isot[10 * index : 10 * index + 10]))
        for index, row in enumerate(typical[:LONG_ROWS])
    ]
    for train in (train_ours, train_peer):
        train(typical[:20])  # Pays for imports.

    comparisons = []
    for name, articles in {"short": short, "typical": typical, "ten-times-long": long}.items():
        ours, peer = median_seconds(partial(train_ours, articles), partial(train_peer, articles), rounds=2)
        comparisons.append(
            Comparison(f"Training pooled, {len(articles):,} {name} articles", "s", ours, peer, 2)
        )

    once, tenth, shorter = median_seconds(
        *(
            partial(train_ours, articles)
            for articles in (typical, typical[: ROWS // 10], typical[:LONG_ROWS])
        ),
        rounds=1,
    )
    return [
        *comparisons,
        Comparison("Training pooled, ten times the rows, against 12x the time", "s", once, 12 * tenth, 1),
        Comparison("Training pooled, ten times the text, against 12x the time", "s", ours, 12 * shorter, 1),
    ]
