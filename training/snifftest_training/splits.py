"""Removes duplicates, and holds out a part of the rows."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from snifftest.errors import SniffTestError
from snifftest.result import Field
from snifftest_training.corpus import Article

# With fewer outlets than this in a class, a part of them is too few to stand for it.
ENOUGH_OUTLETS = 10
NOT_WORD = re.compile(r"\W+")
SPLITS = {
    "file": "The test rows come from --test.",
    "outlets": "The test rows come from outlets that are left out of training.",
    "rows": "The test rows are drawn at random, so expect less on new outlets. "
    f"An --outlet-column with {ENOUGH_OUTLETS} outlets of each kind holds out whole ones.",
}


def drop_duplicates(
    articles: Sequence[Article], fields: Sequence[Field], also_in: Iterable[Article] = ()
) -> list[Article]:
    """Keeps the first of the rows that agree in one of `fields`, ignoring case, spacing and punctuation.

    A story that was rated itself, as a correction is, comes before any other, whatever the order of files.
    """

    def keys(article: Article) -> set[tuple[Field, str]]:
        either = article.text or article.title  # A row with one empty field is known by the other.
        return {(field, NOT_WORD.sub("", (getattr(article, field) or either).lower())) for field in fields}

    seen = {key for article in also_in for key in keys(article)}
    kept = []
    for row, article in sorted(enumerate(articles), key=lambda pair: pair[1].basis != "article"):
        if seen.isdisjoint(own := keys(article)):
            seen |= own
            kept.append(row)
    return [articles[row] for row in sorted(kept)]


def names_enough_outlets(articles: Sequence[Article]) -> bool:
    outlets = Counter(label for label, outlet in {(a.label, a.outlet) for a in articles} if outlet)
    return (
        outlets["reliable"] >= ENOUGH_OUTLETS and outlets["unreliable"] + outlets["satire"] >= ENOUGH_OUTLETS
    )


def hold_out(articles: Sequence[Article], share: float, seed: int) -> tuple[list[Article], list[Article]]:
    """Splits into the rest and about `share` of each class: whole outlets if there are enough, else rows."""
    by_outlet = names_enough_outlets(articles)
    groups: dict[str | int, list[int]] = defaultdict(list)
    for row, article in enumerate(articles):
        # A row that names no outlet may come from any of them, so it cannot count as unseen.
        if article.outlet or not by_outlet:
            groups[article.outlet if by_outlet else row].append(row)
    shuffled = list(groups.values())
    random.Random(seed).shuffle(shuffled)

    left = Counter(article.label for article in articles)
    eligible = Counter(articles[row].label for group in shuffled for row in group)
    quota = Counter({label: max(1, round(count * share)) for label, count in eligible.items()})
    wanted = quota.copy()
    held: set[int] = set()
    for group in shuffled:
        sizes = Counter(articles[row].label for row in group)
        main = sizes.most_common(1)[0][0]
        fits = wanted[main] > 0 and sizes[main] <= quota[main]  # No one outlet may swamp its class.
        if fits and all(size < left[label] for label, size in sizes.items()):
            held.update(group)
            left -= sizes
            wanted -= sizes
    if not held:
        raise SniffTestError(
            "too_few_rows", "There are too few distinct rows to hold any out. Give more data."
        )
    rest = [article for row, article in enumerate(articles) if row not in held]
    return rest, [articles[row] for row in sorted(held)]
