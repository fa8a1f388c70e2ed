"""Puts a model in a folder: whole or not at all, and never over what is not a model."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from snifftest import SniffTestError
from snifftest.model_folder import BROWSER_NETWORK, PYTHON_NETWORK, SETTINGS, VOCABULARY, read_json

FORMAT_1_FILES = (VOCABULARY, PYTHON_NETWORK, BROWSER_NETWORK, "group1-shard1of1.bin")


def old_model_files(out: Path) -> set[str]:
    """The names that an earlier export wrote there. Refuses a folder that holds anything but no model."""
    present = {file.name for file in out.iterdir() if file.name[0] != "."} if out.exists() else set()
    if not present:
        return set()
    with suppress(OSError, ValueError):
        match read_json(out / SETTINGS):
            case {"format": int(), "version": str(), "recipe": str(), "thresholds": dict()} as settings:
                return present & {SETTINGS, *settings.get("digests", FORMAT_1_FILES)}
    raise SniffTestError("bad_output", f"{out} holds files that are not a model. Choose a new folder.")


def install(files: Mapping[str, bytes], out: Path) -> None:
    """The user's own files beside a model, such as its NOTICE.txt, stay as they are."""
    old = old_model_files(out)
    if clashes := [name for name in files if name not in old and (out / name).exists()]:
        raise SniffTestError("bad_output", f"{out / clashes[0]} is not part of a model. Choose a new folder.")
    is_new = not out.exists()
    try:
        out.mkdir(parents=True, exist_ok=True)
        # On the same disk, so that all the space is taken before the old model is touched.
        with TemporaryDirectory(prefix=".snifftest-", dir=out) as scratch:
            stage = Path(scratch)
            for name, content in files.items():
                with (stage / f"new-{name}").open("wb") as stream:
                    stream.write(content)
                    stream.flush()
                    os.fsync(stream.fileno())
            _move_all(
                [(out / name, stage / f"old-{name}") for name in old]
                + [(stage / f"new-{name}", out / name) for name in files]
            )
    except OSError as error:
        if is_new:
            with suppress(OSError):
                out.rmdir()
        message = f"{out} could not be written, and is as it was: {error.strerror or error}."
        raise SniffTestError("bad_output", message) from None


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    done = []
    try:
        for source, target in moves:
            source.replace(target)
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            target.replace(source)
        raise
