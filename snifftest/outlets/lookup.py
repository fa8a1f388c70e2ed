"""One lookup over all the lists. Its twin is extension/src/outlets/lookup.ts."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from snifftest.outlets.address import RULES, is_platform, names_of, place_of, site_of
from snifftest.outlets.catalogue import CATALOGUE, RatingList, StoredList
from snifftest.outlets.impostors import imitated
from snifftest.result import Listing, Outlet, Standing

GRAVITY = {standing: rank for rank, standing in enumerate([*RULES["gravest_first"], None])}
STANDING_OF_WORDS: dict[str, Standing] = {
    word: standing for standing, words in RULES["rating_words"].items() for word in words
}


class Entry(NamedTuple):
    """A path of "" covers the whole host. The reader's choices are tier 0, and their lists tier 1."""

    tier: int
    source: int
    path: str
    listing: Listing


PUBLIC = 2


class Outlets:
    """`own` wins over `lists`, and `trusted`, which has True or False for a site, wins over both."""

    def __init__(
        self,
        lists: Iterable[StoredList] = (),
        own: Iterable[RatingList] = (),
        trusted: Mapping[str, bool] | None = None,
    ) -> None:
        self._entries: dict[str, list[Entry]] = {}
        choices = {
            site: [["", "trusted" if trust else "distrusted"]] for site, trust in (trusted or {}).items()
        }
        self._add_own(0, 0, {"name": "you", "entries": choices})
        for source, ratings in enumerate(own):
            self._add_own(1, source, ratings)
        for stored in lists:
            self._add_public(stored)

    def look_up(self, address: str | None) -> Outlet | None:
        """None for what is not a web address."""
        if not (place := address and place_of(address)):
            return None
        site = site_of(place.host)
        found = [
            entry
            for entry in self._entries_over(place.host, site)
            if f"{place.path}/".startswith(f"{entry.path}/")
        ]
        # Each list gives its most specific entry.
        firsts: dict[tuple[int, int], Listing] = {}
        for entry in found:
            firsts.setdefault((entry.tier, entry.source), entry.listing.copy())
        lists = sorted(firsts.values(), key=lambda listing: not listing["standing"])
        standing = lists[0]["standing"] if lists else None
        # A site that a list knows for something other than deceit has its name honestly.
        is_listed = any(entry.tier == PUBLIC for entry in found)
        is_suspect = standing in ("impostor", "unreliable") if standing else not is_listed
        imitates = imitated(place.host, site) if is_suspect else None
        standing = "impostor" if imitates else standing
        return {"site": site, "standing": standing, "imitates": imitates, "lists": lists}

    def _entries_over(self, host: str, site: str) -> list[Entry]:
        """By tier, then the most specific first, and of equals the gravest."""
        ranked = [
            (entry.tier, depth, -len(entry.path), GRAVITY[entry.listing["standing"]], entry.source, entry)
            for depth, name in enumerate(names_of(host))
            for entry in self._entries.get(name, ())
            if entry.tier != PUBLIC or (len(name) >= len(site) and (entry.path or not is_platform(host)))
        ]
        return [rank[-1] for rank in sorted(ranked, key=lambda rank: rank[:-1])]

    def _add_own(self, tier: int, source: int, ratings: RatingList) -> None:
        name, date = ratings["name"], ratings.get("date", "")
        for host, entries in ratings["entries"].items():
            for path, says in entries:
                listing = Listing(name=name, says=says, date=date, standing=standing_of(says), dispute=None)
                self._entries.setdefault(host, []).append(Entry(tier, source, path, listing))

    def _add_public(self, stored: StoredList) -> None:
        about, source = CATALOGUE[stored["id"]], list(CATALOGUE).index(stored["id"])
        for group in stored["groups"]:
            listing = Listing(
                name=about["name"],
                says=group["says"],
                date=group["date"],
                standing=group["standing"],
                dispute=about["dispute"],
            )
            for site in group["sites"].split():
                host, slash, path = site.partition("/")
                self._entries.setdefault(host, []).append(Entry(PUBLIC, source, slash + path, listing))


def standing_of(rating: str) -> Standing | None:
    """None unless the words are clear. Two ratings have "; " between them, and a score follows " · "."""
    words = (re.sub(r"[ _-]+", " ", one.split(" · ")[0].lower()) for one in rating.split("; "))
    standings = set(map(STANDING_OF_WORDS.get, words))
    return standings.pop() if len(standings) == 1 else None
