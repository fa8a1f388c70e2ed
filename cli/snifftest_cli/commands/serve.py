"""snifftest serve: the endpoint and its page."""

import argparse
import logging
import os
import sys

from snifftest import Classifier
from snifftest_cli.options import add_allow_host_option, add_model_option, host, whole_number
from snifftest_cli.terminal import note_missing_lists
from snifftest_server import limits
from snifftest_server.app import create_app
from snifftest_server.listener import listen
from snifftest_server.reader import PageReader
from snifftest_server.settings import Settings

# More would wait on the one process that does the HTTP and the classifying. Add replicas instead.
MOST_DEFAULT_WORKERS = 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--host", default=Settings.host, help="the address to listen on (default: %(default)s)")
    add(
        "--port",
        type=whole_number(0, 65535),
        default=Settings.port,
        help="0 takes any free port (default: %(default)s)",
    )
    add_allow_host_option(parser)
    add_model_option(parser)
    add(
        "--workers",
        type=whole_number(1, 64),
        metavar="N",
        help="processes that read pages (default: one a core, 2 to 4)",
    )
    add(
        "--cache-seconds",
        type=whole_number(0, 86_400),
        default=Settings.cache_seconds,
        metavar="N",
        help="how long a URL's page is remembered; 0 for not at all (default: %(default)s)",
    )

    add = parser.add_argument_group("serving other machines and websites").add_argument
    add("--token", help="what clients must send as a Bearer token; better set in SNIFFTEST_TOKEN")
    add("--no-token", action="store_true", help="let anyone who can reach the server use it")
    add("--public-host", action="append", default=[], type=host, metavar="NAME", help="a name it goes by")
    add("--allow-origin", action="append", default=[], metavar="ORIGIN", help="a site that may call it, or *")
    add("--behind-proxy", action="store_true", help="take the client's address from X-Forwarded-For")
    add(
        "--rate-limit",
        type=whole_number(0, 10**9),
        metavar="N",
        help=f"requests a minute for each client; 0 for any number (default: {limits.REQUESTS_A_MINUTE} "
        "when other machines can reach the server)",
    )


def run(options: argparse.Namespace) -> int:
    settings = Settings(
        host=options.host,
        port=options.port,
        token=options.token or os.environ.get("SNIFFTEST_TOKEN"),
        no_token=options.no_token,
        public_hosts=options.public_host,
        allowed_origins=options.allow_origin,
        behind_proxy=options.behind_proxy,
        rate_limit=options.rate_limit,
        cache_seconds=options.cache_seconds,
    )
    _log_to_standard_error()
    # Two at least, so that one hard page does not hold up every other.
    workers = options.workers or max(2, min(os.cpu_count() or 1, MOST_DEFAULT_WORKERS))
    with PageReader(options.allow_host, workers) as reader:
        listen(create_app(Classifier.load(options.model), reader, settings), settings, _announce)
    return 0


def _announce(address: str) -> None:
    print(f"Sniff Test is at {address}/ (Ctrl-C stops it)")
    note_missing_lists(sys.stdout)
    sys.stdout.flush()


def _log_to_standard_error() -> None:
    """Not on the root logger, since the HTTP libraries log full URLs."""
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logger = logging.getLogger("snifftest_server")
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    # It warns each time that it is full, which the 503s already say.
    logging.getLogger("waitress").setLevel(logging.ERROR)
