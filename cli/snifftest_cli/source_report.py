"""What `classify` and `extract` share: their arguments, and reporting on each source in turn."""

import argparse
import json
import sys
from collections.abc import Callable, Mapping
from typing import Any

from snifftest.errors import SniffTestError
from snifftest.page import Page
from snifftest_cli.options import add_allow_host_option, add_encoding_option
from snifftest_cli.sources import Sources
from snifftest_cli.terminal import show


def add_source_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        nargs="+",
        metavar="SOURCE",
        help="a URL, an .html or .txt article (gzip too), or - for standard input",
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each source")
    add_encoding_option(parser)
    add_allow_host_option(parser)


def report_on_sources(
    options: argparse.Namespace,
    examine: Callable[[Page], Mapping[str, Any]],
    describe: Callable[[Page, Any], str],
    salvage: Callable[[SniffTestError], tuple[Mapping[str, Any], str]] = lambda _: ({}, ""),
) -> int:
    """Prints what `examine` finds in each source, as JSON or in `describe`'s words. Gives the exit status.

    `salvage` gives what is known of a source that failed, as fields and in words.
    """
    status = 0
    with Sources(options.allow_host, options.encoding) as sources:
        for number, source in enumerate(options.sources):
            try:
                page = sources.read(source)
                found = examine(page)
            except SniffTestError as error:
                if error.code == "bad_model":
                    raise
                status = 1
                fields, words = salvage(error)
                if options.json:
                    print(json.dumps({"source": source, "error": error.to_dict(), **fields}))
                else:
                    show(f"snifftest: {source}: {error}\n{words}".rstrip(), sys.stderr)
                continue
            if options.json:
                print(json.dumps({"source": source, **found}))
                continue
            if len(options.sources) > 1:
                show(f"\n==> {source} <==" if number else f"==> {source} <==")
            show(describe(page, found))
    return status
