"""Model folders: what 0.2.0 wrote still opens, damage is refused, and a failed export loses nothing.

`format_1/` was written by 0.2.0 from made-up articles, as were the results in its reference.json.
"""

import errno
import json
import os
import shutil
from pathlib import Path

import pytest

from snifftest import Classifier, SniffTestError
from snifftest.model_folder import read_json, read_settings
from snifftest_cli.main import main
from snifftest_export.destination import install
from tests.browser_twin import assert_twins_agree, run_twin

OLD = Path(__file__).with_name("format_1")
REFERENCE = read_json(OLD / "reference.json")
SHARD = "group1-shard1of1.bin"


def contents(folder):
    return {file.name: file.is_file() and file.read_bytes() for file in folder.iterdir()}


def assert_gives_the_results_of(folder, name):
    results = assert_twins_agree(folder, REFERENCE["articles"])
    for result, expected in zip(results, REFERENCE["results"][name], strict=True):
        assert (result["verdict"], result["model"]) == (expected["verdict"], expected["model"])
        assert result["probabilities"] == pytest.approx(expected["probabilities"], abs=1e-5)
        assert [[e["field"], e["start"], e["end"]] for e in result["evidence"]] == expected["evidence"]


def assert_refused(folder, message="damaged"):
    with pytest.raises(SniffTestError, match=message) as refusal:
        Classifier.load(folder)
    assert refusal.value.code == "bad_model"
    with pytest.raises(AssertionError, match=f"Error: .*{message}"):
        run_twin(folder, [])


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """The old run, with a file such as a recipe may add."""
    folder = tmp_path_factory.mktemp("exported")
    run = shutil.copytree(OLD / "style-run", folder / "run")
    (run / "model-files").mkdir()
    (run / "model-files" / "more.npz").write_bytes(b"more")
    assert main(["export", str(run), "--out", str(folder / "model")]) == 0
    return folder / "model"


@pytest.fixture(params=["format 1", "format 2"])
def model(request, tmp_path):
    source = OLD / "style-model" if request.param == "format 1" else request.getfixturevalue("exported")
    return shutil.copytree(source, tmp_path / "model")


@pytest.mark.parametrize("name", REFERENCE["results"])
def test_an_old_model_gives_its_results(name):
    assert_gives_the_results_of(OLD / name, name)


def test_an_old_run_exports_to_the_same_model(exported):
    assert_gives_the_results_of(exported, "style-model")
    settings = read_settings(exported)
    assert (settings["format"], {*settings["digests"], "settings.json"}) == (2, set(contents(exported)))
    assert (exported / "more.npz").read_bytes() == b"more"


def test_an_old_run_can_be_compared(tmp_path, capsys):
    assert main(["compare", str(OLD / "style-run"), "--json", "--out", str(tmp_path / "out.html")]) == 0
    assert json.loads(capsys.readouterr().out)["test"]["accuracy"] == 1


def test_another_vocabulary_is_refused(model):
    vocabulary = read_json(model / "vocabulary.json")
    vocabulary["words"].reverse()
    (model / "vocabulary.json").write_text(json.dumps(vocabulary, separators=(",", ":")))
    assert_refused(model)


def test_zeroed_weights_are_refused(model):
    weights, network = (model / SHARD).read_bytes(), (model / "model.tflite").read_bytes()
    (model / SHARD).write_bytes(weights[:600] + bytes(400) + weights[1000:])
    with pytest.raises(AssertionError, match=r"Error: .*damaged"):
        run_twin(model, [])

    (model / SHARD).write_bytes(weights)
    table = (OLD / "style-model" / SHARD).read_bytes()[600:1000]
    (model / "model.tflite").write_bytes(network.replace(table, bytes(400)))
    with pytest.raises(SniffTestError, match="damaged"):
        Classifier.load(model)


def test_another_file_is_checked_when_it_is_wanted(exported, tmp_path):
    model = shutil.copytree(exported, tmp_path / "model")
    (model / "more.npz").write_bytes(b"less")
    assert read_settings(model, also=["absent.npz"])["format"] == 2
    with pytest.raises(SniffTestError, match=r"more\.npz is not the file"):
        read_settings(model, also=["more.npz"])


@pytest.mark.parametrize("name", ["pooled-model", "glove-gru-model"])
def test_an_old_sequence_model_is_checked_too(name, tmp_path):
    folder = shutil.copytree(OLD / name, tmp_path / name)
    (folder / "vocabulary.json").write_bytes(
        (folder / "vocabulary.json").read_bytes().replace(b"city", b"town")
    )
    assert_refused(folder)


def test_python_needs_none_of_the_browsers_files(model):
    for name in ("model.json", SHARD):
        (model / name).unlink()
    assert Classifier.load(model).classify(**REFERENCE["articles"][0])["probabilities"]


@pytest.mark.parametrize(
    "damage", ["[]", '{"format": 1', {"thresholds": {"reliable": "low"}}, {"gate": None}]
)
def test_damaged_settings_give_a_message(damage, tmp_path, capsys):
    model = shutil.copytree(OLD / "style-model", tmp_path / "model")
    text = damage if isinstance(damage, str) else json.dumps(read_settings(model) | damage)
    (model / "settings.json").write_text(text)
    assert_refused(model, "settings.json")
    (tmp_path / "in.csv").write_text("text\nSome words\n")
    assert (
        main(["batch", str(tmp_path / "in.csv"), "--model", str(model), "--out", str(tmp_path / "o.csv")])
        == 1
    )
    assert "damaged" in capsys.readouterr().err


@pytest.mark.parametrize("own", [{"settings.json": '{"format": 1, "theme": "dark"}'}, {"model.json": "mine"}])
def test_export_leaves_a_folder_of_other_files_alone(own, tmp_path, capsys):
    for name, text in own.items():
        (tmp_path / name).write_text(text)
    assert main(["export", str(OLD / "style-run"), "--out", str(tmp_path)]) == 1
    assert "not a model" in capsys.readouterr().err
    assert contents(tmp_path) == {name: text.encode() for name, text in own.items()}


def test_a_new_model_replaces_the_old_one_and_nothing_else(model):
    (model / "NOTICE.txt").write_text("mine")
    with pytest.raises(SniffTestError, match="not part of a model"):
        install({"NOTICE.txt": b"theirs"}, model)
    install(new := contents(OLD / "pooled-model"), model)
    assert contents(model) == new | {"NOTICE.txt": b"mine"}


@pytest.mark.parametrize(("call", "failing"), [("fsync", 3), ("replace", 2), ("replace", 8)])
def test_a_failed_write_leaves_the_old_model_whole(model, monkeypatch, call, failing):
    before, original, calls = contents(model), getattr(os, call), []

    def fail_once(*arguments):
        calls.append(arguments)
        if len(calls) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")
        original(*arguments)

    monkeypatch.setattr(os, call, fail_once)
    with pytest.raises(SniffTestError, match="No space left"):
        install(contents(OLD / "pooled-model"), model)
    assert contents(model) == before
