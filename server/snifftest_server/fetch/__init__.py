"""Downloads one page through the address guard, within limits on redirects, size and total time."""

import socket
from collections.abc import Callable, Collection
from concurrent.futures import Future
from dataclasses import dataclass
from mmap import mmap
from pathlib import Path
from threading import Thread
from typing import Generic, TypeVar
from urllib.parse import quote, urljoin

import requests
import urllib3
from requests.cookies import RequestsCookieJar
from requests_hardened.ip_filter import InvalidIPAddress
from werkzeug.http import parse_options_header

from snifftest import SniffTestError, __version__
from snifftest_server import limits, walls
from snifftest_server.fetch.guard import GuardedAdapter, check_url

HEADERS = {
    "User-Agent": f"Mozilla/5.0 (compatible; SniffTest/{__version__})",
    "Accept": "text/html,application/xhtml+xml;q=0.9,*/*;q=0.5",
    "Accept-Encoding": "gzip, deflate, br, zstd",
    "Accept-Language": "en",
}
HTML_TYPES = ("", "text/html", "application/xhtml+xml")
CHUNK_BYTES = 128 * 1024

T = TypeVar("T")


@dataclass(frozen=True)
class Download:
    content: bytes
    charset: str | None


def fetch(url: str, allowed_hosts: Collection[str] = ()) -> Download:
    """Raises SniffTestError with a code for each way in which a page can be out of reach."""
    return _Visit(allowed_hosts, _read_page).make(url, limits.FETCH_SECONDS)


def download(url: str, destination: Path, allowed_hosts: Collection[str] = ()) -> None:
    """For data sets: any type of file, within limits of its own."""

    def save(response: requests.Response) -> None:
        for chunk in response.iter_content(CHUNK_BYTES):
            if file.tell() + len(chunk) > limits.DOWNLOAD_BYTES:
                raise SniffTestError("too_large", f"The file is over {limits.DOWNLOAD_BYTES // 10**9} GB.")
            file.write(chunk)

    with destination.open("wb") as file:
        _Visit(allowed_hosts, save).make(url, limits.DOWNLOAD_SECONDS)


class _Visit(Generic[T]):
    """One chain of redirects. A requests.Session would read proxies and passwords from the environment,
    and the body of each redirect without a limit."""

    def __init__(self, allowed_hosts: Collection[str], read: Callable[[requests.Response], T]) -> None:
        self._allowed_hosts = allowed_hosts
        self._read = read
        self._adapter: GuardedAdapter | None = None
        self._ended = False

    def make(self, url: str, seconds: float) -> T:
        outcome: Future[T] = Future()
        # A name lookup cannot be interrupted, so the deadline is kept from outside.
        Thread(target=self._run, args=(url, outcome), daemon=True).start()
        try:
            return outcome.result(seconds)
        except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
            raise _explain(error) from error
        finally:
            self._ended = True
            if self._adapter:
                self._adapter.close()

    def _run(self, url: str, outcome: Future[T]) -> None:
        try:
            outcome.set_result(self._follow(url))
        except Exception as error:
            outcome.set_exception(error)

    def _follow(self, url: str) -> T:
        cookies = RequestsCookieJar()  # Some sites redirect until their cookie comes back.
        for _ in range(limits.REDIRECTS + 1):
            check_url(url)
            request = requests.Request("GET", url, HEADERS, cookies=cookies).prepare()
            self._adapter = GuardedAdapter(str(request.url), self._allowed_hosts)
            if self._ended:
                break
            with self._adapter.send(request, stream=True, timeout=limits.FETCH_SECONDS) as response:
                if response.status_code < 300:
                    return self._read(response)
                if not response.is_redirect:
                    raise _refusal(response)
            cookies.update(response.cookies)
            # Headers arrive decoded as Latin-1, so this gives the site its own bytes back.
            location = quote(response.headers["Location"], safe="%/:?#[]@!$&'()*+,;=", encoding="latin-1")
            url = urljoin(url, location)
        raise SniffTestError("too_many_redirects", f"The link redirects more than {limits.REDIRECTS} times.")


def _read_page(response: requests.Response) -> Download:
    media_type, parameters = parse_options_header(response.headers.get("Content-Type", "").lower())
    # Mapped memory goes back to the system at once. Each thread's heap would keep its largest page for good.
    with mmap(-1, limits.PAGE_BYTES) as content:
        for chunk in response.iter_content(CHUNK_BYTES):
            if not content.tell():
                walls.refuse_pdf(chunk, media_type)
                if media_type not in HTML_TYPES:
                    raise SniffTestError("not_html", "The link leads to a file, not to a web page.")
            limits.check_page_size(content.tell() + len(chunk))
            content.write(chunk)
        return Download(content[: content.tell()], parameters.get("charset"))


def _refusal(response: requests.Response) -> SniffTestError:
    status = response.status_code
    if status in (404, 410):
        return SniffTestError("page_not_found", f"The site has no such page (HTTP {status}).")
    start = next(response.iter_content(CHUNK_BYTES), b"").decode(errors="replace")
    if response.headers.get("cf-mitigated") == "challenge" or walls.mentions("bot_wall", start):
        return walls.error("bot_wall")
    if status in (401, 402, 403, 451):
        return SniffTestError("page_forbidden", f"The site refused to give the page (HTTP {status}).")
    return SniffTestError("site_error", f"The site answered with an error (HTTP {status}).")


def _explain(error: BaseException) -> SniffTestError:
    """The libraries' own messages hold the full URL, and so are not passed on."""
    causes = [error]
    while cause := causes[-1].__cause__ or causes[-1].__context__:
        causes.append(cause)
    for kinds, code, message in (
        (
            InvalidIPAddress,
            "blocked_address",
            "The link leads to a private or reserved address. Only hosts named by --allow-host may have one.",
        ),
        (TimeoutError, "timeout", "The site took too long to answer."),
        (urllib3.exceptions.SSLError, "tls_error", "The site's certificate or encryption is not valid."),
        (socket.gaierror, "unknown_host", "The link's host was not found."),
    ):
        if any(isinstance(cause, kinds) for cause in causes):
            return SniffTestError(code, message)
    if isinstance(error, ValueError):
        return SniffTestError("unknown_host", "The link's host or port is not valid.")
    return SniffTestError("fetch_failed", "The site could not be reached, or its answer was broken.")
