"""Saved web pages: one, or a folder of them."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from snifftest.errors import SniffTestError
from snifftest_cli.inputs.kinds import HTML_NAME, START_BYTES, Saved, kind_of
from snifftest_cli.terminal import show
from snifftest_server import limits
from snifftest_tables import Row, Table
from snifftest_tables.files import decoded, open_bytes
from snifftest_tables.table import SavedPage, blaming

ASSETS = re.compile(r"[_-](files|Dateien|fichiers|archivos)$")
HEAD_BYTES = 200_000
HOST_FOLDER = re.compile(r"((?:[\w-]+\.)+[a-z]{2,})/")
CLAIM = re.compile(
    r"""<(?:!-- saved from url=|(?:link|meta)\b(?=[^<>]*["'=](?:canonical|og:url)\b))[^<>]*?https?://([\w.-]+)"""
)
PAGE_START = re.compile(rb"<!doctype html|<html[\s>]", re.IGNORECASE)


class Pages(Table):
    """Only a page that was downloaded has an address. What a file says of its own could be forged."""

    def __init__(self, files: Mapping[str, Saved], encoding: str | None) -> None:
        self.files, self.encoding = files, encoding
        self.columns = {"url": "url"} if any(file.url for file in files.values()) else {}
        self.header = [*self.columns] or ["file"]

    def rows(self) -> Iterator[Row]:
        for number, (name, file) in enumerate(self.files.items(), 1):
            row = Row(number, {self.header[0]: name}, {"url": file.url})
            try:
                with blaming(name):
                    page = self.read(file)
                yield row._replace(page=page, fields={"url": file.url, "outlet": supposed_site(name, page)})
            except SniffTestError as error:
                yield row._replace(error=error)

    def read(self, file: Saved) -> SavedPage:
        with open_bytes(file.path) as stream:
            content = stream.read(limits.PAGE_BYTES + 1)
        limits.check_page_size(len(content))
        return SavedPage(decoded(content, self.encoding) if self.encoding else content, file.charset)


def supposed_site(name: str, page: SavedPage) -> str:
    """Enough to group pages by, but not to look up: wget's folder for the host, or what the page claims."""
    start = page.html[:HEAD_BYTES]
    found = HOST_FOLDER.match(name) or CLAIM.search(
        start if isinstance(start, str) else start.decode("latin-1")
    )
    return found[1].lower() if found else ""


def pages_in(folder: Path, encoding: str | None) -> Pages:
    def refuse(error: OSError) -> None:
        raise error

    paths = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not is_litter(Path(parent, name)))
        paths += [Path(parent, name) for name in sorted(names) if not name.startswith(".")]
    pages = {path.relative_to(folder).as_posix(): Saved(path) for path in paths if is_page(path)}
    if not pages:
        raise SniffTestError(
            "not_found", f"It holds no web pages. For other files, name them: {folder / '*'}"
        )
    if others := len(paths) - len(pages):
        show(f"{folder}: Files left out, since they are not web pages: {others:,}.", sys.stderr)
    return Pages(pages, encoding)


def is_litter(folder: Path) -> bool:
    """In the folder beside a page, a browser saves the frames of its advertisements."""
    stem, is_assets = ASSETS.subn("", folder.name)
    has_page = is_assets and any(folder.with_name(stem + end).exists() for end in (".html", ".htm"))
    return bool(has_page) or folder.name.startswith((".", "__MACOSX"))


def is_page(path: Path) -> bool:
    """wget saves a page under its address, with any ending or none."""
    if not path.is_file():
        return False
    if HTML_NAME.search(path.name):
        return True
    with path.open("rb") as stream:
        start = stream.read(START_BYTES)
    return kind_of(start) == "pages" and bool(PAGE_START.search(start))
