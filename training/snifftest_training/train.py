"""Articles in, a run folder out, for any recipe."""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from time import perf_counter, process_time
from typing import Any

import keras

from snifftest import Classifier, SniffTestError
from snifftest.model_folder import NOTICE
from snifftest_training import run_folder
from snifftest_training.checkpoints import work_folder
from snifftest_training.corpus import Article
from snifftest_training.evaluation.worst import worst_rows
from snifftest_training.predict import score_articles
from snifftest_training.recipe import Options, Recipe, load_recipe
from snifftest_training.reports.run_report import write_run_report
from snifftest_training.scored import Scored
from snifftest_training.splits import SPLITS, drop_duplicates, hold_out, names_enough_outlets


def train(
    name: str, articles: Sequence[Article], test: Sequence[Article] | None, options: Options, out: Path
) -> dict[str, Any]:
    """Returns the content of metrics.json. Without `test`, a part of `articles` is held out."""
    recipe = load_recipe(name)
    for option in options.overrides():
        if option not in recipe.overridable:
            flag = "from" if option == "start" else option.replace("_", "-")
            raise SniffTestError("bad_option", f"The {name} recipe has no --{flag}.")
    distinct = _distinct(recipe, articles, test, options)
    split = "file" if test else "outlets" if names_enough_outlets(distinct) else "rows"
    training, test = (distinct, test) if test else hold_out(distinct, recipe.test_share, options.seed)
    print(
        f"Training on {len(training):,} rows, and testing on {len(test):,}. {SPLITS[split]}", file=sys.stderr
    )

    shipped = Classifier.load()
    rows = [vars(article) for article in test]
    baseline = Scored.by_model("shipped", shipped, rows)

    keras.backend.clear_session()  # Layers are numbered from the start.
    keras.utils.set_random_seed(options.seed)
    with work_folder(out, name, options, training) as work:
        started, cpu_started = perf_counter(), process_time()
        fitted = recipe.fit(training, options, work, test)
        seconds, cpu_seconds = perf_counter() - started, process_time() - cpu_started
        if options.start and (notice := Path(options.start, NOTICE)).exists():
            fitted.files[NOTICE] = notice.read_bytes()  # Its terms bind what is made from it.

        probabilities = score_articles(fitted.model, fitted.vocabulary, test)
        scored = Scored(name, rows, probabilities, fitted.thresholds)
        metrics = {
            "test_accuracy": scored.accuracy,
            "base_rate": scored.base_rate[1],
            "test_auc": scored.auc,
            "shipped_accuracy": baseline.accuracy,
            "shipped_auc": baseline.auc,
            "split": split,
            "training_seconds": round(seconds, 1),
            "training_cpu_seconds": round(cpu_seconds, 1),
            "parameters": fitted.model.count_params(),
            "train_counts": Counter(article.label for article in training),
            "test_counts": Counter(article.label for article in test),
            "history": fitted.history,
            "out_of_fold": fitted.out_of_fold,
        }
        worst = worst_rows(rows, scored.outcomes, shipped)
        run_folder.write_run(out, options, fitted, metrics, scored, worst)
    write_run_report(out, baseline, worst)
    return metrics


def _distinct(
    recipe: Recipe, articles: Sequence[Article], test: Sequence[Article] | None, options: Options
) -> list[Article]:
    distinct = drop_duplicates(articles, recipe.distinct_fields(options), also_in=test or ())
    if repeats := len(articles) - len(distinct):
        print(
            f"Dropped {repeats:,} of {len(articles):,} rows that repeat another or a test row.",
            file=sys.stderr,
        )
    reliable = sum(article.label == "reliable" for article in distinct)
    if not 0 < reliable < len(distinct) and not options.start:  # A model to adapt already knows both.
        raise SniffTestError(
            "one_class",
            f"Training needs both kinds of article, and has {reliable:,} reliable and "
            f"{len(distinct) - reliable:,} others. Repeat --data for each file.",
        )
    return distinct
