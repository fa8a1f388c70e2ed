"""Prints text that came from a page or a table."""

import io
import re
import sys
from typing import IO

# They would let that text move the cursor or retitle the terminal.
CONTROLS = re.compile(r"\x1b\[[\d;]*[a-zA-Z]|[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def show(text: str, stream: IO[str] | None = None) -> None:
    stream = stream or sys.stdout
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding="utf-8", errors="replace")  # Windows would write a file in its code page.
    print(CONTROLS.sub("", text), file=stream)
