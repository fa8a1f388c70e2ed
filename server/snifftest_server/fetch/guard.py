"""The address guard: which URLs may be fetched, and a transport that connects to nothing else."""

import logging
import re
import socket
import ssl
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from ipaddress import IPv6Address, ip_address
from typing import Any

import certifi
from requests import PreparedRequest
from requests.adapters import HTTPAdapter
from requests_hardened.ip_filter import InvalidIPAddress
from requests_hardened.ip_filter_adapter import IPFilterAdapter
from urllib3.connection import HTTPConnection

from snifftest.errors import SniffTestError
from snifftest_server import limits

# openapi.json publishes the same pattern.
WEB_URL = re.compile(r"^[Hh][Tt][Tt][Pp][Ss]?://[^/?#@]+([/?#]|$)")

# It would print a warning beside our own error.
logging.getLogger("requests_hardened").addHandler(logging.NullHandler())


def check_url(url: str) -> None:
    if len(url) > limits.URL_CHARACTERS:
        raise SniffTestError("bad_url", f"The link is longer than {limits.URL_CHARACTERS:,} characters.")
    if not WEB_URL.match(url):
        raise SniffTestError(
            "bad_url", "Only http:// and https:// links are fetched, with no user name or password in them."
        )


class GuardedAdapter(IPFilterAdapter):
    """Makes one request. The base class resolves the host once, checks the address and connects to it."""

    def __init__(self, url: str, allowed_hosts: Collection[str]) -> None:
        super().__init__(is_https_proto=url.startswith("https:"))
        self._allowed_hosts = {host.lower() for host in allowed_hosts}
        self._socket: socket.socket | None = None
        self._closed = False

    def build_connection_pool_key_attributes(
        self, request: PreparedRequest, verify: Any, cert: Any = None
    ) -> tuple[Any, Any]:
        place, options = HTTPAdapter.build_connection_pool_key_attributes(self, request, verify, cert)
        if not self._is_allowed(place["scheme"], place["host"], place["port"]):
            place, options = super().build_connection_pool_key_attributes(request, verify, cert)
            address = ip_address(place["host"].strip("[]"))
            # The base class lets these through. The reserved ranges hold the older spellings of IPv4 in IPv6.
            if address.is_reserved or (isinstance(address, IPv6Address) and address.is_site_local):
                raise InvalidIPAddress(address)
        if place["scheme"] == "https":
            options["ssl_context"] = _tls_context()
        return place, options

    def _is_allowed(self, scheme: str, host: str, port: int | None) -> bool:
        name = f"[{host}]" if ":" in host else host
        port = port or (443 if scheme == "https" else 80)
        return not self._allowed_hosts.isdisjoint([host, name, f"{name}:{port}"])

    def cert_verify(self, conn: Any, url: str, verify: Any, cert: Any) -> None:
        """The shared context verifies. The base class would load every root certificate into it again."""

    def get_connection_with_tls_context(self, *arguments: Any, **options: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*arguments, **options)
        make_connection = pool.ConnectionCls

        def connect(**settings: Any) -> HTTPConnection:
            connection: HTTPConnection = make_connection(**settings | {"timeout": limits.FETCH_SECONDS})
            connection.connect()
            self._socket = connection.sock
            if self._closed:
                self.close()
            return connection

        pool.ConnectionCls = connect
        return pool

    def close(self) -> None:
        """Also ends a read that another thread is waiting on, which no socket timeout does for a trickle."""
        self._closed = True
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
        super().close()


@cache
def _tls_context() -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # Python on macOS often finds no roots of the system's.
    return context
