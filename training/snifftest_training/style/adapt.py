"""Adapts an exported model to the user's rows: its bags' weights change, and all else stays."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import keras
import numpy as np
from scipy.sparse import csr_array, hstack

from snifftest import SniffTestError
from snifftest.features import style
from snifftest.features.style.bags import StyleFeaturiser
from snifftest.features.style.ngrams import KEY_BASE
from snifftest.model_folder import SHIPPED, VOCABULARY, read_json, read_settings
from snifftest.verdict import Thresholds
from snifftest_training.corpus import Article
from snifftest_training.predict import score_articles
from snifftest_training.style import format_1
from snifftest_training.style.anchor import Outline, weight_changes
from snifftest_training.style.assembly import by_token
from snifftest_training.style.calibration import NEVER
from snifftest_training.style.matrices import count_uses, root_shares
from snifftest_training.style.network import Parameters, build_network

WEIGHTS_FILE = "weights.npz"
LEAST_PROBABILITY = 1e-7


class StyleModel(NamedTuple):
    network: keras.Model
    vocabulary: dict[str, Any]
    thresholds: Thresholds
    outline: Outline

    def parameters(self) -> Parameters:
        layers = self.network.layers
        return {f"{layer.name}/{each.name}": each.numpy() for layer in layers for each in layer.weights}

    def packed(self) -> bytes:
        """What adapting starts from. An exported graph no longer says which weight is which."""
        file = io.BytesIO()
        halves = {name: value.astype(np.float16) for name, value in self.parameters().items()}
        np.savez_compressed(file, **halves, **self.outline._asdict())
        return file.getvalue()


def adapt(folder: Path, articles: Sequence[Article]) -> StyleModel:
    start = _open(folder)
    featuriser = style.load(start.vocabulary)
    features = _features(featuriser, articles)
    labels = np.array([article.label for article in articles])
    reliable, unreliable, satire = (
        score_articles(_without_floor(start), start.vocabulary, articles).T + LEAST_PROBABILITY
    )
    is_suspect = labels != "reliable"
    suspicion = weight_changes(features, np.log((unreliable + satire) / reliable), is_suspect, start.outline)
    satire_odds, is_satire = np.log(satire / unreliable)[is_suspect], labels[is_suspect] == "satire"
    # Both columns are log odds against reliable.
    changes = np.column_stack(
        [suspicion, suspicion + weight_changes(features[is_suspect], satire_odds, is_satire, start.outline)]
    )
    parameters, titles = dict(start.parameters()), len(featuriser.title_table)
    if format_1.BIAS not in parameters:
        changes = np.column_stack([changes, suspicion])  # The third is a calm scam's.
        changes[:, 0] /= parameters["verdict/kernel"][0, 0]
        # Or the worst passage would keep an article flagged that the bags have learned to clear.
        parameters["passage_weights/embeddings"][:, 0] += by_token(changes[titles:, 0], featuriser)
    parameters["title_weights/embeddings"] += changes[:titles]
    parameters["text_weights/embeddings"] += changes[titles:]
    return start._replace(network=_build(parameters))


def _without_floor(model: StyleModel) -> keras.Model:
    """The score that the bags move. Measured from the floor, it would seem to need less raising."""
    parameters = dict(model.parameters())
    if format_1.BIAS not in parameters:
        parameters["verdict/bias"][1] = NEVER
    return _build(parameters)


def _open(folder: Path) -> StyleModel:
    settings, vocabulary = read_settings(folder, also=[WEIGHTS_FILE]), read_json(folder / VOCABULARY)
    if settings["recipe"] != "style":
        message = f"--from needs a model of the style recipe, and {folder} is of {settings['recipe']}."
        raise SniffTestError("bad_option", message)
    if "signs" not in vocabulary and not (folder / WEIGHTS_FILE).exists():
        parameters, outline = format_1.read_parameters(folder), _borrowed_outline(style.load(vocabulary))
    else:
        with np.load(folder / WEIGHTS_FILE) as saved:
            parameters = dict(saved)
        outline = Outline(*map(parameters.pop, Outline._fields))
    return StyleModel(_build(parameters), vocabulary, settings["thresholds"], outline)


def _borrowed_outline(featuriser: StyleFeaturiser) -> Outline:
    """Format 1 kept none. The shipped model's will do, since most features are in both."""
    with np.load(SHIPPED / WEIGHTS_FILE) as saved:
        outline = Outline(*(saved[name] for name in Outline._fields))
    theirs = _feature_names(style.load(read_json(SHIPPED / VOCABULARY)))
    numbers = {name: number for number, name in enumerate(theirs)}
    return outline.renumbered(np.array([numbers.get(name, 0) for name in _feature_names(featuriser)]))


def _feature_names(featuriser: StyleFeaturiser) -> list[tuple[str, str | int, str | int]]:
    tokens = dict(enumerate(featuriser.tokeniser.tokens))  # The voices have no name, but a fixed number.
    return [
        (field, tokens.get(key // KEY_BASE, key // KEY_BASE), tokens[key % KEY_BASE])
        for field, table in (("title", featuriser.title_table), ("text", featuriser.text_table))
        for key in table.keys.tolist()
    ]


def _build(parameters: Parameters) -> keras.Model:
    return (format_1.build_network if format_1.BIAS in parameters else build_network)(parameters)


def _features(featuriser: StyleFeaturiser, articles: Sequence[Article]) -> csr_array:
    titles = count_uses(featuriser.titles, featuriser.title_table, (article.title for article in articles))
    texts = count_uses(featuriser.texts, featuriser.text_table, (article.text for article in articles))
    return hstack([root_shares(titles), root_shares(texts)], format="csr")
