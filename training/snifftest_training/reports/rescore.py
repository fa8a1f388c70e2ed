"""Runs a run's network on articles other than its own test rows."""

from collections.abc import Sequence

from snifftest_training.corpus import Article
from snifftest_training.predict import score_articles
from snifftest_training.run_folder import Run
from snifftest_training.scored import Scored


def rescore(run: Run, articles: Sequence[Article]) -> Scored:
    probabilities = score_articles(run.load_network(), run.vocabulary(), articles)
    return Scored(run.name, [vars(article) for article in articles], probabilities, run.test.thresholds)
