"""The wheel with only the libraries that it declares, as `pip install .` leaves it."""

import json
import os
import subprocess
import sys
import zipfile
from importlib.metadata import PathDistribution, distribution
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

from snifftest_cli.main import COMMANDS
from tests.sample_articles import sample


def needed_by(package, extras=()):
    for requirement in map(Requirement, package.requires or ()):
        if not requirement.marker or any(
            requirement.marker.evaluate({"extra": each}) for each in ("", *extras)
        ):
            yield (needed := distribution(requirement.name))
            yield from needed_by(needed, requirement.extras)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    builder = WheelBuilder(str(Path(__file__).parent.parent))
    (wheel,) = builder.build(directory=str(tmp_path_factory.mktemp("wheel")), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    (metadata,) = folder.glob("*.dist-info")
    for needed in needed_by(PathDistribution(metadata)):
        for name in {file.parts[0] for file in needed.files} - {"..", "__pycache__"}:
            if not (folder / name).exists():
                (folder / name).symlink_to(needed.locate_file(name))
    return folder


@pytest.fixture
def run(site, tmp_path):
    def command(*arguments):
        """-S leaves out every installed package."""
        environment = os.environ | {"PYTHONPATH": str(site)}
        python = [sys.executable, "-S", "-m", "snifftest_cli"]
        return subprocess.run(
            [*python, *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    return command


def test_it_has_the_servers_page(site):
    assert (site / "snifftest_server" / "static" / "index.html").is_file()
    assert (site / "snifftest_view" / "render.js").is_file()


def test_it_classifies_a_page(run, tmp_path):
    title, text = sample("reliable").values()
    paragraphs = "".join(f"<p>{paragraph}</p>" for paragraph in text.split("\n\n"))
    (tmp_path / "page.html").write_text(
        f"<title>{title}</title><article><h1>{title}</h1>{paragraphs}</article>", "utf-8"
    )
    done = run("classify", "--json", "page.html")
    assert json.loads(done.stdout)["verdict"] == "reliable", done.stderr


def test_it_reads_and_writes_every_kind_of_table(run, tmp_path):
    (tmp_path / "a.jsonl").write_text(
        json.dumps(sample("reliable") | {"url": "https://example.com/", "label": "real"})
    )
    for arguments in (
        ("batch", "a.jsonl", "--out", "b.parquet"),
        ("batch", "b.parquet", "--out", "c.xlsx"),
        ("sites", "a.jsonl", "--out", "sites.html"),
        ("evaluate", "--data", "c.xlsx"),
    ):
        done = run(*arguments)
        assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(run, command):
    assert run(command, "--help").returncode == 0


def test_training_names_its_install_command(run, tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps(sample("reliable") | {"label": "real"}))
    assert 'pip install ".[train]"' in run("train", "--data", "a.jsonl", "--out", "run").stderr
