"""The figures that say how good a set of verdicts is."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snifftest.result import LABELS

Figures = dict[str, float | None]
"""None where the rows cannot give a figure, as when a class is missing."""

FLAGGED = ("unreliable", "satire")
MIN_ROWS_TO_MATCH = 5
CALIBRATION_BINS = 10


@dataclass(frozen=True)
class Outcomes:
    labels: NDArray[np.str_]
    collections: NDArray[np.intp]
    verdicts: NDArray[np.str_]
    suspicion: NDArray[np.float64]
    """1 - p(reliable), or one half for an unscored row."""

    @classmethod
    def of(cls, articles: Sequence[Mapping[str, Any]], results: Sequence[Mapping[str, Any]]) -> "Outcomes":
        return cls(
            labels=np.array([article["label"] for article in articles], str),
            collections=np.unique([article["collection"] for article in articles], return_inverse=True)[1],
            verdicts=np.array([result["verdict"] for result in results], str),
            suspicion=np.array(
                [1 - (result["probabilities"] or {"reliable": 0.5})["reliable"] for result in results]
            ),
        )

    def __getitem__(self, rows: NDArray[Any]) -> "Outcomes":
        return Outcomes(self.labels[rows], self.collections[rows], self.verdicts[rows], self.suspicion[rows])

    def figures(self) -> Figures:
        reliable, unreliable, satire = (self.labels == label for label in LABELS)
        flagged = np.isin(self.verdicts, FLAGGED)
        return {
            "matched_auc": self._matched_auc(),
            "pooled_auc": _auc(self.suspicion[unreliable], self.suspicion[reliable]),
            "false_alarms": _share(flagged[reliable]),
            "caught": _share(flagged[unreliable]),
            "wrongly_cleared": _share(self.verdicts[unreliable] == "reliable"),
            "no_verdict": _share(np.isin(self.verdicts, ["unsure", "unscored"])),
            "satire_named": _share(self.verdicts[satire] == "satire"),
            "calibration_error": self._calibration_error(),
        }

    def counts(self) -> dict[str, int]:
        """How many articles each figure rests on. Where it compares two classes, those of the scarcer."""
        reliable, unreliable, satire = (int(np.sum(self.labels == label)) for label in LABELS)
        return {
            "matched_auc": sum(weight for weight, _ in self._aucs_by_collection()),
            "pooled_auc": min(reliable, unreliable),
            "false_alarms": reliable,
            "caught": unreliable,
            "wrongly_cleared": unreliable,
            "no_verdict": len(self.labels),
            "satire_named": satire,
            "calibration_error": min(reliable, unreliable + satire),
        }

    def _matched_auc(self) -> float | None:
        """Compares articles only within a collection, so that a scraper's habits earn nothing."""
        aucs = list(self._aucs_by_collection())
        return sum(weight * auc for weight, auc in aucs) / sum(weight for weight, _ in aucs) if aucs else None

    def _aucs_by_collection(self) -> Iterator[tuple[int, float]]:
        unreliable, reliable = self.labels == "unreliable", self.labels == "reliable"
        for collection in np.unique(self.collections):
            bad, good = (
                self.suspicion[rows & (self.collections == collection)] for rows in (unreliable, reliable)
            )
            if (weight := min(len(bad), len(good))) >= MIN_ROWS_TO_MATCH:
                yield weight, _auc(bad, good) or 0

    def _calibration_error(self) -> float | None:
        """The mean gap between suspicion and outcome, with reliable and the rest weighted equally."""
        scored = self[self.verdicts != "unscored"]
        is_rest = (scored.labels != "reliable").astype(np.intp)
        if not 0 < is_rest.sum() < len(is_rest):
            return None
        weights = 0.5 / np.bincount(is_rest)[is_rest]
        bins = np.minimum(scored.suspicion * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(np.intp)
        return float(np.abs(np.bincount(bins, weights * (scored.suspicion - is_rest))).sum())


def verdict_figures(articles: Sequence[Mapping[str, Any]], results: Sequence[Mapping[str, Any]]) -> Figures:
    return Outcomes.of(articles, results).figures()


def _share(flags: NDArray[np.bool_]) -> float | None:
    return float(flags.mean()) if len(flags) else None


def _auc(higher: NDArray[np.float64], lower: NDArray[np.float64]) -> float | None:
    if not len(higher) or not len(lower):
        return None
    ranked = np.sort(lower)
    return float(
        (ranked.searchsorted(higher) + ranked.searchsorted(higher, "right")).mean() / 2 / len(ranked)
    )
