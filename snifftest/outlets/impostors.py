"""Names the well-known outlet that an address imitates. Its twin is extension/src/outlets/impostors.ts."""

import re
from functools import cache, lru_cache

from snifftest import data

RULES = data.load("impostors")
KNOWN = " ".join(RULES["outlets"].values()).split()
REAL = frozenset([*KNOWN, *RULES["other_addresses"].split()])
COMMON_NAMES = frozenset(RULES["common_names"].split())
PADDING = frozenset(RULES["padding"].split())
ODD_ENDING = re.compile(RULES["odd_ending"])
LOOK_ALIKE = re.compile("|".join(RULES["look_alikes"]))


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
        plain = _name(label[4:].rpartition("-")[0])
        return next(
            (real for real in _near(plain) if plain in _shortened(_name(real)) and len(plain) > 4), None
        )
    words = label.split("-")
    name, core = "".join(words), "".join(word for word in words if word not in PADDING)
    if name in COMMON_NAMES:
        return None
    if core != name and (is_odd or ending in ("com", "org", "net")):
        for real in _near(core):
            if _name(real) == core and core not in COMMON_NAMES:
                return real
    return next((real for real in _near(name) if _passes_for(name, _name(real), is_odd)), None)


def _passes_for(name: str, real: str, is_odd: bool) -> bool:
    """Honest sites share names and near names, so a usual ending needs a slip that no one would choose."""
    if real in COMMON_NAMES:
        return False
    if name == real:
        return is_odd
    is_slip = len(name) >= len(real) and _shape(name) == _shape(real)
    if len(real) < RULES["shortest_with_typo"]:
        return is_odd and is_slip and len(real) >= RULES["shortest_with_slip"]
    typo = _typo(name, real)
    return is_slip or typo == "swap" or (is_odd and typo is not None)


def _typo(name: str, real: str) -> str | None:
    """After the first letter, which the eye does not pass over."""
    same = 0
    while same < len(name) and name[same] == real[same : same + 1]:
        same += 1
    rest, true = name[same:], real[same:]
    if not same:
        return None
    if rest == true[1::-1] + true[2:]:
        return "swap"
    return "letter" if rest[1:] in (true, true[1:]) or rest == true[1:] else None


def _name(site: str) -> str:
    return site.partition(".")[0].replace("-", "")


def _shape(name: str) -> str:
    """What the eye takes in: letters that look alike are one, and so are doubled letters."""
    return re.sub(r"(.)\1+", r"\1", LOOK_ALIKE.sub(lambda match: RULES["look_alikes"][match[0]], name))


def _shortened(name: str) -> list[str]:
    return [name[:gap] + name[gap + 1 :] for gap in range(len(name))]


def _keys(name: str) -> list[str]:
    """Two names share a key if they have one shape, or are a typo apart."""
    return [name, _shape(name), *_shortened(name)]


@cache
def _known_by_key() -> dict[str, list[str]]:
    by_key: dict[str, list[str]] = {}
    for real in KNOWN:
        for key in _keys(_name(real)):
            by_key.setdefault(key, []).append(real)
    return by_key


def _near(name: str) -> list[str]:
    return [real for key in _keys(name) for real in _known_by_key().get(key, ())]
