import gzip
import json
import shutil

import numpy as np
import pytest
from playwright.sync_api import sync_playwright

from tests.reports.samples import HISTORY, LAYERS, TEST_ROWS, WORDS


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--enable-unsafe-swiftshader"]
        )


@pytest.fixture
def show(browser):
    """Opens a report offline. Any request, error or markup from the data fails the test."""
    page = browser.new_page(offline=True)
    faults = []
    page.on(
        "request",
        lambda request: request.url.startswith(("file:", "data:", "blob:")) or faults.append(request.url),
    )
    page.on("pageerror", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))

    def open_report(path):
        page.goto(path.as_uri())
        assert page.locator(".plot").count() == page.locator(".js-plotly-plot").count() > 0
        return page

    yield open_report
    assert (faults, page.locator("main a[href], main a[*|href], main i").count()) == ([], 0)
    page.close()


@pytest.fixture
def make_run(tmp_path):
    """A run folder whose figures can be worked out by hand."""

    def make(name, rows=TEST_ROWS, history=HISTORY, vectors=None):
        run = tmp_path / name
        run.mkdir(parents=True)
        thresholds = {"reliable": 0.25, "flagged": 0.75}
        for file, content in {
            "run.json": {
                "recipe": "pooled",
                "fields": ["title", "text"],
                "thresholds": thresholds,
                "options": {},
            },
            "metrics.json": {"parameters": 1234, "training_seconds": 150, "history": history}
            | {"split": "rows", "out_of_fold": None},
            "layers.json": LAYERS,
        }.items():
            (run / file).write_text(json.dumps(content))
        blank = dict.fromkeys(("title", "text", "outlet", "collection", "basis", "lean"), "")
        lines = [json.dumps(blank | {"label": label, "probabilities": row}) for label, row in rows]
        (run / "test.jsonl.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
        vectors = np.random.default_rng(0).normal(size=(len(WORDS), 5)) if vectors is None else vectors
        np.savez(run / "embeddings.npz", words=np.array(WORDS), vectors=vectors)
        return run

    return make
