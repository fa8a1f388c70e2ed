"""Opens a table's file as bytes or as lines."""

import gzip
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, cast

from charset_normalizer import from_bytes

from snifftest.errors import SniffTestError

MAX_LINE_CHARACTERS = 20_000_000
ENCODINGS = ["utf_16", "utf_8", "cp1252", "utf_16_le"]
MOST_GIBBERISH = 2.0
BLOCK_BYTES = 1 << 16
# A sample must not end inside a character, in UTF-8 or UTF-16.
WHOLE_CHARACTERS = re.compile(rb"(?:..)*[\0-\x7f]{2}", re.DOTALL)


def open_bytes(path: Path) -> IO[bytes]:
    with path.open("rb") as stream:
        compressed = stream.read(2) == b"\x1f\x8b"
    return cast(IO[bytes], gzip.open(path)) if compressed else path.open("rb")


class TextFile:
    """Iterating gives the lines, with their endings."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with open_bytes(path) as stream:
            blocks = iter(lambda: stream.read(BLOCK_BYTES), b"")
            # Plain ASCII says nothing about the encoding, however much of it comes first.
            sample = next((block for block in blocks if not block.isascii() or b"\0" in block), b"")
            sample += stream.read(BLOCK_BYTES)
        if len(sample) == 2 * BLOCK_BYTES and (whole := WHOLE_CHARACTERS.match(sample)):
            sample = whole[0]
        # Of the readings that are not gibberish, the library's favourite is now and then the wrong one.
        matches = from_bytes(sample, cp_isolation=ENCODINGS, threshold=MOST_GIBBERISH, enable_fallback=False)
        match = min(matches, key=lambda match: ENCODINGS.index(match.encoding), default=None)
        if match is None:
            raise UnicodeError
        self.encoding = "utf_8_sig" if match.encoding == "utf_8" else match.encoding

    def __iter__(self) -> Iterator[str]:
        with io.TextIOWrapper(open_bytes(self.path), self.encoding, newline="") as stream:
            while line := stream.readline(MAX_LINE_CHARACTERS + 1):
                if len(line) > MAX_LINE_CHARACTERS:
                    raise SniffTestError("too_large", f"A line has over {MAX_LINE_CHARACTERS:,} characters.")
                yield line
