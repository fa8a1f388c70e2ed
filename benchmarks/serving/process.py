"""A server in a process of its own, and a client for it."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from typing import IO, Any

from benchmarks.harness import ROOT
from benchmarks.memory import family

SERVE = ("snifftest_cli", "serve", "--port", "0")


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen[str]
    port: int

    def ask(
        self, path: str, body: bytes | None = None, headers: Mapping[str, str] | None = None
    ) -> tuple[int, Any]:
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            method = "POST" if body else "GET"
            connection.request(method, path, body, {"Content-Type": "application/json", **(headers or {})})
            response = connection.getresponse()
            return response.status, json.load(response)

    def classify(self, **fields: str) -> tuple[int, Any]:
        return self.ask("/v1/classify", json.dumps(fields).encode())

    def cpu_seconds(self) -> float:
        return float(sum(sum(process.cpu_times()[:4]) for process in family(self.process.pid)))


@contextmanager
def started(*arguments: str, log: IO[str] | int = subprocess.DEVNULL) -> Iterator[Server]:
    """Runs `python -m ARGUMENTS`, which prints its address when it is ready."""
    command = [sys.executable, "-m", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True, cwd=ROOT) as process:
        try:
            address = re.search(r":(\d+)", process.stdout.readline() if process.stdout else "")
            if address is None:
                raise RuntimeError(f"{' '.join(arguments)} did not start")
            yield Server(process, int(address[1]))
        finally:
            process.terminate()
