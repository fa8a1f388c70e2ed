"""Makes one request, to an address that the guard has passed, and can be cut off from another thread."""

import socket
import ssl
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from http.client import HTTPResponse
from typing import Any

import certifi
from requests import Response
from requests.adapters import HTTPAdapter
from urllib3.connection import HTTPConnection
from urllib3.exceptions import DecodeError

from snifftest_server import limits
from snifftest_server.fetch.guard import addresses_of

CHUNK_BYTES = 128 * 1024


class GuardedAdapter(HTTPAdapter):
    def __init__(self, allowed_hosts: Collection[str]) -> None:
        super().__init__()
        self._allowed_hosts = allowed_hosts
        self._socket: socket.socket | None = None
        self._closed = False

    def cert_verify(self, conn: Any, url: str, verify: Any, cert: Any) -> None:
        """The shared context verifies. The base class would load every root certificate into it again."""

    def get_connection_with_tls_context(self, *arguments: Any, **options: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*arguments, **options)
        make_connection = pool.ConnectionCls

        def connect(**settings: Any) -> HTTPConnection:
            tls = {"ssl_context": _tls_context()} if pool.scheme == "https" else {}
            connection: HTTPConnection = make_connection(**settings | tls)
            connection.response_class = _FinalResponse
            connection._new_conn = lambda: self._connect(connection.host, connection.port)  # type: ignore[method-assign]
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

    def _connect(self, host: str, port: int) -> socket.socket:
        *earlier, last = addresses_of(host, port, self._allowed_hosts)
        for address in earlier:
            if self._closed:
                raise TimeoutError
            with suppress(OSError):
                connected = socket.create_connection((address, port), limits.CONNECT_SECONDS)
                connected.settimeout(limits.FETCH_SECONDS)
                return connected
        return socket.create_connection((last, port), limits.FETCH_SECONDS)


def body_of(response: Response) -> Iterator[bytes]:
    """Decompressed, in chunks. urllib3 itself takes a gzip or Brotli stream that stops early for whole."""
    yield from response.iter_content(CHUNK_BYTES)
    outer: Any = response.raw._decoder
    if outer is None or response.headers.get("Content-Length") == "0":
        return
    for decoder in getattr(outer, "_decoders", [outer]):
        stream = decoder._obj
        is_whole = stream.eof if hasattr(stream, "eof") else stream.is_finished()
        # A gzip decoder has a state once it is past a whole stream. Browsers ignore what follows that.
        if not (is_whole or getattr(decoder, "_state", 0)):
            raise DecodeError("The compressed body is cut short.")


class _FinalResponse(HTTPResponse):
    """The base class skips only "100 Continue", and would take "103 Early Hints" for the answer."""

    def _read_status(self) -> tuple[str, int, str]:
        version, status, reason = super()._read_status()  # type: ignore[misc]
        return version, HTTPStatus.CONTINUE if status < HTTPStatus.OK else status, reason


@cache
def _tls_context() -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # Python on macOS often finds no roots of the system's.
    return context
