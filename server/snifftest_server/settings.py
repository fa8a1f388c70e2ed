"""What the person who runs the server may choose."""

from collections.abc import Collection
from dataclasses import dataclass
from ipaddress import ip_address

from snifftest.errors import SniffTestError
from snifftest_server import limits


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@dataclass(frozen=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8765
    token: str | None = None
    no_token: bool = False
    public_hosts: Collection[str] = ()
    allowed_origins: Collection[str] = ()
    behind_proxy: bool = False
    rate_limit: int | None = None
    cache_seconds: int = limits.CACHE_SECONDS

    def __post_init__(self) -> None:
        if self.token and self.no_token:
            raise SniffTestError(
                "bad_option", "--no-token was given, but --token or SNIFFTEST_TOKEN sets one. Drop either."
            )
        if self.is_exposed and not (self.token or self.no_token):
            raise SniffTestError(
                "token_needed",
                "Other machines could use this server. Set a token in SNIFFTEST_TOKEN, "
                "or pass --no-token to let anyone use it.",
            )

    @property
    def is_exposed(self) -> bool:
        return not is_loopback(self.host) or bool(self.public_hosts) or self.behind_proxy

    @property
    def requests_a_minute(self) -> int:
        """Zero is no limit, which suits a server that only this machine can reach."""
        if self.rate_limit is not None:
            return self.rate_limit
        return limits.REQUESTS_A_MINUTE if self.is_exposed else 0
