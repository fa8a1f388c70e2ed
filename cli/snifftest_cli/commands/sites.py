"""snifftest sites: one row a site, the most suspect first, for a person to review."""

import argparse
import sys
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from snifftest import SniffTestError
from snifftest_cli.batch.run import Run, add_run_options
from snifftest_cli.batch.scoring import load_classifier
from snifftest_cli.options import whole_number
from snifftest_cli.sites.gather import Sites
from snifftest_cli.sites.sampling import address_row, is_address, with_samples
from snifftest_cli.sites.tally import COLUMNS, FEWEST_ARTICLES, Site, as_score
from snifftest_cli.terminal import note_missing_lists, show
from snifftest_tables import ARTICLE_ROLES
from snifftest_tables.write import WRITERS, Output, check_destination

ROLES = {**ARTICLE_ROLES, "outlet": ("outlet", "site", "domain", "website", "publisher", "source")}
REPORTS = (".html", ".htm")
SITES_SHOWN = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", metavar="INPUT", help="a site's address, or anything that batch takes")
    add("--out", type=_destination, required=True, metavar="FILE", help=".html for a report, or a table")
    add(
        "--sample",
        type=whole_number(FEWEST_ARTICLES, 1000),
        default=12,
        metavar="N",
        help="recent stories to read of a site that is given by its address (default: %(default)s)",
    )
    add_run_options(parser, ROLES)


def run(options: argparse.Namespace) -> int:
    check_destination(options.out, options.inputs)
    addresses = [source for source in options.inputs if is_address(source)]
    others = [source for source in options.inputs if source not in addresses]
    sites = Sites(by_outlet=options.outlet_column is not None)
    with Run(options, evidence=True) as batch:
        rows = chain(map(address_row, addresses), batch.open(others, ROLES, ["outlet"]) if others else ())
        for scored in batch.score(with_samples(rows, others, batch.fetching, options.sample)):
            sites.add(*scored)
        if not (ranked := sites.ranked()):
            message = "No row names its site. Give a column of links or of outlets, or use --outlet-column."
            raise SniffTestError("missing_column", message)
        if options.out.suffix.lower() in REPORTS:
            from snifftest_cli.sites.report import write_report  # Its templates are slow to load.

            write_report(options.out.resolve(), ranked, load_classifier(options.model).version)
        else:
            Output(options.out, ()).write_records(COLUMNS, (site.record() for site in ranked))
    show(_summary(ranked, sites.rows_without_a_site, options.out), sys.stderr)
    note_missing_lists(sys.stderr)
    return 0 if any(site.articles for site in ranked) else 1


def _destination(text: str) -> Path:
    if not text.lower().removesuffix(".gz").endswith(tuple(WRITERS)) and not text.lower().endswith(REPORTS):
        raise argparse.ArgumentTypeError(f"must end in one of .html, {', '.join(WRITERS)}")
    return Path(text)


def _summary(ranked: Sequence[Site], rows_without_a_site: int, out: Path) -> str:
    lines = [f"Wrote {len(ranked):,} site{'s' * (len(ranked) != 1)} to {out}"]
    width = max(len(site.name[:40]) for site in ranked[:SITES_SHOWN])
    for site in ranked[:SITES_SHOWN]:
        figures = site.suspicion and "{} ({} to {}) over {:,} articles".format(
            *map(as_score, site.suspicion), site.articles
        )
        lines.append(f"  {site.name[:40]:<{width}}  {figures or site.note}")
    if too_few := sum(site.suspicion is None for site in ranked[SITES_SHOWN:]):
        lines.append(f"Sites with too few articles for a suspicion: {too_few:,}.")
    if rows_without_a_site:
        lines.append(f"Rows left out, since they name no site: {rows_without_a_site:,}.")
    return "\n".join([*lines, "This is a queue for a person to review, not a rating."])
