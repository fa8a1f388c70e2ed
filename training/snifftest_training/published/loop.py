"""The one training loop: Adam on cross-entropy, stopped early on validation, and resumable."""

import sys
from collections.abc import Callable, Iterable
from math import ceil
from pathlib import Path
from typing import Any

import keras
import numpy as np
import tensorflow as tf
from tqdm import tqdm

from snifftest_training.layers import log_odds
from snifftest_training.published.batches import Batch, Batches
from snifftest_training.published.design import Design
from snifftest_training.published.progress import Progress

# Each round ends in validating and saving, which on small data would be most of the work after one epoch.
FEWEST_STEPS_A_ROUND = 25
# Gradients through hundreds of steps now and then explode, and undo an epoch of learning.
LARGEST_GRADIENT = 1.0


def fit(
    model: keras.Model, design: Design, training: Batches, validation: Batches, seed: int, checkpoint: Path
) -> tuple[list[Any], dict[str, list[float]]]:
    """Gives the best weights, and the curves."""
    optimizer = keras.optimizers.Adam(global_clipnorm=LARGEST_GRADIENT)
    optimizer.build(model.trainable_variables)
    learn, check = _steps(model, optimizer)
    progress = Progress(model, optimizer, checkpoint)
    passes = 1 if design.epochs else ceil(FEWEST_STEPS_A_ROUND / len(training))
    steps = passes * len(training)
    rounds = design.epochs or ceil(design.steps / steps)
    if progress.rounds:
        print(f"Resuming after epoch {passes * progress.rounds}.", file=sys.stderr)

    while progress.rounds < rounds and progress.rounds_since_best < max(2, design.patience / steps):
        generator = np.random.default_rng([seed, progress.rounds])
        epoch = passes * (progress.rounds + 1)
        name = f"Epoch {epoch}/{passes * rounds}"
        batches = (batch for _ in range(passes) for batch in training.epoch(generator))
        loss, accuracy = _means(learn, tqdm(batches, name, steps, leave=False, disable=None))
        val_loss, val_accuracy = _means(check, validation.epoch(generator))
        figures = {"loss": loss, "accuracy": accuracy, "val_loss": val_loss, "val_accuracy": val_accuracy}
        progress.record(figures)
        print(name, *(f"{curve} {value:.4f}" for curve, value in figures.items()), sep="  ", file=sys.stderr)

    best = passes * (progress.rounds - progress.rounds_since_best)
    print(f"Keeping the weights of epoch {best}, which had the lowest val_loss.", file=sys.stderr)
    epochs: list[float] = [passes * (done + 1) for done in range(progress.rounds)]
    return progress.best_weights, {"epoch": epochs, **progress.history}


def _steps(model: keras.Model, optimizer: keras.Optimizer) -> tuple[Any, Any]:
    """A function that learns from a batch and one that does not. Both sum up its loss, hits and rows."""
    scorer = keras.Model(model.input, model.get_layer("logits").output)

    def check(inputs: Any, targets: Any, training: bool = False) -> Any:
        odds = log_odds(scorer(inputs, training=training))[:, 0]
        loss = tf.nn.sigmoid_cross_entropy_with_logits(targets, odds)
        hits = tf.cast((odds > 0) == (targets > 0), tf.float32)
        return tf.reduce_sum([loss, hits, tf.ones_like(loss)], axis=1)

    def learn(inputs: Any, targets: Any) -> Any:
        with tf.GradientTape() as tape:
            sums = check(inputs, targets, training=True)
            loss = sums[0] / sums[2]
        # Dense gradients: the sparse ones repeat rows, which is slower and misstates their norm.
        optimizer.apply(
            [tf.convert_to_tensor(part) for part in tape.gradient(loss, model.trainable_variables)]
        )
        return sums

    signature = [
        {name: tf.TensorSpec(ids.shape, tf.int32) for name, ids in model.input.items()},
        tf.TensorSpec([None]),
    ]
    wrap = tf.function(input_signature=signature, autograph=False)
    return wrap(learn), wrap(lambda inputs, targets: check(inputs, targets))


def _means(step: Callable[..., Any], batches: Iterable[Batch]) -> tuple[float, float]:
    loss, hits, rows = np.sum([step(*batch).numpy() for batch in batches], axis=0, dtype=float)
    return float(loss / rows), float(hits / rows)
