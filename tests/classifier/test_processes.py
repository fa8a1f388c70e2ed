import os
import signal
import threading
import tracemalloc

import pytest

from snifftest import classifier as classifier_module
from tests.sample_articles import sample


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_child_forked_while_another_thread_classifies_can_classify(classifier):
    article, done = sample("reliable"), threading.Event()

    def keep_busy():
        while not done.is_set():
            classifier.classify_many([article] * 30)

    thread = threading.Thread(target=keep_busy)
    thread.start()
    try:
        for _ in range(30):
            if not (child := os.fork()):
                signal.signal(signal.SIGALRM, signal.SIG_DFL)
                signal.alarm(20)
                os._exit(classifier.classify(**article)["verdict"] != "reliable")
            assert os.waitpid(child, 0)[1] == 0
    finally:
        done.set()
        thread.join()


def test_articles_from_a_generator_are_let_go(classifier, monkeypatch):
    monkeypatch.setattr(classifier_module, "CHARACTERS_IN_HAND", 200_000)
    tracemalloc.start()
    try:
        results = classifier.classify_many(f"{number}" + "x" * 50_000 for number in range(1000))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert len(results) == 1000
    assert peak < 10_000_000


def test_a_long_article_does_not_pad_many_short_ones(classifier):
    text = sample("reliable")["text"]
    tracemalloc.start()
    try:
        classifier.classify_many([text[:400]] * 300 + [text * 25], evidence=True)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 30_000_000
