"""Each kind of input to `snifftest batch`, at a usual size and ten times that: CPU time and peak memory."""

import io
import json
import sys
from collections.abc import Callable, Iterator
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from benchmarks.batch import SOURCE, read
from benchmarks.harness import Comparison
from benchmarks.memory import Cost, cost_of
from benchmarks.serving.pages import english_pages
from benchmarks.serving.site import Site, reply


@cache
def saved_pages() -> list[bytes]:
    return english_pages("zyte")


def pages(count: int) -> Iterator[tuple[int, bytes]]:
    return enumerate(islice(cycle(saved_pages()), count))


def folder(path: Path, count: int, _: str) -> None:
    path.mkdir()
    for number, page in pages(count):
        (path / f"{number}.html").write_bytes(page)


def warc(path: Path, count: int, site: str) -> None:
    with path.open("wb") as stream:
        writer = WARCWriter(stream)
        for number, page in pages(count):
            http = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], "HTTP/1.1")
            body = io.BytesIO(page)
            writer.write_record(
                writer.create_warc_record(f"{site}/{number}", "response", body, http_headers=http)
            )


def feed(path: Path, count: int, site: str) -> None:
    items = (
        f"<item><title>Story {number}</title><link>{site}/{number % len(saved_pages())}?{number}</link>"
        f"<description>{'Its summary. ' * 100}</description></item>"
        for number in range(count)
    )
    path.write_text(f'<rss version="2.0"><channel>{"".join(items)}</channel></rss>')


def sitemap(path: Path, count: int, site: str) -> None:
    paths = ["0", *(f"shut/{number}" for number in range(1, count))]  # A run with no verdict at all fails.
    urls = (f"<url><loc>{site}/{page}</loc><lastmod>2024-01-02</lastmod></url>" for page in paths)
    path.write_text(f"<urlset>{''.join(urls)}</urlset>")


def json_array(path: Path, count: int, _: str) -> None:
    path.write_text(json.dumps(list(islice(cycle(read(SOURCE)), count))))


INPUTS: dict[str, tuple[Callable[[Path, int, str], None], int]] = {
    "a folder of pages": (folder, 200),
    "a WARC file": (warc, 200),
    "a feed, with its pages fetched": (feed, 100),
    "a sitemap, whose pages robots.txt disallows": (sitemap, 5_000),
    "a JSON array of articles": (json_array, 3_000),
}


def measure(write: Callable[[Path, int, str], None], count: int, site: Site) -> Cost:
    with TemporaryDirectory() as scratch:
        source, out = Path(scratch, "input"), Path(scratch, "out.jsonl")
        write(source, count, site.url)
        options = ["--out", str(out), "--allow-host", site.host, "--delay-ms", "0", "--workers", "2"]
        cost = cost_of(sys.executable, "-m", "snifftest_cli", "batch", source, *options)
        if (written := out.read_bytes().count(b"\n")) != count:
            raise RuntimeError(f"batch wrote {written:,} of {count:,} rows.")
    return cost


def run() -> Iterator[Comparison]:
    routes = {f"/{number}": reply(page) for number, page in enumerate(saved_pages())}
    with Site(routes | {"/robots.txt": reply("User-agent: *\nDisallow: /shut/")}) as site:
        for name, (write, count) in INPUTS.items():
            (usual, usual_peak), (large, peak) = (measure(write, size, site) for size in (count, 10 * count))
            what = f"batch, {name}: {10 * count:,} rows, against"
            yield Comparison(f"{what} 12x the time of {count:,}", "CPU s", large, 12 * usual, 1)
            yield Comparison(f"{what} the memory of {count:,}", "MB", peak, usual_peak)
