import numpy as np
import pytest

pytest.importorskip("ydf")
from tensorflowjs.read_weights import read_weights
from tensorflowjs.write_weights import write_weights

from snifftest_export.browser_weights import regroup_weights


def test_tables_shrink_with_no_loss_and_those_of_signs_stand_apart(tmp_path):
    tensors = {
        "coarse": np.arange(-100, 100, dtype=np.float32).reshape(-1, 2) / 16,
        "wide": np.arange(-900, 900, dtype=np.float32).reshape(-1, 2) / 64,
        "fine": np.array([[0.1, 0.2]], np.float32),
        "axis": np.array(1, np.int32),
    }
    reads = {"verdict": ["coarse", "axis:0"], "reader": ["wide", "fine", "^verdict"]}
    graph = {
        "signature": {"outputs": {"probabilities": {"name": "verdict:0"}, "signs": {"name": "reader:0"}}},
        "modelTopology": {"node": [{"name": name, "input": reads.get(name, [])} for name in tensors | reads]},
        "weightsManifest": write_weights([[{"name": k, "data": v} for k, v in tensors.items()]], tmp_path),
    }
    regroup_weights(graph, tmp_path)

    groups = [(*each["paths"], [w["name"] for w in each["weights"]]) for each in graph["weightsManifest"]]
    assert groups == [
        ("group2-shard1of1.bin", ["wide", "fine"]),
        ("group1-shard1of1.bin", ["coarse", "axis"]),
    ]
    assert [(tmp_path / path).stat().st_size for path, _ in groups] == [2 * 1800 + 8, 200 + 4]
    for each in read_weights(graph["weightsManifest"], tmp_path, flatten=True):
        assert each["data"].tolist() == tensors[each["name"]].tolist()
