"""Downloads one page through the address guard, within limits on redirects, size and total time."""

import socket
from collections.abc import Collection
from concurrent.futures import Future
from dataclasses import dataclass
from threading import Thread
from urllib.parse import quote, urljoin

import requests
import urllib3
from requests.cookies import RequestsCookieJar
from requests_hardened.ip_filter import InvalidIPAddress
from werkzeug.http import parse_options_header

from snifftest.errors import SniffTestError
from snifftest_server import limits, walls
from snifftest_server.guard import GuardedAdapter, check_url

HEADERS = {
    "User-Agent": "Mozilla/5.0 (compatible; SniffTest/0.1)",
    "Accept": "text/html,application/xhtml+xml;q=0.9,*/*;q=0.5",
    "Accept-Encoding": "gzip, deflate, br, zstd",
    "Accept-Language": "en",
}
HTML_TYPES = ("", "text/html", "application/xhtml+xml")
CHUNK_BYTES = 128 * 1024


@dataclass(frozen=True)
class Download:
    content: bytes
    charset: str | None


def fetch(url: str, allowed_hosts: Collection[str] = ()) -> Download:
    """Raises SniffTestError with a code for each way in which a page can be out of reach."""
    visit = _Visit(allowed_hosts)
    # A name lookup cannot be interrupted, so the deadline is kept from outside.
    Thread(target=visit.run, args=(url,), daemon=True).start()
    try:
        return visit.outcome.result(limits.FETCH_SECONDS)
    except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
        raise _explain(error) from error
    finally:
        visit.end()


class _Visit:
    """One chain of redirects. A requests.Session would read proxies and passwords from the environment,
    and the body of each redirect without a limit."""

    def __init__(self, allowed_hosts: Collection[str]) -> None:
        self.outcome: Future[Download] = Future()
        self._allowed_hosts = allowed_hosts
        self._adapter: GuardedAdapter | None = None
        self._ended = False

    def run(self, url: str) -> None:
        try:
            self.outcome.set_result(self._follow(url))
        except Exception as error:
            self.outcome.set_exception(error)

    def end(self) -> None:
        self._ended = True
        if self._adapter:
            self._adapter.close()

    def _follow(self, url: str) -> Download:
        cookies = RequestsCookieJar()  # Some sites redirect until their cookie comes back.
        for _ in range(limits.REDIRECTS + 1):
            check_url(url)
            request = requests.Request("GET", url, HEADERS, cookies=cookies).prepare()
            self._adapter = GuardedAdapter(str(request.url), self._allowed_hosts)
            if self._ended:
                break
            with self._adapter.send(request, stream=True, timeout=limits.FETCH_SECONDS) as response:
                if not response.is_redirect:
                    return _read(response)
            cookies.update(response.cookies)
            # Headers arrive decoded as Latin-1, so this gives the site its own bytes back.
            location = quote(response.headers["Location"], safe="%/:?#[]@!$&'()*+,;=", encoding="latin-1")
            url = urljoin(url, location)
        raise SniffTestError("too_many_redirects", f"The link redirects more than {limits.REDIRECTS} times.")


def _read(response: requests.Response) -> Download:
    if response.status_code >= 300:
        raise _refusal(response)
    media_type, parameters = parse_options_header(response.headers.get("Content-Type", "").lower())
    content = bytearray()
    for chunk in response.iter_content(CHUNK_BYTES):
        if not content:
            walls.refuse_pdf(chunk, media_type)
            if media_type not in HTML_TYPES:
                raise SniffTestError("not_html", "The link leads to a file, not to a web page.")
        content += chunk
        limits.check_page_size(len(content))
    return Download(bytes(content), parameters.get("charset"))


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
        (TimeoutError, "timeout", f"The site did not send the page within {limits.FETCH_SECONDS:g} seconds."),
        (urllib3.exceptions.SSLError, "tls_error", "The site's certificate or encryption is not valid."),
        (socket.gaierror, "unknown_host", "The link's host was not found."),
    ):
        if any(isinstance(cause, kinds) for cause in causes):
            return SniffTestError(code, message)
    if isinstance(error, ValueError):
        return SniffTestError("unknown_host", "The link's host or port is not valid.")
    return SniffTestError("fetch_failed", "The site could not be reached, or its answer was broken.")
