"""Runs a run's network on articles other than its own test rows."""

from collections.abc import Sequence

import keras

import snifftest_training.layers  # noqa: F401  (registers the custom layers)
from snifftest.errors import SniffTestError
from snifftest.features import load_featuriser
from snifftest.model_folder import VOCABULARY, read_json
from snifftest_training.corpus import Article
from snifftest_training.predict import predict
from snifftest_training.recipe import load_recipe
from snifftest_training.reports.runs import Run
from snifftest_training.reports.scored import Scored


def rescore(run: Run, articles: Sequence[Article]) -> Scored:
    try:
        load_recipe(run.recipe)  # A recipe may have layers of its own.
        model = keras.saving.load_model(run.folder / "model.keras", compile=False)
        featuriser = load_featuriser(read_json(run.folder / VOCABULARY))
    except (OSError, ValueError, KeyError) as error:
        raise SniffTestError("bad_run", f"The model in {run.folder} is damaged or missing: {error}") from None
    probabilities = predict(model, [featuriser.encode(article.title, article.text) for article in articles])
    return Scored(
        run.name, [vars(article) for article in articles], probabilities.astype(float), run.test.thresholds
    )
