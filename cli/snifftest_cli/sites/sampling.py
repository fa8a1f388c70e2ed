"""Turns a site's address, on the command line or in a row, into rows for its recent stories."""

import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from snifftest import SniffTestError
from snifftest_cli.batch.articles import Fetching, address_of, link_to_fetch
from snifftest_server.fetch import Errand
from snifftest_tables import Row

DOMAIN = r"[\w-]+(\.[\w-]+)+(:\d+)?"
BARE_ADDRESS = re.compile(rf"(https?://[^/?#\s]+|{DOMAIN})/?", re.IGNORECASE)
WEB_ADDRESS = re.compile(rf"https?://\S.*|{DOMAIN}(/\S*)?", re.IGNORECASE)
SECTION = re.compile(r"https?://[^/]+/([a-z]{1,12}/?)?(index\.\w+)?", re.IGNORECASE)
# A file's name that is mistyped must not be taken for a site's.
FILE_NAME = re.compile(r"[^/]*\.([ct]sv|(nd)?jsonl?|xlsx?|parquet|txt|gz|zip|xml|rss|atom|warc|html?)", re.I)

SAMPLED_FROM = "sampled from"
"""A field of the rows made here: the address that their site was reached at."""


def is_address(source: str) -> bool:
    return (
        bool(BARE_ADDRESS.fullmatch(source)) and not FILE_NAME.fullmatch(source) and not Path(source).exists()
    )


def address_row(address: str) -> Row:
    return Row(0, {}, {"url": address})


def with_scheme(address: str) -> str:
    return address if re.match(r"(?i)https?://", address) else f"https://{address}"


def with_samples(
    rows: Iterable[Row], sources: Collection[str], fetching: Fetching, size: int
) -> Iterator[Row]:
    """Samples come last, so that all sites are surveyed at once. One with no story gives an error row."""

    def survey(address: str) -> Errand[list[str]]:
        from snifftest_cli.sites.survey import Survey  # Slow to import, and only an address needs it.

        return Survey(address, fetching.allowed_hosts, size, fetching.links.crawler.sitemaps)

    keys: dict[str, str] = {}
    for row in rows:
        if address := _site_named_by(row, sources):
            keys[address] = f"{size} stories of {address}"
            fetching.links.request(keys[address], address, survey)
        else:
            yield row
    for address, key in keys.items():
        found = fetching.links.outcome(key)
        home, *stories = found if isinstance(found, list) else [address]
        yield from (Row(0, {}, {"url": story, SAMPLED_FROM: home}) for story in stories)
        if not stories:
            reason = (
                str(found) if isinstance(found, SniffTestError) else "No feed, sitemap or story was found."
            )
            yield Row(0, {}, {SAMPLED_FROM: home}, SniffTestError("no_stories", reason))


def _site_named_by(row: Row, sources: Collection[str]) -> str:
    if row.page:  # A front page such as example.com/news, if the user named it.
        return (
            address_of(row) if row.cells.get("url") in sources and SECTION.fullmatch(row.cells["url"]) else ""
        )
    if link := link_to_fetch(row):
        return with_scheme(link) if BARE_ADDRESS.fullmatch(link) else ""
    # In a table of articles, an empty text is no reason to visit the outlet.
    outlet = (
        "" if row.error or {"title", "text"} & row.fields.keys() else row.fields.get("outlet", "").strip()
    )
    return with_scheme(outlet) if WEB_ADDRESS.fullmatch(outlet) else ""
