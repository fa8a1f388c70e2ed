"""A page's bytes to its text, against resiliparse's main content."""

from collections.abc import Callable
from statistics import median
from time import process_time

from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.encoding import bytes_to_str, detect_encoding

from benchmarks.harness import Comparison
from benchmarks.serving.pages import english_pages
from snifftest_server.extract import extract


def _peer(page: bytes) -> str:
    return extract_plain_text(bytes_to_str(page, detect_encoding(page) or "utf-8"), main_content=True)


def _cpu_ms(read: Callable[[bytes], object], pages: list[bytes]) -> float:
    start = process_time()
    for page in pages:
        read(page)
    return 1000 * (process_time() - start) / len(pages)


def run() -> list[Comparison]:
    pages = english_pages("zyte", "fundus", "readability")
    rounds = [(_cpu_ms(extract, pages), _cpu_ms(_peer, pages)) for _ in range(5)]
    ours, peer = map(median, zip(*rounds, strict=True))
    what = f"{len(pages)} saved pages to their text"
    return [Comparison(what, "CPU ms a page", ours, peer, 1 / 2.5)]
