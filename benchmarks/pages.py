"""A page's bytes to its text, against resiliparse's main content."""

from collections.abc import Callable
from multiprocessing import Pool
from statistics import median
from time import process_time

from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.encoding import bytes_to_str, detect_encoding

from benchmarks.harness import Comparison
from benchmarks.serving.pages import english_pages
from snifftest_server.extract import extract


def _peer(page: bytes) -> str:
    return extract_plain_text(bytes_to_str(page, detect_encoding(page) or "utf-8"), main_content=True)


def _cpu_ms(pages: list[bytes]) -> list[float]:
    seconds: dict[Callable[[bytes], object], float] = {extract: 0.0, _peer: 0.0}
    for page in pages:
        for read in seconds:
            start = process_time()
            read(page)
            seconds[read] += process_time() - start
    return [1000 * total / len(pages) for total in seconds.values()]


def run() -> list[Comparison]:
    pages = english_pages("zyte", "fundus", "readability")
    # A new process for each round, since pages that were read before would flatter our caches.
    with Pool(1, maxtasksperchild=1) as pool:
        ours, peer = map(median, zip(*pool.map(_cpu_ms, [pages] * 5, chunksize=1), strict=True))
    return [Comparison(f"{len(pages)} saved pages to their text", "CPU ms a page", ours, peer, 1 / 2.5)]
