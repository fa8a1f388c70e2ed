"""Runs a WSGI app on waitress until a signal comes, then finishes the requests in hand."""

import signal
import socket
import sys
from collections.abc import Callable, Iterable
from threading import Event
from time import monotonic, time
from typing import Any
from wsgiref.types import WSGIApplication

from waitress import wasyncore
from waitress.server import create_server

from snifftest.errors import SniffTestError
from snifftest_server import limits
from snifftest_server.settings import Settings

WAITRESS = {
    # The spare threads answer /healthz and turn away the overflow while every place is taken.
    "threads": limits.REQUESTS_AT_ONCE + limits.LINKS_AT_ONCE + 8,
    "channel_timeout": 30,
    "cleanup_interval": 5,
    # Above the app's own limit: waitress hangs up, which many clients report in place of its 413.
    "max_request_body_size": 4 * limits.REQUEST_BYTES,
    # A page arrives in a read or two, not in dozens.
    "recv_bytes": 256 * 1024,
    "ident": "snifftest",
}
# The proxy's own address is rarely fixed. Only the entry that the proxy itself appended is believed.
BEHIND_PROXY = {"trusted_proxy": "*", "trusted_proxy_headers": "x-forwarded-for"}
SPARE_FILES = 32
FEWEST_CONNECTIONS = 8
GRACE_SECONDS = 1
"""The time that a new connection has to begin its request, when others are waiting."""


def listen(app: WSGIApplication, settings: Settings, on_ready: Callable[[str], None]) -> None:
    """Calls `on_ready` with the server's address once it takes requests."""
    sockets: dict[int, Any] = {}
    bound = _bind(settings.host, settings.port)
    most = _most_connections(files_open=bound.fileno())
    options: dict[str, Any] = WAITRESS | (BEHIND_PROXY if settings.behind_proxy else {})
    server: Any = create_server(app, map=sockets, sockets=[bound], connection_limit=most, **options)
    stopping = Event()
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: stopping.set())

    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    on_ready(f"http://{host}:{server.effective_port}")
    while not stopping.is_set():
        if len(sockets) >= most:
            _drop_idlest(server.active_channels.values())
        wasyncore.loop(0.2, map=sockets, count=1)

    # waitress's own `run` would drop the answers that are not yet sent.
    wasyncore.dispatcher.close(server)
    deadline = monotonic() + limits.SHUTDOWN_SECONDS
    while monotonic() < deadline and any(map(_is_in_use, server.active_channels.values())):
        wasyncore.loop(0.05, map=sockets, count=1)
    server.task_dispatcher.shutdown(timeout=1)


def _bind(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise SniffTestError(
            "cannot_listen", f"Cannot listen on {host} port {port}. Try another --host or --port. {error}"
        ) from error


def _most_connections(files_open: int) -> int:
    """Each may need a second file, for a fetch or a large body. macOS allows 256 until asked for more."""
    if sys.platform == "win32":
        return limits.CONNECTIONS
    import resource

    reserved = files_open + SPARE_FILES
    wanted = reserved + 2 * limits.CONNECTIONS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if 0 <= soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return max(FEWEST_CONNECTIONS, (allowed - reserved) // 2)


def _drop_idlest(channels: Iterable[Any]) -> None:
    """Connections that ask for nothing must not keep out those that would."""
    idle = [channel for channel in channels if not (channel.requests or channel.total_outbufs_len)]
    idlest = min(idle, key=lambda channel: channel.last_activity, default=None)
    if idlest and time() - idlest.last_activity > GRACE_SECONDS:
        idlest.handle_close()


def _is_in_use(channel: Any) -> bool:
    return bool(channel.request or channel.requests or channel.total_outbufs_len)
