"""From inputs to scored rows, for `batch` and `sites`."""

import argparse
import os
import signal
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import filterfalse
from pathlib import Path

from snifftest import model_folder
from snifftest.chunks import chunked
from snifftest_cli.batch.articles import Fetching, add_fetching_options, weigh
from snifftest_cli.batch.progress import with_progress
from snifftest_cli.batch.scoring import Outcome, PageOrError, Scorer, load_classifier, usable_cores
from snifftest_cli.inputs.kinds import URL
from snifftest_cli.inputs.opening import Inputs
from snifftest_cli.options import add_model_option, add_table_options, whole_number
from snifftest_tables import ARTICLE_ROLES, Roles, Row, Table

CHUNK_CHARACTERS = 1_000_000
# A smaller table is usually finished before another process has started.
HELPERS_FROM_BYTES = 1_000_000


def add_run_options(parser: argparse.ArgumentParser, roles: Roles = ARTICLE_ROLES) -> None:
    parser.add_argument(
        "--workers", type=whole_number(1, 1024), metavar="N", help="processes (default: one a core)"
    )
    add_model_option(parser)
    add_fetching_options(parser)
    add_table_options(parser, roles)


class Run(ExitStack):
    """Write `options.out` inside the `with` block, which holds the helpers, downloads and fetched pages."""

    def __init__(self, options: argparse.Namespace, *, evidence: bool) -> None:
        super().__init__()
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the unfinished file is removed.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Or each process starts an idle thread a core.
        self._options = options
        fields = model_folder.read_settings(Path(options.model or model_folder.SHIPPED))["fields"]
        self._needs = ("text" if "text" in fields else "title", "url")
        processes = options.workers or usable_cores()
        self._scorer = self.enter_context(Scorer(options.model, evidence, processes))
        self.fetching = self.enter_context(Fetching(options, processes))

    def open(
        self, sources: Sequence[str], roles: Roles = ARTICLE_ROLES, or_needs: Sequence[str] = ()
    ) -> Table:
        """A table must have what the model reads, or links, or one of the roles in `or_needs`."""
        table = Inputs(self._options, self.fetching, (*self._needs, *or_needs), roles).open(sources)
        if sum(Path(name).stat().st_size for name in filterfalse(URL.match, sources)) > HELPERS_FROM_BYTES:
            self._scorer.start_helpers()
        return table

    def score(self, rows: Iterable[Row]) -> Iterator[tuple[Row, PageOrError, Outcome]]:
        load_classifier(self._options.model)  # A damaged model must not cost a round of fetching.
        articles = with_progress(self.fetching.articles(rows))
        return self._scorer.score(chunked(articles, CHUNK_CHARACTERS, weigh))
