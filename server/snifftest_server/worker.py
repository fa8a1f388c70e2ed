"""A worker process: `python -m snifftest_server.worker MODULE:FUNCTION`.

It reads pickled arguments from standard input, and writes a pickled value or error for each.
"""

import gc
import pickle
import signal
import sys
import warnings
from contextlib import suppress
from importlib import import_module

from snifftest.errors import SniffTestError


def work(name: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows Ctrl-C comes here too. The parent decides.
    warnings.simplefilter("ignore")  # What the libraries say of a page is of no use to its reader.
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    module, _, attribute = name.partition(":")
    function = getattr(import_module(module), attribute)
    outcome: object = "ready"
    gc.freeze()  # So that collections look only at what pages have made.
    with suppress(EOFError, OSError, pickle.UnpicklingError), answers:  # Until the parent has gone.
        while True:
            pickle.dump(outcome, answers)
            answers.flush()
            arguments = pickle.load(sys.stdin.buffer)
            try:
                outcome = function(*arguments)
            except SniffTestError as error:
                outcome = SniffTestError(error.code, error.message)  # Its frames hold the tree.
            except Exception as error:
                # Its message may quote the page, which must stay out of the logs.
                reason = type(error).__name__
                outcome = SniffTestError("unreadable", f"The page could not be read ({reason}).")


if __name__ == "__main__":
    work(sys.argv[1])
