"""One model's probabilities for labelled articles, and the figures that follow from them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support, roc_auc_score

from snifftest import Classifier
from snifftest.result import LABELS, Probabilities, Verdict
from snifftest.verdict import Thresholds, decide
from snifftest_training.evaluation.figures import Figures, Outcomes


@dataclass(frozen=True)
class Scored:
    name: str
    articles: Sequence[Mapping[str, Any]]
    probabilities: NDArray[np.float64]
    thresholds: Thresholds

    @classmethod
    def by_model(cls, name: str, model: Classifier, articles: Sequence[Mapping[str, Any]]) -> "Scored":
        """A row that the model leaves unscored is as likely reliable as not, and so gets no verdict."""
        probabilities = [
            [found[label] for label in LABELS] if (found := result["probabilities"]) else [0.5, 0.5, 0]
            for result in model.classify_many(articles)
        ]
        return cls(name, articles, np.array(probabilities), model.thresholds)

    @cached_property
    def knows_satire(self) -> bool:
        return bool(self.probabilities[:, LABELS.index("satire")].any())

    @cached_property
    def labels(self) -> list[str]:
        """To a model of two classes, satire is unreliable."""
        folded = {} if self.knows_satire else {"satire": "unreliable"}
        return [folded.get(article["label"], article["label"]) for article in self.articles]

    @cached_property
    def guesses(self) -> list[str]:
        return [LABELS[index] for index in self.probabilities.argmax(axis=1)]

    @cached_property
    def classes(self) -> list[str]:
        return [
            label for label in LABELS if label != "satire" or label in self.labels or label in self.guesses
        ]

    @cached_property
    def verdicts(self) -> list[Verdict]:
        return [decide(row, self.thresholds) for row in self._by_label]

    @cached_property
    def _by_label(self) -> list[Probabilities]:
        return [
            cast(Probabilities, dict(zip(LABELS, row, strict=True))) for row in self.probabilities.tolist()
        ]

    @cached_property
    def outcomes(self) -> Outcomes:
        pairs = zip(self.verdicts, self._by_label, strict=True)
        return Outcomes.of(
            self.articles, [{"verdict": verdict, "probabilities": row} for verdict, row in pairs]
        )

    def figures(self) -> Figures:
        return self.outcomes.figures()

    @cached_property
    def suspect(self) -> NDArray[np.bool_]:
        return np.array([label != "reliable" for label in self.labels])

    @property
    def suspicion(self) -> NDArray[np.float64]:
        return (1 - self.probabilities[:, 0]).clip(0, 1)

    @property
    def has_both_kinds(self) -> bool:
        return 0 < int(self.suspect.sum()) < len(self.suspect)

    @property
    def accuracy(self) -> float:
        return float(np.mean(np.array(self.labels) == np.array(self.guesses)))

    @property
    def base_rate(self) -> tuple[str, float]:
        """The most common class, and the accuracy of always guessing it."""
        label, count = Counter(self.labels).most_common(1)[0]
        return label, count / len(self.labels)

    @property
    def auc(self) -> float | None:
        return float(roc_auc_score(self.suspect, self.suspicion)) if self.has_both_kinds else None

    def confusion(self, answers: Sequence[str], columns: Sequence[str]) -> list[list[int]]:
        """`columns` starts with the classes."""
        counts: list[list[int]] = confusion_matrix(self.labels, answers, labels=columns).tolist()
        return counts[: len(self.classes)]

    def by_class(self) -> list[dict[str, Any]]:
        figures = precision_recall_fscore_support(
            self.labels, self.guesses, labels=self.classes, average=None, zero_division=np.nan
        )
        return [
            {"label": label, "rows": int(rows)}
            | {
                name: None if np.isnan(share) else share
                for name, share in zip(("precision", "recall", "f1"), shares, strict=True)
            }
            for label, *shares, rows in zip(self.classes, *figures, strict=True)
        ]
