"""Keeps an unfinished training's state apart, in the folder that will hold its run."""

import hashlib
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from snifftest_training.corpus import Article
from snifftest_training.recipe import Options

CHECKPOINTS = "unfinished-training"


@contextmanager
def work_folder(out: Path, recipe: str, options: Options, articles: Iterable[Article]) -> Iterator[Path]:
    """Named after all that shapes the training, so that only the same training resumes from it."""
    digest = hashlib.sha256(ascii((recipe, options)).encode())
    for article in articles:
        digest.update(ascii(article).encode())
    for source in (options.vectors, options.stop_words):
        if source and Path(source).is_file():
            digest.update(str(Path(source).stat().st_mtime_ns).encode())
    work = out / CHECKPOINTS / digest.hexdigest()[:16]
    made = [folder for folder in (work, work.parent, out) if not folder.exists()]
    work.mkdir(parents=True, exist_ok=True)
    try:
        yield work
    except BaseException:
        if any(work.iterdir()):
            print("\nTraining did not finish. The same command resumes it.", file=sys.stderr)
        for folder in made:  # Only empty ones can be removed.
            with suppress(OSError):
                folder.rmdir()
        raise
    shutil.rmtree(work.parent)
