"""Runs the TypeScript classifier in Node, for comparison with the Python one."""

import json
import subprocess
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parent.parent
BUNDLE = ROOT / "build" / "twin" / "snifftest.mjs"


@cache
def _bundle():
    esbuild = ROOT / "extension" / "node_modules" / ".bin" / "esbuild"
    source = ROOT / "extension" / "src" / "classifier" / "index.ts"
    options = ["--bundle", "--format=esm", '--define:FEATURISER="all"', "--log-level=error"]
    options += ["--define:process=undefined", "--define:WorkerGlobalScope=Object"]  # As the module's build.
    subprocess.run([esbuild, source, *options, f"--outfile={BUNDLE}"], check=True)
    return BUNDLE


def run_twin(model_folder, articles):
    """Gives {"inputs", "result"} for each {"title", "text"}."""
    done = subprocess.run(
        ["node", Path(__file__).with_suffix(".mjs"), _bundle(), model_folder],
        input=json.dumps(articles).encode(),
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr.decode()[-2000:]
    return json.loads(done.stdout.splitlines()[-1])
