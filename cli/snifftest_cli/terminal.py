"""Prints text that came from a page or a table, and the notices that commands share."""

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


def note_missing_lists(stream: IO[str]) -> None:
    """Without them every outlet is unrated, which would pass for a finding."""
    from snifftest.outlets.store import has_public_lists  # Slow to import, and text alone never needs it.

    if not has_public_lists():
        show("The public outlet lists are not here yet. `snifftest lists update` gets them.", stream)
