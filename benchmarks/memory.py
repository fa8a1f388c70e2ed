"""What a process costs, with its children. Memory that they share is counted for each."""

import os
import subprocess
from contextlib import suppress
from pathlib import Path
from time import sleep
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    cpu_seconds: float
    megabytes: float


def family(pid: int) -> list[psutil.Process]:
    process = psutil.Process(pid)
    return [process, *process.children(recursive=True)]


def megabytes(pid: int) -> float:
    """Zero if one of them ends while they are being counted."""
    with suppress(psutil.NoSuchProcess):
        return sum(process.memory_info().rss for process in family(pid)) / 1e6
    return 0


def peak_megabytes(*command: str | Path, interval: float = 0.1) -> float:
    peak = 0.0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, megabytes(process.pid))
            sleep(interval)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return peak


def cost_of(*command: str | Path) -> Cost:
    before = sum(os.times()[2:4])
    peak = peak_megabytes(*command)
    return Cost(sum(os.times()[2:4]) - before, peak)
