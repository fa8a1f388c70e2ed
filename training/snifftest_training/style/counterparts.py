"""Words that must weigh the same as their counterparts, and that capitals alone do not mark as names."""

from snifftest.features.style.tokens import NAME
from snifftest_training.style.spelling import DAY

_SIDES = """
    liberal conservative progressive leftist rightist leftwing rightwing centrist libertarian nationalist
    populist socialist communist capitalist marxist fascist nazi democrat democratic republican labour tory
    tories liberalism conservatism progressivism socialism communism capitalism marxism fascism nationalism
    christian muslim jew jewish catholic protestant evangelical hindu buddhist atheist islamic islamist
    zionist trump pence china turkey
    """
_DAYS = "monday tuesday wednesday thursday friday saturday sunday"

# The first word of each group stands for the rest.
_GROUPS = [
    "right left",
    "church mosque synagogue temple",
    "churches mosques synagogues temples",
    "priest imam rabbi pastor",
    "priests imams rabbis pastors",
    "biblical quranic koranic",
]

ALSO_NAMES = frozenset(
    "us may march august united states kingdom bush green greens harry bill mark reform brown labor".split()
)
"""Common words that are also names or dates, so that they count only in a body and in lower case."""


def read_as() -> dict[str, str]:
    """The token that stands for each of these words."""
    return {
        **{word + plural: NAME for word in _SIDES.split() for plural in ("", "s")},
        **dict.fromkeys(_DAYS.split(), DAY),
        **{word: group.split()[0] for group in _GROUPS for word in group.split()[1:]},
    }
