"""Turns a missing optional dependency into the command that installs it."""

from collections.abc import Iterator
from contextlib import contextmanager

from snifftest.errors import SniffTestError


@contextmanager
def needs(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise SniffTestError(
            "missing_extra",
            f'This needs {error.name}. In a clone of Sniff Test, run: pip install ".[{extra}]"',
        ) from error
