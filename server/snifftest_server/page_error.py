"""A link that gave no page."""

from collections.abc import Iterator
from contextlib import contextmanager

from snifftest.errors import SniffTestError


class PageError(SniffTestError):
    """`url` is the last address reached, whose outlet is known although its page is not.

    `status` and `retry_after`, in seconds, are the site's own, if it answered with an error.
    """

    url: str = ""
    status: int | None = None
    retry_after: float | None = None

    @classmethod
    def at(cls, url: str, error: SniffTestError) -> "PageError":
        """A copy without the causes, which may hold the whole page."""
        copy = cls(error.code, error.message)
        vars(copy).update(vars(error), url=url)
        return copy


@contextmanager
def blaming(url: str) -> Iterator[None]:
    try:
        yield
    except SniffTestError as error:
        raise PageError.at(url, error) from None
