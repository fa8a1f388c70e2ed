import subprocess
import sys
import time
from itertools import count, islice

import psutil
import pytest

from snifftest import Classifier, SniffTestError
from snifftest.page import Page
from snifftest_cli.batch import scoring
from tests.tables.samples import ARTICLES, as_json_lines

PAGES = [Page(**article) for article in ARTICLES]


def endless_chunks(read):
    for number in count():
        read.append(number)
        yield [(number, PAGES[number % 3])]


def test_helpers_share_the_work_and_keep_the_order(monkeypatch):
    expected = Classifier.load().classify_many(ARTICLES)
    scored_here, read = [], []
    many = Classifier.classify_many
    monkeypatch.setattr(
        Classifier, "classify_many", lambda *given, **named: scored_here.append(1) or many(*given, **named)
    )
    deadline = time.monotonic() + 60
    with scoring.Scorer(None, evidence=False, processes=3) as scorer:
        for position, (number, _, outcome) in enumerate(scorer.score(endless_chunks(read))):
            assert (number, outcome) == (position, expected[position % 3])
            assert len(read) - position < 50, "it reads only a little ahead"
            assert time.monotonic() < deadline, "the helpers took no work"
            if position - len(scored_here) > 100:
                break


def test_dead_helper_is_an_error_and_not_a_hang():
    before = set(psutil.Process().children())
    with scoring.Scorer(None, evidence=False, processes=2) as scorer:
        scorer.start_helpers()
        for child in set(psutil.Process().children()) - before:
            if "resource_tracker" not in " ".join(child.cmdline()):
                child.kill()
        with pytest.raises(SniffTestError, match="worker process died"):
            list(islice(scorer.score(endless_chunks([])), 100_000))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no gentle way to end a process")
@pytest.mark.parametrize("stop", ["terminate", "kill"])
def test_stopped_run_leaves_no_output_and_no_process(save, batch, tmp_path, stop):
    table = save(as_json_lines(ARTICLES) * 10_000)
    command = [
        sys.executable,
        "-m",
        "snifftest_cli",
        "batch",
        table,
        "--out",
        tmp_path / "out.csv",
        "--workers",
        "2",
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while not any(part.stat().st_size for part in tmp_path.glob(".*.part")):
            assert process.poll() is None
            time.sleep(0.01)
        getattr(process, stop)()
        # The helpers share this pipe, so it closes only once they have gone.
        log = process.communicate(timeout=60)[1]
    assert not (tmp_path / "out.csv").exists()
    if stop == "terminate":
        assert list(tmp_path.iterdir()) == [table]
        assert "Traceback" not in log
    batch("text\na\n", "out.csv")
    assert not list(tmp_path.glob(".*")), "the next run clears up after it"
