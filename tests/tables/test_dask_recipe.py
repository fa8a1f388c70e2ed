import os
import re
import subprocess
import sys
from pathlib import Path

from dask.distributed import Client, LocalCluster, get_task_stream

from snifftest import Classifier
from tests.tables.samples import ARTICLES, as_json_lines, read_json_lines

DOCS = Path(__file__).parents[2] / "docs" / "batch.md"


def test_documented_recipe_runs_on_two_workers(save, tmp_path):
    [recipe] = re.findall(r"```python\n(.*?)```", DOCS.read_text("utf-8"), re.DOTALL)
    (tmp_path / "articles").mkdir()
    for part in range(8):
        save(as_json_lines(ARTICLES), f"articles/{part}.jsonl")

    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        Client(cluster),
        get_task_stream() as tasks,
    ):
        environment = os.environ | {"DASK_SCHEDULER_ADDRESS": cluster.scheduler_address}
        subprocess.run([sys.executable, save(recipe, "score.py")], cwd=tmp_path, env=environment, check=True)

    assert len({task["worker"] for task in tasks.data}) == 2
    parts = sorted(tmp_path.glob("verdicts/*.jsonl"))
    rows = read_json_lines(save(b"".join(part.read_bytes() for part in parts), "joined.jsonl"))
    results = Classifier.load().classify_many(ARTICLES)
    assert rows == [row | {"snifftest": result} for row, result in zip(ARTICLES, results, strict=True)] * 8
