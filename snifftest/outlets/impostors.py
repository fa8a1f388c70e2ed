"""Names the well-known outlet that an address imitates. Its twin is extension/src/outlets/impostors.ts."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from snifftest import data

RULES = data.load("impostors")
COMMON_NAMES = frozenset(RULES["common_names"].split())
PADDING = frozenset(RULES["padding"].split())
ODD_ENDING = re.compile(RULES["odd_ending"])
LOOK_ALIKE = re.compile("|".join(RULES["look_alikes"]))


class Name(NamedTuple):
    """`shape` is what the eye takes in: letters that look alike are one, and so are doubled letters."""

    site: str
    letters: str
    shape: str


def _name_of(site: str) -> Name:
    letters = site.partition(".")[0].replace("-", "")
    folded = LOOK_ALIKE.sub(lambda match: RULES["look_alikes"][match[0]], letters)
    return Name(site, letters, re.sub(r"(.)\1+", r"\1", folded))


KNOWN = list(map(_name_of, " ".join(RULES["outlets"].values()).split()))
DISTINCTIVE = [real for real in KNOWN if real.letters not in COMMON_NAMES]
BY_INITIAL = {
    initial: [real for real in DISTINCTIVE if real.shape[0] == initial]
    for initial in {real.shape[0] for real in DISTINCTIVE}
}
REAL = frozenset([*(real.site for real in KNOWN), *RULES["other_addresses"].split()])


@lru_cache(maxsize=1 << 14)
def imitated(host: str, site: str) -> str | None:
    if site in REAL:
        return None
    label, _, ending = site.partition(".")
    is_odd = bool(ODD_ENDING.match(ending))
    # cnn.com-news.example. With a dot after it and a usual ending, it is more often a library's proxy.
    front = re.match(r"(?:[^.]+\.)+?(?:co\.uk|com?|org|net|de|fr)(?=([.-]))", host)
    if front and front[0] in REAL and host != site and (is_odd or front[1] == "-"):
        return front[0]
    if label.startswith("xn--"):
        # Punycode begins with the plain letters, so a name with one foreign letter is one letter short.
        plain = label[4:].rpartition("-")[0].replace("-", "")
        fitting = (real.site for real in KNOWN if len(plain) > 4 and _typo(plain, real.letters) == "dropped")
        return next(fitting, None)
    name = _name_of(site)
    if name.letters in COMMON_NAMES:
        return None
    core = "".join(word for word in label.split("-") if word not in PADDING)
    is_padded = core != name.letters and (is_odd or ending in ("com", "org", "net"))
    initial = name.shape[:1]
    for real in DISTINCTIVE if is_padded else BY_INITIAL.get(initial, ()):
        if (is_padded and real.letters == core) or (
            real.shape[0] == initial and _passes_for(name, real, is_odd)
        ):
            return real.site
    return None


def _passes_for(name: Name, real: Name, is_odd: bool) -> bool:
    """Honest sites share names and near names, so a usual ending needs a slip that no one would choose."""
    if name.letters == real.letters:
        return is_odd
    is_slip = name.shape == real.shape and len(name.letters) >= len(real.letters)
    if len(real.letters) < RULES["shortest_with_typo"]:
        return is_odd and is_slip and len(real.letters) >= RULES["shortest_with_slip"]
    typo = _typo(name.letters, real.letters)
    return is_slip or typo == "swapped" or (is_odd and typo is not None)


def _typo(name: str, real: str) -> Literal["swapped", "dropped", "other"] | None:
    """The one slip of the keys, if any, that turns the real name into this one."""
    if name == real or abs(len(name) - len(real)) > 1:
        return None
    same = 0
    while name[same : same + 1] == real[same : same + 1]:
        same += 1
    rest, right = name[same:], real[same:]
    if rest == right[1:]:
        return "dropped"
    if rest == right[1::-1] + right[2:]:
        return "swapped"
    return "other" if rest[1:] in (right, right[1:]) else None
