"""An article as it was read: from a page, a table's row or a caller."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from snifftest.result import Caveat, Declared, Reason, Result

if TYPE_CHECKING:
    from snifftest import Classifier


@dataclass(frozen=True)
class Page:
    """`text` has one paragraph a line. `url` is the address really reached, never the one that it claims."""

    title: str
    text: str
    is_article: bool = True
    is_teaser: bool = False
    url: str | None = None
    declared: tuple[Declared, ...] = ()
    caveats: tuple[Caveat, ...] = ()

    @property
    def reason_for_silence(self) -> Reason | None:
        if not self.is_article:
            return "not_article"
        return "too_short" if self.is_teaser else None  # Part of a teaser is the paywall's own words.

    def classify(self, classifier: "Classifier", *, evidence: bool = True) -> Result:
        return classifier.classify_many([self], evidence=evidence)[0]
