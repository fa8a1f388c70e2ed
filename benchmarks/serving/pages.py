"""The saved pages, and made-up ones of any length."""

import gzip
import json
from html import escape
from pathlib import Path
from typing import Any

from benchmarks.harness import ROOT, SHARED


def truth(page_set: str) -> dict[Path, Any]:
    folder = SHARED / "pages" / page_set
    pages = json.loads((folder / "truth.json").read_bytes())
    return {folder / f"{name}.html.gz": page for name, page in pages.items()}


def english_pages(*page_sets: str) -> list[bytes]:
    paths = [path for name in page_sets for path, page in truth(name).items() if page["language"] == "en"]
    return [gzip.decompress(path.read_bytes()) for path in paths]


def made_up_page(paragraphs: int) -> bytes:
    """Its menus and scripts grow with its story, as a typical page has them for fifteen paragraphs."""
    title, *body = filter(None, (ROOT / "tests/articles/reliable.txt").read_text("utf-8").splitlines())
    story = "".join(f"<p>{escape(body[n % len(body)])} That was point {n}.</p>" for n in range(paragraphs))
    menu = "".join(f'<li class="item"><a href="/{n}">Section {n}</a></li>' for n in range(15 * paragraphs))
    script = "window.slots.push({size: [300, 250]});" * 200 * paragraphs
    return (
        f"<!doctype html><html><head><title>{title}</title><script>{script}</script></head>"
        f"<body><nav><ul>{menu}</ul></nav><article><h1>{title}</h1>{story}</article></body></html>"
    ).encode()
