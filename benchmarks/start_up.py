"""`snifftest classify FILE` from process start, beside importing Keras and running `pooled`."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import ROOT, Comparison, median_seconds
from benchmarks.memory import peak_megabytes
from benchmarks.pooled import pooled_run
from benchmarks.serving.pages import english_pages, made_up_page
from benchmarks.serving.site import Site, reply

LIMIT_MB = 150
SNIFFTEST = (sys.executable, "-m", "snifftest_cli")


def run() -> list[Comparison]:
    pages = sorted(english_pages("readability"), key=len)
    text = (ROOT / "tests/articles/reliable.txt").read_bytes()
    page = pages[len(pages) // 2]
    with TemporaryDirectory() as scratch, Site({"/story": reply(page)}) as site:

        def saved(name: str, content: bytes) -> Path:
            Path(scratch, name).write_bytes(content)
            return Path(scratch, name)

        article, page_file = saved("article.txt", text), saved("page.html", page)
        return [
            *_beside_peer(article.name, article, article),
            *_beside_peer(page_file.name, page_file, page_file),
            *_beside_peer("an address", page_file, f"{site.url}/story", "--allow-host", site.host),
            _growth(saved("short.txt", text * 5), saved("long.txt", text * 50)),
            _growth(saved("short.html", made_up_page(15)), saved("long.html", made_up_page(150))),
        ]


def _beside_peer(name: str, file: Path, *arguments: str | Path) -> list[Comparison]:
    """The peer reads the file, even where we fetch it and look its outlet up."""
    command = (*SNIFFTEST, "classify", *arguments)
    peer = partial(_call, sys.executable, "-m", "benchmarks.serving.peer_command", pooled_run(), file)
    ours_seconds, peer_seconds = median_seconds(partial(_call, *command), peer)
    peak = peak_megabytes(*command, interval=0.002)
    return [
        Comparison(f"classify {name}, from process start", "s", ours_seconds, peer_seconds, 10),
        Comparison(f"classify {name}, peak memory against the limit", "MB", peak, LIMIT_MB, 1),
    ]


def _growth(*files: Path) -> Comparison:
    typical, long = median_seconds(
        *(partial(_call, *SNIFFTEST, "classify", file) for file in files), rounds=3
    )
    what = f"classify, ten times the {files[0].suffix} file, against twelve times the time"
    return Comparison(what, "s", long, 12 * typical, 1)


def _call(*command: str | Path) -> None:
    subprocess.run(command, check=True, capture_output=True, cwd=ROOT)
