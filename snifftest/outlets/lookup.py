"""One lookup over all the lists. Its twin is extension/src/outlets/lookup.ts."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from snifftest.outlets.address import RULES, Place, is_platform, names_of, place_of, site_of
from snifftest.outlets.catalogue import CATALOGUE, RatingList, StoredList
from snifftest.outlets.impostors import imitated
from snifftest.result import Listing, Outlet, Standing

GRAVITY = {standing: rank for rank, standing in enumerate([*RULES["gravest_first"], None])}
STANDING_OF_WORDS: dict[str, Standing] = {
    word: standing for standing, words in RULES["rating_words"].items() for word in words
}

Entries = dict[str, list[tuple[str, Listing]]]
"""One list's entries by host, each with its path. A path of "" covers the whole host."""


class Outlets:
    """`own` wins over `lists`, and `trusted`, which has True or False for a site, wins over both."""

    def __init__(
        self,
        lists: Iterable[StoredList] = (),
        own: Iterable[RatingList] = (),
        trusted: Mapping[str, bool] | None = None,
    ) -> None:
        by_id = {stored["id"]: stored for stored in lists}
        self._public = [_public_entries(by_id[list_id]) for list_id in CATALOGUE if list_id in by_id]
        self._own = list(map(_own_entries, own))
        choices = {site: [["", "trusted" if yes else "distrusted"]] for site, yes in (trusted or {}).items()}
        self._chosen = [_own_entries({"name": "you", "entries": choices})]
        self._hosts = set().union(*self._public, *self._own, *self._chosen)

    def look_up(self, address: str | None) -> Outlet | None:
        """None for what is not a web address."""
        if not (place := address and place_of(address)):
            return None
        site, names = site_of(place.host), [name for name in names_of(place.host) if name in self._hosts]
        of_site = [name for name in names if len(name) >= len(site)]
        listed = _listings(self._public, of_site, place, paths_only=is_platform(place.host))
        lists = [*_listings(self._chosen, names, place), *_listings(self._own, names, place), *listed]
        lists.sort(key=lambda listing: not listing["standing"])
        standing = lists[0]["standing"] if lists else None
        # A site that a list knows for something other than deceit has its name honestly.
        is_suspect = standing in ("impostor", "unreliable") if standing else not listed
        imitates = imitated(place.host, site) if is_suspect else None
        return {
            "site": site,
            "standing": "impostor" if imitates else standing,
            "imitates": imitates,
            "lists": lists,
        }


@lru_cache
def standing_of(rating: str) -> Standing | None:
    """None unless the words are clear. Two ratings have "; " between them, and a score follows " · "."""
    words = (re.sub(r"[ _-]+", " ", one.split(" · ")[0].lower()) for one in rating.split("; "))
    standings = set(map(STANDING_OF_WORDS.get, words))
    return standings.pop() if len(standings) == 1 else None


def _listings(
    lists: list[Entries], hosts: list[str], place: Place, paths_only: bool = False
) -> list[Listing]:
    """Each list's entry for the longest host, and for that host the longest path. The gravest comes first."""
    found = []
    for entries in lists:
        for host in hosts:
            if host not in entries:
                continue
            fitting = [
                (path, listing)
                for path, listing in entries[host]
                if f"{place.path}/".startswith(f"{path}/") and (path or not paths_only)
            ]
            if fitting:
                found.append(max(fitting, key=lambda entry: len(entry[0]))[1].copy())
                break
    return sorted(found, key=lambda listing: GRAVITY[listing["standing"]])


def _public_entries(stored: StoredList) -> Entries:
    about = CATALOGUE[stored["id"]]
    entries: Entries = {}
    for group in stored["groups"]:
        listing: Listing = {
            "name": about["name"],
            "says": group["says"],
            "date": group["date"],
            "standing": group["standing"],
            "dispute": about["dispute"],
        }
        for site in group["sites"].split():
            host, slash, path = site.partition("/")
            entries.setdefault(host, []).append((slash + path, listing))
    return entries


def _own_entries(ratings: RatingList) -> Entries:
    def listing(host: str, path: str, says: str) -> Listing:
        standing = standing_of(says)
        if standing == "credible" and not path and is_platform(host):
            standing = None  # Or anyone could publish under it.
        name, date = ratings["name"], ratings.get("date", "")
        return {"name": name, "says": says, "date": date, "standing": standing, "dispute": None}

    return {
        host: [(path, listing(host, path, says)) for path, says in entries]
        for host, entries in ratings["entries"].items()
    }
