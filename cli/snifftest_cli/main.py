"""The `snifftest` command. Only the chosen subcommand's module is imported, to keep start-up short."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from snifftest import SniffTestError, __version__

COMMANDS = {
    "classify": "give advice on pages, files or standard input",
    "extract": "print the title and body of pages",
    "batch": "give advice on every row of a table, or every page of a feed or archive",
    "sites": "rank the sites behind many articles, for a person to review",
    "lists": "get the public outlet lists, and keep your own",
    "serve": "run the server: an endpoint, and a page to paste a story into",
    "train": "train a model",
    "export": "turn a training run into a model folder for the browser and Python",
    "evaluate": "measure a model on a labelled table",
    "compare": "set training runs and models side by side",
    "explore": "report on a dataset and name its leaks",
}


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="snifftest",
        description="Tells whether to be wary of a news story, by its outlet, its page and its writing.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )
        if name in arguments[:1]:
            command = import_module(f"snifftest_cli.commands.{name}")
            command.add_arguments(subparser)
            subparser.set_defaults(handler=command.run)
    return parser.parse_args(arguments or ["--help"])


def main(arguments: Sequence[str] | None = None) -> int:
    options = parse(sys.argv[1:] if arguments is None else arguments)
    try:
        return int(options.handler(options))
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has left. Without this, Python complains again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (SniffTestError, OSError) as error:
        message = (
            f"{error.filename}: {error.strerror}." if isinstance(error, OSError) and error.filename else error
        )
        print(f"snifftest: {message}", file=sys.stderr)
        return 1
