"""Keeps TensorFlow's notices off the terminal. For commands only, since it changes the whole process."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

STANDARD_ERROR = 2


@contextmanager
def hidden_standard_error() -> Iterator[None]:
    """Some notices come from C++ whatever the log level, so only the descriptor can hide them."""
    original, sink = os.dup(STANDARD_ERROR), os.open(os.devnull, os.O_WRONLY)
    os.dup2(sink, STANDARD_ERROR)
    try:
        yield
    finally:
        os.dup2(original, STANDARD_ERROR)
        os.close(original)
        os.close(sink)


def import_tensorflow() -> None:
    """Call it before anything else imports TensorFlow."""
    # Whatever was inherited: importing TensorFlow or JAX sets a level for every child process, and it lets
    # through what oneDNN logs as errors on some processors.
    os.environ["TF_CPP_MIN_LOG_LEVEL"] = "3"
    # Recurrent layers do use their mask. Keras warns because they do not pass it on.
    warnings.filterwarnings("ignore", ".*does not support masking")
    with hidden_standard_error():
        import_module("tensorflow").config.list_logical_devices()
