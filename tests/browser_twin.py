"""Runs the TypeScript classifier in Node, for comparison with the Python one."""

import json
import subprocess
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from snifftest import Classifier

ROOT = Path(__file__).parent.parent
BUNDLE = ROOT / "build" / "twin" / "snifftest.mjs"


@cache
def _bundle():
    esbuild = ROOT / "extension" / "node_modules" / ".bin" / "esbuild"
    source = Path(__file__).with_suffix(".mjs")
    options = ["--bundle", "--format=esm", '--define:FEATURISER="all"', "--log-level=error"]
    options += ["--target=chrome127", "--loader:.wasm=binary"]
    options += [f"--tsconfig={ROOT / 'extension' / 'tsconfig.json'}"]
    options += ["--define:process=undefined", "--define:WorkerGlobalScope=Object"]  # As the module's build.
    subprocess.run([esbuild, source, *options, f"--outfile={BUNDLE}"], check=True)
    return BUNDLE


def run_twin(model_folder, articles):
    """Gives {"inputs", "result"} for each {"title", "text"}."""
    done = subprocess.run(
        ["node", _bundle(), model_folder],
        input=json.dumps(articles).encode(),
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr.decode()[-2000:]
    return json.loads(done.stdout.splitlines()[-1])


def _unpadded(inputs):
    return {name: np.trim_zeros(np.array(ids), "b").tolist() for name, ids in inputs.items()}


def assert_twins_agree(model_folder, articles):
    """Identical features, verdicts and passages, and numbers within 1e-4. Gives Python's results."""
    classifier = Classifier.load(model_folder)
    results = [classifier.classify(**article) for article in articles]
    for article, result, twin in zip(articles, results, run_twin(model_folder, articles), strict=True):
        inputs = classifier.featuriser.encode(**article)
        assert _unpadded(twin["inputs"]) == _unpadded(inputs), ascii(article)
        assert twin["result"] == result | {
            "probabilities": result["probabilities"] and pytest.approx(result["probabilities"], abs=1e-4),
            "evidence": [e | {"weight": pytest.approx(e["weight"], abs=1e-4)} for e in result["evidence"]],
        }, ascii(article)
    return results
