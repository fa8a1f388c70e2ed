"""A website on loopback, with pages that behave and pages that do not."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ssl import SSLContext
from threading import Thread
from typing import Self

Route = Callable[[BaseHTTPRequestHandler], None]


def reply(body: bytes | str = b"", status: int = 200, headers: Mapping[str, str] | None = None) -> Route:
    content = body.encode() if isinstance(body, str) else body
    defaults = {"Content-Type": "text/html", "Content-Length": str(len(content))}

    def send(request: BaseHTTPRequestHandler) -> None:
        request.send_response(status)
        for name, value in {**defaults, **(headers or {})}.items():
            request.send_header(name, value)
        request.end_headers()
        request.wfile.write(content)

    return send


def delayed(seconds: float, route: Route) -> Route:
    def send(request: BaseHTTPRequestHandler) -> None:
        time.sleep(seconds)
        route(request)

    return send


def trickle(start: bytes = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n") -> Route:
    """Goes on for as long as the client listens, too quickly for any socket timeout."""

    def send(request: BaseHTTPRequestHandler) -> None:
        request.wfile.write(start)
        while True:
            request.wfile.write(b"x")
            time.sleep(0.05)

    return send


def hang_up(request: BaseHTTPRequestHandler) -> None:
    request.close_connection = True


class Site(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, routes: Mapping[str, Route], tls: SSLContext | None = None) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.routes = dict(routes)
        self.visits: list[str] = []
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)

    def __enter__(self) -> Self:
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: Site

    def do_GET(self) -> None:
        self.server.visits.append(self.path)
        with suppress(OSError):  # The client has hung up, as it should on a bad page.
            self.server.routes.get(self.path.partition("?")[0], reply("No such page", 404))(self)

    def log_message(self, format: str, *arguments: object) -> None:
        pass
