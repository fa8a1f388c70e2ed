"""The address guard: which URLs may be fetched, and which addresses may be connected to."""

import logging
import re
import socket
from collections.abc import Collection
from ipaddress import IPv6Address
from itertools import zip_longest
from urllib.parse import urlsplit

from requests_hardened.ip_filter import InvalidIPAddress, get_ip_address

from snifftest.errors import SniffTestError
from snifftest.outlets.address import site_of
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
    if not host_of(url):
        raise SniffTestError("unknown_host", "The link's host or port is not valid.")


def host_of(url: str) -> str:
    """One name for one server, with or without `www.`. Empty for what is no link."""
    try:
        parts = urlsplit(url)
        name, port = (parts.hostname or "").removeprefix("www.").rstrip("."), parts.port
    except ValueError:
        return ""
    return name if port in (None, 80, 443) else f"{name}:{port}"


def site_at(url: str) -> str:
    """One name for all the hosts of a site. Another port is another site."""
    name, colon, port = host_of(url).partition(":")
    return f"{site_of(name)}{colon}{port}"


def origin_of(url: str) -> str:
    found = WEB_URL.match(url)
    return found[0].rstrip("/?#").lower() if found else ""


def addresses_of(host: str, port: int, allowed_hosts: Collection[str]) -> list[str]:
    """Resolves the host once. IPv6 and IPv4 take turns, since a network often has no route for one."""
    found = [str(place[0]) for *_, place in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
    name = f"[{host}]" if ":" in host else host
    if {allowed.lower() for allowed in allowed_hosts}.isdisjoint([host, name, f"{name}:{port}"]):
        found = list(filter(_is_public, found))
    if not found:
        raise SniffTestError(
            "blocked_address",
            "The link leads to a private or reserved address. Only hosts named by --allow-host may have one.",
        )
    preferred = [address for address in found if (":" in address) == (":" in found[0])]
    others = [address for address in found if address not in preferred]
    return [address for pair in zip_longest(preferred, others) for address in pair if address]


def _is_public(address: str) -> bool:
    try:
        checked, _ = get_ip_address(address, 0, allow_loopback=False)
    except InvalidIPAddress:
        return False
    # The library lets these through. The reserved ranges hold the older spellings of IPv4 in IPv6.
    return not (checked.is_reserved or (isinstance(checked, IPv6Address) and checked.is_site_local))
