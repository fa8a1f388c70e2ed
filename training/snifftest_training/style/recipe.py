"""The default recipe: cross-validate by outlet, calibrate on those scores, then fit every row."""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import hstack
from tqdm import tqdm

from snifftest.errors import SniffTestError
from snifftest.features.style.bags import StyleFeaturiser
from snifftest_training.corpus import Article
from snifftest_training.evaluation.figures import Figures
from snifftest_training.recipe import Fitted, Options, Recipe
from snifftest_training.style.adapt import WEIGHTS_FILE, StyleModel, adapt
from snifftest_training.style.anchor import Outline
from snifftest_training.style.assembly import Fold, assemble
from snifftest_training.style.bags import BagFitter
from snifftest_training.style.examples import NO_LABEL, Examples, make_examples
from snifftest_training.style.network import build_network
from snifftest_training.style.rows import Story, gather
from snifftest_training.style.signs import SignFitter
from snifftest_training.style.solver import Floats
from snifftest_training.style.sources import FOLDS
from snifftest_training.style.tuning import Tuning
from snifftest_training.style.word_vectors import load_encoder

MIN_ROWS_PER_CLASS = 2 * FOLDS
MIN_MARKED_SOURCES = 4 * FOLDS


class StyleRecipe(Recipe):
    test_share = 0.15
    overridable = ("epochs", "vocabulary_size", "max_length", "vectors", "unlabelled", "signs", "start")

    def fit(
        self, articles: Sequence[Article], options: Options, work: Path, withheld: Sequence[Article]
    ) -> Fitted:
        if options.start:
            if len(options.overrides()) > 1:
                raise SniffTestError("bad_option", "--from keeps the model's design, and takes no overrides.")
            return _fitted(adapt(Path(options.start), articles), history={})
        _check_enough(articles)
        tuning = Tuning(
            iterations=options.epochs or Tuning.iterations,
            max_features=options.vocabulary_size or Tuning.max_features,
            max_words=options.max_length or Tuning.max_words,
        )
        encoder = load_encoder(options.vectors) if options.vectors else None
        stories = gather(articles, options.signs or (), options.unlabelled, withheld)
        _check_enough_signs(stories)
        print(f"Choosing the vocabulary from {len(stories):,} articles.", file=sys.stderr)
        return fit_examples(make_examples(stories, tuning, options.seed, encoder), tuning)


def fit_examples(examples: Examples, tuning: Tuning) -> Fitted:
    print(f"Fitting {FOLDS} folds, then all rows.", file=sys.stderr)
    bags = BagFitter(examples, tuning)
    signs = SignFitter(examples, tuning) if any(story.sentences for story in examples.stories) else None
    held_out = [held for fold in range(FOLDS) if (held := examples.folds == fold).any()]
    folds = []
    for held in tqdm([*held_out, np.zeros_like(held_out[0])], leave=False, disable=None):
        of_signs = signs.fit(~held) if signs else {}
        folds.append(Fold(held, bags.fit(~held)))

    assembled = assemble(folds[:-1], folds[-1].bags, examples, tuning)
    sign_odds, sign_thresholds, sign_figures = (
        signs.calibrate(assembled.text_scores) if signs else ({}, {}, {})
    )
    network = build_network({**assembled.parameters, **of_signs, **sign_odds})
    features = hstack([examples.validated.titles, examples.validated.texts], format="csr")
    labelled = examples.classes != NO_LABEL
    outline = Outline.of(features[labelled], examples.classes[labelled])
    model = StyleModel(
        network, examples.vocabulary | {"signs": sign_thresholds}, assembled.thresholds, outline
    )
    return _fitted(model, dict(bags.history), assembled.out_of_fold | sign_figures)


def _fitted(model: StyleModel, history: dict[str, list[float]], out_of_fold: Figures | None = None) -> Fitted:
    words, vectors = _weights_by_word(model)
    return Fitted(
        model=model.network,
        vocabulary=model.vocabulary,
        fields=("title", "text"),
        thresholds=model.thresholds,
        history=history,
        words=words,
        vectors=vectors.astype(np.float32),
        out_of_fold=out_of_fold,
        files={WEIGHTS_FILE: model.packed()},
    )


def _check_enough(articles: Sequence[Article]) -> None:
    reliable = sum(article.label == "reliable" for article in articles if article.text)
    others = sum(article.label != "reliable" for article in articles if article.text)
    if min(reliable, others) < MIN_ROWS_PER_CLASS:
        raise SniffTestError(
            "too_few_rows",
            f"The style recipe needs {MIN_ROWS_PER_CLASS} reliable articles with text and as many others, "
            f"and has {reliable} and {others}. "
            "--from shipped needs fewer. For titles alone, use --recipe towers --fields title.",
        )


def _check_enough_signs(stories: Sequence[Story]) -> None:
    if 0 < (sources := len({story.source for story in stories if story.sentences})) < MIN_MARKED_SOURCES:
        message = (
            f"--signs needs {MIN_MARKED_SOURCES} outlets, or as many articles with none, and has {sources}."
        )
        raise SniffTestError("too_few_rows", message)


def _weights_by_word(model: StyleModel) -> tuple[list[str], Floats]:
    """A word's weights in the text and in the title, for the report's map."""
    featuriser, parameters = StyleFeaturiser(model.vocabulary), model.parameters()
    tokens = np.arange(1, len(featuriser.tokeniser.tokens), dtype=np.int32)
    # An unknown feature reads as a blank, whose weights are zero.
    vectors = [
        parameters[f"{field}_weights/embeddings"][table.numbers(tokens).clip(min=0)]
        for field, table in (("text", featuriser.text_table), ("title", featuriser.title_table))
    ]
    return featuriser.tokeniser.tokens[1:], np.hstack(vectors)


RECIPE = StyleRecipe()
