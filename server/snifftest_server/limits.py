"""Every limit on fetching, extracting and serving. docs/server.md gives the error for each."""

from snifftest.errors import SniffTestError

URL_CHARACTERS = 8_000
REDIRECTS = 10
FETCH_SECONDS = 10.0
CONNECT_SECONDS = 2.0
"""For one address of a host that has another to try."""
STORY_PAGES = 10
PAGE_BYTES = 10_000_000
DOWNLOAD_SECONDS = 1_800.0
DOWNLOAD_BYTES = 2_000_000_000

PAGE_ELEMENTS = 50_000
PAGE_DEPTH = 2_048
TAG_ATTRIBUTES = 1_000
STYLE_MATCHES = 200_000
EXTRACT_SECONDS = 5.0
QUEUE_SECONDS = 20.0

REQUEST_BYTES = 16_000_000
REQUESTS_AT_ONCE = 64
LINKS_AT_ONCE = 128
LINKS_TO_ONE_SITE = 64
CONNECTIONS = 500
"""Windows selects on at most 512 sockets."""
REQUESTS_A_MINUTE = 120
CACHE_SECONDS = 300
CACHE_CHARACTERS = 8_000_000
SHUTDOWN_SECONDS = FETCH_SECONDS + EXTRACT_SECONDS


def check_page_size(size: int) -> None:
    if size > PAGE_BYTES:
        raise SniffTestError("too_large", f"The page is larger than {PAGE_BYTES // 1_000_000} MB.")
