"""Reads the rows that each fold left out, and puts the final network together from what they show."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from snifftest.chunks import chunked
from snifftest.features.style.bags import StyleFeaturiser
from snifftest.features.style.featuriser import SentenceFeaturiser
from snifftest.features.style.ngrams import KEY_BASE, OWN_VOICE
from snifftest.verdict import Thresholds
from snifftest_training.evaluation.figures import Figures
from snifftest_training.scored import Scored
from snifftest_training.style.bags import Bags
from snifftest_training.style.calibration import blend, calibrate
from snifftest_training.style.examples import Examples
from snifftest_training.style.network import Parameters, build_network
from snifftest_training.style.solver import Floats
from snifftest_training.style.tuning import Tuning
from snifftest_training.style.weighting import reader_weights


class Fold(NamedTuple):
    held: NDArray[np.bool_]
    bags: Bags


@dataclass(frozen=True)
class Assembled:
    parameters: Parameters
    thresholds: Thresholds
    text_scores: Floats
    """Of each story, by the fold that left it out."""
    out_of_fold: Figures


def assemble(folds: Sequence[Fold], final: Bags, examples: Examples, tuning: Tuning) -> Assembled:
    featuriser, count = SentenceFeaturiser(examples.vocabulary), len(examples.stories)
    by_bag, (satire, scam) = np.zeros((count, len(final.suspicion))), np.zeros((2, count))
    for held, bags in folds:
        rows = examples.validated[held]
        by_bag[held] = np.column_stack([weights.scores(rows) for weights in bags.suspicion])
        satire[held], scam[held] = (each.scores(rows) - each.bias if each else 0 for each in bags[1:])
    mix = blend(by_bag, examples, tuning) + 1e-3
    mix /= mix.sum()

    readings = np.zeros((count, 3))
    for fold in folds:
        tables, rows = _tables(fold.bags, mix, np.zeros(2), featuriser, tuning), examples.validated[fold.held]
        readings[fold.held, 0] = rows.titles @ tables["title_weights/embeddings"][:, 0]
        readings[fold.held, 1] = rows.texts @ tables["text_weights/embeddings"][:, 0]
        texts = [story.text for story in compress(examples.stories, fold.held)]
        readings[fold.held, 2] = _worst_passages(tables, featuriser, texts)

    calibration = calibrate(readings, satire, tuning.scam_slope * scam, examples, tuning)
    parameters = {
        **_tables(final, mix, calibration.satire[:-1], featuriser, tuning),
        "verdict/kernel": calibration.kernel,
        "verdict/bias": calibration.bias,
        "verdict/others_bias": np.array([calibration.satire[-1], calibration.scam_offset]),
    }
    figures = _figures(examples, calibration.probabilities, calibration.thresholds)
    return Assembled(parameters, calibration.thresholds, readings[:, 1], figures)


def _tables(
    bags: Bags, mix: Floats, satire_slopes: Floats, featuriser: StyleFeaturiser, tuning: Tuning
) -> Parameters:
    tables = {}
    for field in ("title", "text"):
        suspicion = mix @ [getattr(weights, field) for weights in bags.suspicion]
        satire, scam = (getattr(each, field) if each else 0 * suspicion for each in bags[1:])
        columns = suspicion, satire_slopes @ [satire, suspicion], tuning.scam_slope * scam
        tables[f"{field}_weights/embeddings"] = np.column_stack(columns)
    in_passages = np.dot(tuning.in_passages, [suspicion, satire, scam])
    return tables | {"passage_weights/embeddings": by_token(in_passages[:, None], featuriser)}


def by_token(weights: Floats, featuriser: StyleFeaturiser) -> Floats:
    """A token in its voice stands for the lone token too, which saves a lookup."""
    keys, merged = featuriser.text_table.keys.astype(np.int32), weights.copy()
    voiced = keys >= OWN_VOICE * KEY_BASE
    merged[voiced] += weights[featuriser.text_table.numbers(keys[voiced] % KEY_BASE).clip(min=0)]
    return merged


def _worst_passages(tables: Parameters, featuriser: SentenceFeaturiser, texts: Sequence[str]) -> Floats:
    network, order = build_network(tables, outputs_passage=True), np.argsort([*map(len, texts)])
    batches = []
    for batch in chunked((texts[row] for row in order), featuriser.batch_characters, len):
        inputs = featuriser.read([""] * len(batch), batch, explain=False).inputs
        batches.append(network({name: inputs[name] for name in network.input})["passage"].numpy()[:, 0])
    scores: Floats = np.concatenate(batches)[order.argsort()]
    return scores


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
