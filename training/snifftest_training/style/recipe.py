"""The default recipe: cross-validate by outlet, calibrate on those scores, then fit every row."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from snifftest.errors import SniffTestError
from snifftest.features.style.featuriser import StyleFeaturiser
from snifftest_training.corpus import Article
from snifftest_training.recipe import Fitted, Options, Recipe
from snifftest_training.style.calibration import calibrate, choose_thresholds
from snifftest_training.style.examples import Examples, make_examples
from snifftest_training.style.network import build_network
from snifftest_training.style.scores import Floats, Weights
from snifftest_training.style.solver import Problem
from snifftest_training.style.sources import FOLDS
from snifftest_training.style.tuning import Tuning
from snifftest_training.style.unlabelled import guess_by_outlet, read_unlabelled
from snifftest_training.style.validation import cross_validate, out_of_fold_figures
from snifftest_training.style.weighting import reader_weights
from snifftest_training.style.word_vectors import load_encoder

MIN_ROWS_PER_CLASS = 2 * FOLDS


class StyleRecipe(Recipe):
    test_share = 0.15
    overridable = ("epochs", "vocabulary_size", "max_length", "vectors", "unlabelled")

    def fit(self, articles: Sequence[Article], options: Options, work: Path) -> Fitted:
        _check_enough(articles)
        tuning = Tuning(
            iterations=options.epochs or Tuning.iterations,
            max_features=options.vocabulary_size or Tuning.max_features,
            max_words=options.max_length or Tuning.max_words,
        )
        encoder = load_encoder(options.vectors) if options.vectors else None
        unlabelled = read_unlabelled(Path(options.unlabelled)) if options.unlabelled else []
        print(f"Choosing the vocabulary from {len(articles):,} articles.", file=sys.stderr)
        examples = make_examples(articles, tuning.max_words, tuning.max_features, options.seed, encoder)

        all_rows, fits = np.ones(len(articles), bool), FOLDS + 1 + bool(unlabelled)
        print(f"Fitting {FOLDS} folds, then all rows.", file=sys.stderr)
        with tqdm(total=fits * tuning.iterations, leave=False, disable=None) as progress:

            def fit_all() -> Weights:
                return Problem(examples, all_rows, tuning).solve(lambda _: progress.update())

            if unlabelled:
                examples = replace(examples, guessed=guess_by_outlet(unlabelled, examples, fit_all()))
            scores, history = cross_validate(examples, tuning, progress.update)
            weights = fit_all()

        held = examples.folds >= 0
        classes, shares = examples.classes[held], reader_weights(examples.source_sizes)[held]
        calibration = calibrate(scores[held], classes, shares, tuning)
        probabilities = calibration.probabilities(scores[held])
        thresholds = choose_thresholds(1 - probabilities[:, 0], classes, shares, tuning)
        weights = calibration.applied_to(weights)
        words, vectors = _weights_by_word(examples, weights)
        return Fitted(
            model=build_network(weights.title, weights.text, weights.bias),
            vocabulary=examples.vocabulary,
            fields=("title", "text"),
            thresholds=thresholds,
            history=history,
            words=words,
            vectors=vectors.astype(np.float32),
            out_of_fold=out_of_fold_figures(examples, probabilities, thresholds),
        )


def _check_enough(articles: Sequence[Article]) -> None:
    reliable = sum(article.label == "reliable" for article in articles if article.text)
    others = sum(article.label != "reliable" for article in articles if article.text)
    if min(reliable, others) < MIN_ROWS_PER_CLASS:
        raise SniffTestError(
            "too_few_rows",
            f"The style recipe needs {MIN_ROWS_PER_CLASS} reliable articles with text and as many others, "
            f"and has {reliable} and {others}. For titles alone, use --recipe towers --fields title.",
        )


def _weights_by_word(examples: Examples, weights: Weights) -> tuple[list[str], Floats]:
    """A word's weights in the text and in the title, for the report's map."""
    featuriser = StyleFeaturiser(examples.vocabulary)
    tokens = np.arange(1, len(featuriser.tokeniser.tokens), dtype=np.int32)
    in_text, in_title = featuriser.text_table.numbers(tokens), featuriser.title_table.numbers(tokens)
    # An unknown feature reads as the filler, whose weights are zero.
    vectors = np.hstack([weights.text[in_text.clip(min=0)], weights.title[in_title.clip(min=0)]])
    return featuriser.tokeniser.tokens[1:], vectors


RECIPE = StyleRecipe()
