"""Keeps what each link gave, on disk and at once, so that a run that is killed can go on."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from time import time
from typing import Any

from snifftest import SniffTestError, __version__
from snifftest.page import Page
from snifftest_server.page_error import PageError

Outcome = Page | list[str] | PageError
"""A link's page, or the links to a site's stories."""

KEPT_SECONDS = 7 * 24 * 3600
# Exclusive, so that a second run is refused. A commit to the log survives a kill, and needs no flush.
SETUP = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS outcomes (key UNIQUE, lasts, version, saved, outcome);
"""


class Journal:
    """Thread-safe."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = Lock()
        path.parent.mkdir(parents=True, exist_ok=True)
        with self._guarded():
            self._database = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
            self._database.executescript(SETUP)
        stale = "DELETE FROM outcomes WHERE NOT lasts OR version != ? OR saved < ?"
        self._ask(stale, __version__, time() - KEPT_SECONDS)

    def __len__(self) -> int:
        return int(self._ask("SELECT count(*) FROM outcomes WHERE lasts")[0])

    def __contains__(self, key: str) -> bool:
        return bool(self._ask("SELECT 1 FROM outcomes WHERE key = ?", ascii(key)))

    def get(self, key: str) -> Outcome:
        saved = json.loads(self._ask("SELECT outcome FROM outcomes WHERE key = ?", ascii(key))[0])
        if isinstance(saved, list):
            return saved
        if "code" in saved:
            return PageError.at(saved["url"], SniffTestError(saved["code"], saved["message"]))
        return Page(**saved | {name: tuple(saved[name]) for name in ("declared", "caveats")})

    def put(self, key: str, outcome: Outcome, *, lasts: bool) -> None:
        """What does not last is for this run alone."""
        values = ascii(key), lasts, __version__, time(), json.dumps(outcome, default=vars)
        self._ask("INSERT INTO outcomes VALUES (?, ?, ?, ?, ?)", *values)

    def close(self) -> None:
        with self._guarded():
            self._database.close()

    def _ask(self, statement: str, *values: object) -> Any:
        with self._guarded():
            return self._database.execute(statement, values).fetchone()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except sqlite3.Error as error:
            cure = {
                "SQLITE_BUSY": "Another run is writing the same output.",
                "SQLITE_NOTADB": "Delete it to start afresh.",
                "SQLITE_CORRUPT": "Delete it to start afresh.",
            }.get(error.sqlite_errorname, "")
            message = f"The fetched pages cannot be kept in {self._path}: {error}. {cure}"
            raise SniffTestError("bad_output", message.strip()) from None
