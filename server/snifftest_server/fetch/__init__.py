"""Downloads through the address guard, within limits on redirects, size and total time."""

import socket
from collections.abc import Callable, Collection
from concurrent.futures import Future
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from mmap import mmap
from pathlib import Path
from threading import Thread
from time import monotonic
from typing import Generic, Protocol, TypeVar
from urllib.parse import quote, urljoin

import requests
import urllib3
from requests.cookies import RequestsCookieJar
from werkzeug.http import parse_options_header

from snifftest import SniffTestError, __version__
from snifftest_server import limits, walls
from snifftest_server.fetch.guard import check_url
from snifftest_server.fetch.transport import CHUNK_BYTES, GuardedAdapter, body_of
from snifftest_server.page_error import PageError

AGENT = "SniffTest"
HEADERS = {
    "User-Agent": f"Mozilla/5.0 (compatible; {AGENT}/{__version__})",
    "Accept": "text/html,application/xhtml+xml;q=0.9,*/*;q=0.5",
    "Accept-Encoding": "gzip, deflate, br, zstd",
    "Accept-Language": "en",
}
HTML_TYPES = ("", "text/html", "application/xhtml+xml")

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Origin:
    """The address reached, and the encoding that the site named."""

    url: str
    charset: str | None


@dataclass(frozen=True)
class Download(Origin):
    content: bytes


class Errand(Protocol[T_co]):
    """Work that takes one request after another, so that a caller can wait its turn before each."""

    @property
    def url(self) -> str: ...

    def step(self) -> T_co | None:
        """Requests `url`. None means that it has moved on. After a PageError, the step may be made again."""

    def settle(self, error: PageError) -> T_co | None:
        """Takes the place of a step that has failed for good. Raises the error if there is no way on."""


class Chain(Generic[T]):
    """The errand of following a link's redirects. A requests.Session would read proxies and passwords from
    the environment, and the body of each redirect without a limit."""

    def __init__(
        self,
        url: str,
        allowed_hosts: Collection[str],
        read: Callable[[requests.Response], T],
        seconds: float | None = None,
    ) -> None:
        self.url = url
        self._allowed_hosts = allowed_hosts
        self._read = read
        self._seconds_left = seconds or limits.FETCH_SECONDS
        self.redirects = 0
        self._cookies = RequestsCookieJar()  # Some sites redirect until their cookie comes back.

    def step(self) -> T | None:
        start = monotonic()
        try:
            response, content = self._request()
            self._cookies.update(response.cookies)
            if response.is_redirect:
                # Headers arrive decoded as Latin-1, so this gives the site its own bytes back.
                location = quote(response.headers["Location"], "%/:?#[]@!$&'()*+,;=", "latin-1")
                self.redirect(urljoin(self.url, location))
        except (SniffTestError, OSError, ValueError, urllib3.exceptions.HTTPError) as error:
            raise PageError.at(self.url, _explain(error)) from None
        self._seconds_left -= monotonic() - start
        return content

    def settle(self, error: PageError) -> T:
        raise error

    def redirect(self, url: str) -> None:
        if self.redirects == limits.REDIRECTS:
            message = f"The link redirects more than {limits.REDIRECTS} times."
            raise SniffTestError("too_many_redirects", message)
        self.redirects += 1
        self.url = url

    def _request(self) -> tuple[requests.Response, T | None]:
        check_url(self.url)
        request = requests.Request("GET", self.url, HEADERS, cookies=self._cookies).prepare()
        self.url = str(request.url)  # As it is sent, so that no other parser can find another host in it.
        outcome: Future[tuple[requests.Response, T | None]] = Future()

        def send() -> None:
            try:
                with adapter.send(request, stream=True, timeout=limits.FETCH_SECONDS) as response:
                    if response.status_code >= 300 and not response.is_redirect:
                        raise _refusal(response)
                    content = None if response.is_redirect else self._read(response)
                outcome.set_result((response, content))
            except Exception as error:
                outcome.set_exception(error)

        with closing(GuardedAdapter(self._allowed_hosts)) as adapter:
            # A name lookup cannot be interrupted, so the deadline is kept from outside.
            Thread(target=send, daemon=True).start()
            return outcome.result(self._seconds_left)


def finish(errand: Errand[T], between: Callable[[str], None] = lambda _: None) -> T:
    """Tries each step once. `between` is told each new address before it is requested."""
    while True:
        try:
            outcome = errand.step()
        except PageError as error:
            outcome = errand.settle(error)
        if outcome is not None:
            return outcome
        between(errand.url)


def download(
    url: str,
    destination: Path,
    allowed_hosts: Collection[str] = (),
    largest: int = limits.DOWNLOAD_BYTES,
    seconds: float = limits.DOWNLOAD_SECONDS,
) -> Origin:
    """For data sets: any type of file, within limits of its own."""
    return finish(Chain(url, allowed_hosts, partial(save, destination, largest), seconds))


def save(destination: Path, largest: int, response: requests.Response) -> Origin:
    with destination.open("wb") as file:
        for chunk in body_of(response):
            if file.tell() + len(chunk) > largest:
                raise SniffTestError("too_large", f"The file is over {largest // 10**6:,} MB.")
            file.write(chunk)
    return Origin(response.url, _content_type(response)[1])


def read_page(response: requests.Response) -> Download:
    media_type, charset = _content_type(response)
    # Mapped memory goes back to the system at once. Each thread's heap would keep its largest page for good.
    with mmap(-1, limits.PAGE_BYTES) as content:
        for chunk in body_of(response):
            if not content.tell():
                walls.refuse_pdf(chunk, media_type)
                if media_type not in HTML_TYPES:
                    raise SniffTestError("not_html", "The link leads to a file, not to a web page.")
            limits.check_page_size(content.tell() + len(chunk))
            content.write(chunk)
        return Download(response.url, charset, content[: content.tell()])


def read_start(size: int, response: requests.Response) -> Download:
    """Any type of file, up to about that size."""
    content = bytearray()
    for chunk in body_of(response):
        content += chunk
        if len(content) >= size:
            break
    return Download(response.url, _content_type(response)[1], bytes(content))


def _content_type(response: requests.Response) -> tuple[str, str | None]:
    media_type, parameters = parse_options_header(response.headers.get("Content-Type", "").lower())
    return media_type, parameters.get("charset")


def _refusal(response: requests.Response) -> PageError:
    error = PageError.at(response.url, _reason(response))
    error.status = response.status_code
    with suppress(urllib3.exceptions.InvalidHeader, ValueError, OverflowError):
        error.retry_after = urllib3.Retry().get_retry_after(response.raw)
    return error


def _reason(response: requests.Response) -> SniffTestError:
    status = response.status_code
    if status in (404, 410):
        return SniffTestError("page_not_found", f"The site has no such page (HTTP {status}).")
    start = next(response.iter_content(CHUNK_BYTES), b"").decode(errors="replace")
    if response.headers.get("cf-mitigated") == "challenge" or walls.mentions_robots(start):
        return walls.error("bot_wall")
    if status in (401, 402, 403, 451):
        return SniffTestError("page_forbidden", f"The site refused to give the page (HTTP {status}).")
    return SniffTestError("site_error", f"The site answered with an error (HTTP {status}).")


def _explain(error: BaseException) -> SniffTestError:
    """The libraries' own messages hold the full URL, and so are not passed on."""
    if isinstance(error, SniffTestError):
        return error
    causes = [error]
    while cause := causes[-1].__cause__ or causes[-1].__context__:
        causes.append(cause)
    for kinds, code, message in (
        (TimeoutError, "timeout", "The site took too long to answer."),
        (urllib3.exceptions.SSLError, "tls_error", "The site's certificate or encryption is not valid."),
        (socket.gaierror, "unknown_host", "The link's host was not found."),
    ):
        if any(isinstance(cause, kinds) for cause in causes):
            return SniffTestError(code, message)
    if isinstance(error, ValueError):
        return SniffTestError("unknown_host", "The link's host or port is not valid.")
    return SniffTestError("fetch_failed", "The site could not be reached, or its answer was broken.")
