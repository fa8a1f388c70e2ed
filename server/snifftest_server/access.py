"""Who may use the server: the checks on Host, Origin, token and rate, and the headers that browsers obey."""

import hmac
import re
from collections.abc import Iterator
from itertools import count
from threading import Lock

from cachetools import TTLCache
from flask import Response, request

from snifftest.errors import SniffTestError
from snifftest_server.settings import Settings, is_loopback

# Any extension, since Firefox makes up an origin for each install.
EXTENSION_ORIGIN = re.compile(r"(chrome|moz|safari-web)-extension://[\w-]+", re.ASCII)
# A hostile site can point its own name at this server, but it cannot own a bare address.
BARE_ADDRESS = re.compile(r"[\d.]+|.*:.*")
PORT = re.compile(r":\d+$")
WEBSITE = re.compile(r"([a-z-]+)://([^/?#@*\s]+)(?:[/?#].*)?")
DEFAULT_PORTS = {"http": ":80", "https": ":443"}
ANY_ORIGIN = "*"
REMEMBERED_CLIENTS = 100_000

SAFE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Vary": "Origin",
}
CORS_HEADERS = {
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Allow-Methods": "GET, POST",
    "Access-Control-Expose-Headers": "Retry-After",
    "Access-Control-Max-Age": "3600",
}


class Access:
    """Each method looks at the current request."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._public_hosts = {_host_name(host) for host in settings.public_hosts}
        self._origins = set(map(_origin_of, settings.allowed_origins))
        self._counters: TTLCache[str | None, Iterator[int]] = TTLCache(REMEMBERED_CLIENTS, ttl=60)
        self._lock = Lock()

    def check_site(self) -> None:
        host = _host_name(request.headers.get("Host", ""))
        by_address = self._settings.is_exposed and BARE_ADDRESS.fullmatch(host)
        # A load balancer's health check may come under any name, and learns nothing.
        is_probe = self._settings.is_exposed and request.path == "/healthz"
        if not (is_loopback(host) or host in self._public_hosts or by_address or is_probe):
            raise SniffTestError(
                "bad_host",
                "The server does not answer to this name. Its owner can add it with --public-host.",
            )
        if request.origin is not None and not self._knows(request.origin):
            raise SniffTestError(
                "bad_origin",
                "Other websites may not use this server. Its owner can add one with --allow-origin.",
            )

    def check_rate(self) -> None:
        if limit := self._settings.requests_a_minute:
            with self._lock:
                used = next(self._counters.setdefault(request.remote_addr, count(1)))
            if used > limit:
                raise SniffTestError(
                    "rate_limited", f"The limit is {limit} requests a minute. Try again soon."
                )

    def check_token(self) -> None:
        if token := self._settings.token:
            scheme, _, given = request.headers.get("Authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not hmac.compare_digest(given.encode("latin-1"), token.encode()):
                raise SniffTestError("bad_token", "This server needs a token, and it is missing or wrong.")

    def add_headers(self, response: Response) -> Response:
        response.headers.update(SAFE_HEADERS)
        if request.origin and self._knows(request.origin):
            response.headers.update({"Access-Control-Allow-Origin": request.origin, **CORS_HEADERS})
        return response

    def _knows(self, origin: str) -> bool:
        is_own = origin.partition("://")[2] == request.headers.get("Host")
        is_named = not self._origins.isdisjoint([origin, ANY_ORIGIN])
        return is_own or is_named or bool(EXTENSION_ORIGIN.fullmatch(origin))


def _origin_of(website: str) -> str:
    """As a browser would send it: with no path and no default port."""
    if website in (ANY_ORIGIN, "null"):  # A page opened from a file sends "null".
        return website
    if not (found := WEBSITE.fullmatch(website.lower())):
        message = f"--allow-origin takes * or an address such as https://www.example.org, not {website!r}."
        raise SniffTestError("bad_option", message)
    scheme, authority = found.groups()
    return f"{scheme}://{authority.removesuffix(DEFAULT_PORTS.get(scheme, ''))}"


def _host_name(authority: str) -> str:
    return PORT.sub("", authority).strip("[]").lower()
