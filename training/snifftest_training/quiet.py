"""Imports TensorFlow without the pages of notices that it prints about accelerators."""

import os
from importlib import import_module
from tempfile import TemporaryFile

STANDARD_ERROR = 2


def import_tensorflow() -> None:
    """For commands only: it changes the environment. Call it before anything imports TensorFlow."""
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    # The first notices come from C++ before that level is read, so only the descriptor can hide them.
    original = os.dup(STANDARD_ERROR)
    try:
        with TemporaryFile() as sink:
            os.dup2(sink.fileno(), STANDARD_ERROR)
            import_module("tensorflow").config.list_logical_devices()
    finally:
        os.dup2(original, STANDARD_ERROR)
        os.close(original)
