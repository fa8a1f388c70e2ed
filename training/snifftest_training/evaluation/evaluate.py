"""Gathers every figure for one model on one table."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import Any

from snifftest import Classifier
from snifftest_training.corpus import Article
from snifftest_training.evaluation.edits import EDITS
from snifftest_training.evaluation.figures import Outcomes, verdict_figures
from snifftest_training.evaluation.groups import breakdowns, intervals
from snifftest_training.evaluation.probes import edit_effect, evidence_ratio

MAX_PROBED = 2000
"""Each probe scores every article again, so a larger table is sampled for them."""


def evaluate(classifier: Classifier, articles: Sequence[Article]) -> dict[str, Any]:
    rows = [vars(article) for article in articles]
    results = classifier.classify_many(rows)
    outcomes = Outcomes.of(rows, results)
    untitled = classifier.classify_many([article.text for article in articles])

    sample = sorted(random.Random(0).sample(range(len(articles)), min(len(articles), MAX_PROBED)))
    probed, probed_results = [articles[row] for row in sample], [results[row] for row in sample]
    return {
        "model": classifier.version,
        "rows": Counter(article.label for article in articles),
        "outlets": len({article.outlet for article in articles} - {""}),
        "figures": outcomes.figures(),
        "intervals": intervals(articles, outcomes),
        "without_titles": verdict_figures(rows, untitled),
        "unscored": Counter(result["reason"] for result in results if result["reason"]),
        "by": breakdowns(articles, outcomes),
        "edits": {
            name: edit_effect(classifier, probed, probed_results, edit) for name, edit in EDITS.items()
        },
        "evidence_ratio": evidence_ratio(classifier, probed),
    }
