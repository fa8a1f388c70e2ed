"""The browser module and the extension in Chromium, beside their peers. The timing is in browser/."""

import json
import os
import shutil
import subprocess

from huggingface_hub import snapshot_download

from benchmarks.harness import CACHE, ROOT, SHARED, Comparison
from benchmarks.pooled import pooled_model

FOLDER = ROOT / "benchmarks" / "browser"
MINILM = "Xenova/all-MiniLM-L6-v2"
MINILM_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "onnx/model_quantized.onnx"]


def run() -> list[Comparison]:
    if not (FOLDER / "node_modules").exists():
        subprocess.run([shutil.which("npm") or "npm", "ci"], cwd=FOLDER, check=True, capture_output=True)
    minilm = CACHE / "minilm"
    if not all((minilm / name).exists() for name in MINILM_FILES):
        snapshot_download(MINILM, local_dir=minilm, allow_patterns=MINILM_FILES)
    places = {
        "SNIFFTEST_SHARED": SHARED,
        "WORK": CACHE / "browser",
        "MINILM": minilm,
        "POOLED": pooled_model(),
    }
    environment = os.environ | {name: str(path) for name, path in places.items()}
    return [
        Comparison(**row)
        for script in ("text.js", "click.js", "links.js")
        for row in json.loads(subprocess.check_output(["node", FOLDER / script], env=environment))
    ]
