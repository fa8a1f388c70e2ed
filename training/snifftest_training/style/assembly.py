"""Reads the rows that each fold left out, and puts the final network together from what they show."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from snifftest.chunks import chunked
from snifftest.features.style.featuriser import SentenceFeaturiser, StyleFeaturiser
from snifftest.features.style.ngrams import KEY_BASE, OWN_VOICE
from snifftest.verdict import Thresholds
from snifftest_training.evaluation.figures import Figures
from snifftest_training.scored import Scored
from snifftest_training.style.bags import Bags
from snifftest_training.style.calibration import NEVER, blend, calibrate, calibrate_satire
from snifftest_training.style.examples import Examples
from snifftest_training.style.network import Parameters, build_network
from snifftest_training.style.rows import Story
from snifftest_training.style.solver import Floats, Weights
from snifftest_training.style.tuning import Tuning
from snifftest_training.style.weighting import reader_weights


class Fold(NamedTuple):
    held: NDArray[np.bool_]
    bags: Bags
    signs: list[Weights]


@dataclass(frozen=True)
class Assembled:
    parameters: Parameters
    thresholds: Thresholds
    out_of_fold: Figures


def assemble(folds: Sequence[Fold], final: Fold, examples: Examples, tuning: Tuning) -> Assembled:
    featuriser, count = SentenceFeaturiser(examples.vocabulary), len(examples.stories)
    by_bag, satire = np.zeros((count, len(final.bags.suspicion))), np.zeros(count)
    for held, bags, _ in folds:
        rows = examples.validated[held]
        by_bag[held] = np.column_stack([weights.scores(rows) for weights in bags.suspicion])
        satire[held] = bags.satire.scores(rows) if bags.satire else 0
    mix = blend(by_bag, examples, tuning) + 1e-3
    mix /= mix.sum()
    satire_slope, satire_offset = (
        calibrate_satire(satire, examples, tuning) if final.bags.satire else (0, NEVER)
    )
    if not (examples.classes == 1).any():
        satire_offset = -NEVER

    title, text, clues = np.zeros(count), np.zeros(count), []
    for fold in folds:
        tables, rows = _tables(fold, mix, satire_slope, featuriser), examples.validated[fold.held]
        title[fold.held] = rows.titles @ tables["title_weights/embeddings"][:, 0]
        text[fold.held] = rows.texts @ tables["text_weights/embeddings"][:, 0]
        clues.append(_clues(tables, featuriser, [*compress(examples.stories, fold.held)]))
    by_row = np.zeros((count, clues[0].shape[1]))
    by_row[np.concatenate([np.flatnonzero(fold.held) for fold in folds])] = np.concatenate(clues)

    calibration = calibrate(title, text, by_row, examples, tuning)
    parameters = {
        **_tables(final, mix, satire_slope, featuriser),
        "verdict/kernel": calibration.kernel,
        "verdict/bias": calibration.bias,
        "verdict/satire_bias": np.array(
            [satire_offset + satire_slope * (final.bags.satire.bias if final.bags.satire else 0)]
        ),
    }
    suspicion, share = calibration.suspicion, expit(satire * satire_slope + satire_offset).astype(np.float32)
    probabilities = np.column_stack([1 - suspicion, suspicion * (1 - share), suspicion * share])
    return Assembled(
        parameters, calibration.thresholds, _figures(examples, probabilities, calibration.thresholds)
    )


def _tables(fold: Fold, mix: Floats, satire_slope: float, featuriser: SentenceFeaturiser) -> Parameters:
    tables = {}
    for field in ("title", "text"):
        suspicion = mix @ [getattr(weights, field) for weights in fold.bags.suspicion]
        satire = getattr(fold.bags.satire, field) * satire_slope if fold.bags.satire else 0 * suspicion
        tables[f"{field}_weights/embeddings"] = np.column_stack([suspicion, satire])
    sentences = np.column_stack([*(weights.text for weights in fold.signs), suspicion])
    return tables | {
        "sentence_weights/embeddings": by_token(sentences, featuriser),
        "clues/bias": np.array([each.bias for each in fold.signs]),
    }


def by_token(weights: Floats, featuriser: StyleFeaturiser) -> Floats:
    """A token in its voice stands for the lone token too, which saves a lookup."""
    keys, merged = featuriser.text_table.keys.astype(np.int32), weights.copy()
    voiced = keys >= OWN_VOICE * KEY_BASE
    merged[voiced] += weights[featuriser.text_table.numbers(keys[voiced] % KEY_BASE).clip(min=0)]
    return merged


def _clues(tables: Parameters, featuriser: SentenceFeaturiser, stories: Sequence[Story]) -> Floats:
    network, order = (
        build_network(tables, outputs_clues=True),
        np.argsort([len(story.text) for story in stories]),
    )
    batches = []
    for batch in chunked(
        (stories[row] for row in order), featuriser.batch_characters, lambda story: len(story.text)
    ):
        inputs, _ = featuriser.read(
            [story.title for story in batch], [story.text for story in batch], explain=False
        )
        batches.append(network({name: inputs[name] for name in network.input})["clues"].numpy())
    clues: Floats = np.concatenate(batches)[order.argsort()]
    return clues


def _figures(examples: Examples, probabilities: Floats, thresholds: Thresholds) -> Figures:
    shares = reader_weights(examples)
    held = shares > 0
    figures = Scored(
        "", [vars(story) for story in compress(examples.stories, held)], probabilities[held], thresholds
    ).figures()
    flagged = 1 - probabilities[:, 0] >= thresholds["flagged"]
    for lean in ("left", "center", "right"):
        if (rows := (examples.column("lean") == lean) & (examples.classes == 0) & held).any():
            figures[f"false_alarms_{lean}"] = float(flagged[rows].mean())
            figures[f"false_alarms_{lean}_by_outlet"] = float(np.average(flagged[rows], weights=shares[rows]))
    return figures
