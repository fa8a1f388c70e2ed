"""Sorts scored rows into sites."""

from functools import lru_cache

from snifftest import SniffTestError
from snifftest.outlets import stored_outlets
from snifftest.page import Page
from snifftest_cli.batch.articles import address_of
from snifftest_cli.batch.scoring import Outcome, PageOrError
from snifftest_cli.sites.sampling import SAMPLED_FROM, WEB_ADDRESS, with_scheme
from snifftest_cli.sites.tally import Site
from snifftest_server.fetch.guard import site_at
from snifftest_server.page_error import PageError
from snifftest_tables import Row


class Sites:
    def __init__(self, *, by_outlet: bool) -> None:
        """With `by_outlet`, a row's outlet cell wins over its link."""
        self._by_outlet = by_outlet
        self._look_up = lru_cache(stored_outlets().look_up)
        self._sites: dict[tuple[str, bool], Site] = {}
        self.rows_without_a_site = 0

    def add(self, row: Row, article: PageOrError, outcome: Outcome) -> None:
        reached = (article.url if isinstance(article, Page | PageError) else address_of(row)) or ""
        link, outlet = reached if WEB_ADDRESS.fullmatch(reached) else "", row.fields.get("outlet", "").strip()
        if home := row.fields.get(SAMPLED_FROM):
            site = self._site(home)
            if row.error:
                site.obstacle = row.error.message
            elif isinstance(article, Page) and site_at(link) != site_at(home):
                site.add(article, SniffTestError("other_site", "The story is another site's."))
            else:
                site.add(article, outcome)
        elif outlet and (self._by_outlet or not link):
            is_claim = row.page is not None and "file" in row.cells
            self._site(outlet, is_claim=is_claim).add(article, outcome)
        elif link:
            self._site(link).add(article, outcome)
        else:
            self.rows_without_a_site += 1

    def ranked(self) -> list[Site]:
        """The most suspect first, and those with too few articles last."""
        return sorted(
            self._sites.values(), key=lambda site: (-(site.suspicion or [-1])[0], -site.articles, site.name)
        )

    def _site(self, address_or_name: str, *, is_claim: bool = False) -> Site:
        """A saved page's claim could be forged, so it earns no standing and joins no other row."""
        name = " ".join(address_or_name.split())
        if outlet := self._look_up(name) if WEB_ADDRESS.fullmatch(name) else None:
            with_port = site_at(with_scheme(name))
            name = with_port if with_port.startswith(f"{outlet['site']}:") else outlet["site"]
        key = name.casefold(), is_claim
        if (site := self._sites.get(key)) is None:
            site = self._sites[key] = Site(name, None if is_claim else outlet, is_claim=is_claim)
        elif not is_claim and outlet != site.outlet:  # A list's word on one section is no word on the whole.
            site.outlet = self._look_up(name)
        return site
