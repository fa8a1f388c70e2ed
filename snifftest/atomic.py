"""Writes a file whole or not at all."""

import os
import secrets
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO


@contextmanager
def atomic(path: Path) -> Iterator[IO[bytes]]:
    """The file appears, or replaces an older one, only once it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    part = path.with_name(f"{_prefix(path)}{secrets.token_hex(4)}.part")
    try:
        with part.open("xb", buffering=1 << 20) as stream:
            if path.exists():
                shutil.copymode(path, part)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


def remove_leftovers(path: Path) -> None:
    """What killed runs had written toward it. One that is still writing it will fail, and change nothing."""
    for part in path.parent.glob(f"{_prefix(path)}*.part"):
        with suppress(OSError):
            part.unlink()


def _prefix(path: Path) -> str:
    return (
        f".snifftest-{zlib.crc32(os.fsencode(path.name)):08x}-"  # The name itself may be too long to add to.
    )
