"""Gathers every figure for one model on one table."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import Any

from snifftest import Classifier
from snifftest_training.corpus import Article
from snifftest_training.evaluation.edits import EDITS
from snifftest_training.evaluation.figures import Outcomes, verdict_figures
from snifftest_training.evaluation.filler import filler_effects
from snifftest_training.evaluation.groups import breakdowns, intervals, kind_figures
from snifftest_training.evaluation.probes import edit_effect, evidence_ratio, form_figures, sign_changes
from snifftest_training.evaluation.signs import sign_figures
from snifftest_training.evaluation.worst import worst_rows

MAX_PROBED = 2000
"""Each probe scores every article again, so a larger table is sampled for them."""


def evaluate(classifier: Classifier, articles: Sequence[Article]) -> dict[str, Any]:
    rows = [vars(article) for article in articles]
    results = classifier.classify_many(rows)
    outcomes = Outcomes.of(rows, results)
    untitled = classifier.classify_many([article.text for article in articles])

    sample = sorted(random.Random(0).sample(range(len(articles)), min(len(articles), MAX_PROBED)))
    probed = [articles[row] for row in sample]
    explained = classifier.classify_many(map(vars, probed), evidence=True)
    return {
        "model": classifier.version,
        "rows": Counter(article.label for article in articles),
        "outlets": len({article.outlet for article in articles} - {""}),
        "figures": outcomes.figures(),
        "counts": outcomes.counts(),
        "intervals": intervals(articles, outcomes),
        "without_titles": verdict_figures(rows, untitled),
        "unscored": Counter(result["reason"] for result in results if result["reason"]),
        "by": breakdowns(articles, outcomes),
        "kinds": kind_figures(articles, outcomes),
        "signs": sign_figures(classifier, articles),
        "edits": {name: edit_effect(classifier, probed, explained, edit) for name, edit in EDITS.items()},
        "signs_with_counterparts": sign_changes(classifier, probed, explained, EDITS["counterparts"]),
        "forms": form_figures(classifier, probed),
        "filler": filler_effects(classifier, probed, explained),
        "evidence_ratio": evidence_ratio(classifier, probed, explained),
        "worst": worst_rows(rows, outcomes, classifier),
    }
