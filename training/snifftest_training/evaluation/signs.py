"""Holds the signs that a model shows to those that a table marks."""

from collections.abc import Collection, Sequence
from typing import TypedDict, get_args

from snifftest import Classifier
from snifftest.result import SignName
from snifftest_training.corpus import Article

SIGNS: tuple[str, ...] = get_args(SignName)
WARNING_SIGNS = tuple(sign for sign in SIGNS if sign != "sourced")


class SignFigures(TypedDict):
    labelled: int
    shown: int
    precision: float | None
    recall: float | None


def sign_figures(classifier: Classifier, articles: Sequence[Article]) -> dict[str, SignFigures]:
    """A sign counts for the marked sentence that holds its middle. Those elsewhere are not judged."""
    marked = [article for article in articles if article.sentences]
    results = classifier.classify_many(map(vars, marked), evidence=True)
    labelled, shown = set(), set()
    for row, (article, result) in enumerate(zip(marked, results, strict=True)):
        for place, (field, start, end, signs) in enumerate(article.sentences):
            labelled |= {(sign, row, place) for sign in signs}
            shown |= {
                (str(found["sign"]), row, place)
                for found in result["signs"]
                if found["field"] == field and start <= (found["start"] + found["end"]) / 2 < end
            }

    def figures(signs: Collection[str]) -> SignFigures:
        wanted, given = ({mark for mark in marks if mark[0] in signs} for marks in (labelled, shown))
        hits = len(wanted & given)
        return SignFigures(
            labelled=len(wanted),
            shown=len(given),
            precision=hits / len(given) if given else None,
            recall=hits / len(wanted) if wanted else None,
        )

    groups = {sign: [sign] for sign in SIGNS} | {"warning_signs": list(WARNING_SIGNS)}
    return {name: figures(signs) for name, signs in groups.items()} if marked else {}
