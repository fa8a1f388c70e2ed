"""What is read from a page, and its verdict."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from snifftest.result import Result

if TYPE_CHECKING:
    from snifftest import Classifier


@dataclass(frozen=True)
class Page:
    """`text` has one paragraph a line."""

    title: str
    text: str
    is_article: bool = True
    is_teaser: bool = False

    def classify(self, classifier: "Classifier", *, evidence: bool = True) -> Result:
        if not self.is_article:
            return classifier.unscored("not_article")
        if self.is_teaser:  # Part of what there is would be the paywall's own words.
            return classifier.unscored("too_short")
        return classifier.classify(self.text, self.title, evidence=evidence)
