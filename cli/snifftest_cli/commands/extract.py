"""snifftest extract: the title and body of each source."""

import argparse
import sys

from snifftest.page import Page
from snifftest_cli.source_report import add_source_arguments, report_on_sources

FIELDS = ("title", "text", "is_article", "is_teaser", "declared", "caveats")

add_arguments = add_source_arguments


def run(options: argparse.Namespace) -> int:
    return report_on_sources(options, _fields, _describe)


def _fields(page: Page) -> dict[str, object]:
    return {name: getattr(page, name) for name in FIELDS}


def _describe(page: Page, _: object) -> str:
    """The layout that `classify` reads back from a .txt file."""
    if not page.is_article:
        print("snifftest: this page does not look like an article", file=sys.stderr)
    elif page.is_teaser:
        print("snifftest: this seems to be only the opening of a story behind a paywall", file=sys.stderr)
    return f"{page.title}\n\n{page.text}".strip()
