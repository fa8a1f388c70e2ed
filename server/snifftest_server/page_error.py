"""A link that gave no page."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from snifftest.advice import advise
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


def outlet_advice(url: str | None) -> dict[str, Any]:
    """An outlet's record stands although its page could not be read. With no standing there is no advice."""
    from snifftest.outlets import stored_outlets  # Slow to import, and text alone never needs it.

    outlet = stored_outlets().look_up(url) if url else None
    advice, ground = advise("unscored", outlet["standing"] if outlet else None, ())
    return {"advice": ground and advice, "ground": ground, "outlet": outlet}


@contextmanager
def blaming(url: str) -> Iterator[None]:
    try:
        yield
    except SniffTestError as error:
        raise PageError.at(url, error) from None
