"""Opens a file as bytes or as lines, whatever it is packed in."""

import codecs
import io
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

from snifftest.errors import SniffTestError

MAX_LINE_CHARACTERS = 20_000_000
BLOCK_BYTES = 1 << 16
ZIP = b"PK\3\4"
# By name, because Python is often built without the last two.
PACKINGS = {rb"\x1f\x8b": "gzip", rb"BZh\d1AY": "bz2", rb"\xfd7zXZ": "lzma"}
TABLE_NAME = re.compile(r"\.(csv|tsv|jsonl?|ndjson|xlsx|parquet)(\.(gz|bz2|xz|zip))?$", re.IGNORECASE)
# What systems and packers add of their own accord.
LITTER = re.compile(r"(^|/)(\.[^./]|__MACOSX/|$)")
ASSUMED = "Windows-1252"
ASSUMPTION = (
    f"It is not Unicode, so it is read as {ASSUMED}. If accents come out wrong, name its encoding, "
    "as in --encoding mac-roman."
)


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    with path.open("rb") as file, unpacked(file) as stream:
        yield stream


@contextmanager
def unpacked(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    magic = stream.read(8)
    stream.seek(0)
    packing = next((import_module(name) for start, name in PACKINGS.items() if re.match(start, magic)), None)
    damage = (EOFError, OSError, zlib.error, BadZipFile, getattr(packing, "LZMAError", EOFError))
    try:
        content = packing.open(stream) if packing else unzipped(stream) if magic.startswith(ZIP) else stream
        with content:
            yield content
    except damage as error:
        raise SniffTestError("bad_table", f"It is damaged or cut short ({error}).") from None


def unzipped(stream: IO[bytes]) -> IO[bytes]:
    archive = ZipFile(stream)
    names = [name for name in archive.namelist() if not LITTER.search(name)]
    if {"[Content_Types].xml", "mimetype"}.intersection(names):  # An office document is a zip too.
        stream.seek(0)
        return stream
    names = [name for name in names if TABLE_NAME.search(name)] or names
    if len(names) != 1:
        found = ", ".join(map(repr, names[:10])) or "nothing"
        raise SniffTestError(
            "bad_table", f"A zip must hold one table, and this holds {found}. Unzip it first."
        )
    try:
        return archive.open(names[0])
    except RuntimeError:
        raise SniffTestError(
            "bad_table", "The zip has a password or a rare packing. Unzip it first."
        ) from None


def encoding_of(stream: IO[bytes], named: str | None = None) -> str | None:
    """The form of Unicode that the file declares or is written in, or else `named`."""
    marked = json.detect_encoding(stream.read(4))
    stream.seek(0)
    if marked != "utf-8":
        return marked
    return named or (marked if is_utf8(stream) else None)


def is_utf8(stream: IO[bytes]) -> bool:
    """Stray bytes are damage, not another encoding, in which valid UTF-8 would be a rare accident."""
    valid = stray = 0
    for text in codecs.iterdecode(iter(lambda: stream.read(BLOCK_BYTES), b""), "utf-8", "surrogateescape"):
        if not text.isascii():
            clean = text.encode(errors="ignore").decode()
            stray += len(text) - len(clean)
            valid += len(clean) - len(clean.encode("ascii", "ignore"))
            if 4 * valid >= stray:
                return True
    return not stray


def read_lines(stream: IO[bytes], encoding: str | None) -> Iterator[str]:
    """With their endings."""
    encoding = encoding or ASSUMED
    number = 1
    try:
        with io.TextIOWrapper(stream, encoding, newline="") as text:
            while line := text.readline(MAX_LINE_CHARACTERS + 1):
                yield line
                number += line.endswith(("\n", "\r"))
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):  # It holds the block that was being decoded.
            number += len(re.findall(rb"\r\0*\n|\r|\n", error.object[: error.start]))
        name = encoding.upper().removesuffix("-SIG") if encoding.startswith("utf") else encoding
        message = f"Line {number} is not valid {name}. Mend it, or name the file's encoding with --encoding."
        raise SniffTestError("bad_encoding", message) from None


def decoded(content: bytes, named: str | None) -> str:
    return "".join(read_lines(io.BytesIO(content), encoding_of(io.BytesIO(content), named))).lstrip("\ufeff")


class TextFile:
    def __init__(self, path: Path, encoding: str | None) -> None:
        self.path = path
        with open_bytes(path) as stream:
            self.encoding = encoding_of(stream, encoding)

    def notes(self) -> Iterator[str]:
        if not self.encoding:
            yield ASSUMPTION

    def pieces(self) -> Iterator[str]:
        """The lines, and of a line that is too long, one piece after another."""
        with open_bytes(self.path) as stream:
            yield from read_lines(stream, self.encoding)

    def __iter__(self) -> Iterator[str]:
        for number, line in enumerate(self.pieces(), 1):
            if len(line) > MAX_LINE_CHARACTERS:
                raise SniffTestError(
                    "too_large", f"Line {number} has over {MAX_LINE_CHARACTERS:,} characters."
                )
            yield line.lstrip("\ufeff")  # Files that were joined end to end keep their byte-order marks.
