import json
import subprocess
from pathlib import Path

import pytest

from snifftest import SniffTestError
from snifftest.advice import advise
from snifftest.outlets import Outlets
from snifftest.outlets.own import parse_ratings
from snifftest.outlets.read import read_list
from tests.browser_twin import ROOT


class Both:
    """Runs each call in Python and in TypeScript, and holds their answers and their refusals equal."""

    def __init__(self, node):
        self.node = node

    def look_up(self, addresses, **lists):
        return self._agreed(
            lambda: list(map(Outlets(**lists).look_up, addresses)), "lookUp", addresses, lists
        )

    def standings(self, addresses, **lists):
        outlets = self.look_up(list(addresses), **lists)
        return {address: outlet["standing"] for address, outlet in zip(addresses, outlets, strict=True)}

    def read_list(self, *values):
        return self._agreed(lambda: read_list(*values), "readList", *values)

    def parse_ratings(self, text):
        return self._agreed(lambda: list(parse_ratings(text)), "parseRatings", text)

    def advise(self, *values):
        return tuple(self._agreed(lambda: list(advise(*values)), "advise", *values))

    def _agreed(self, in_python, *call):
        print(json.dumps(call), file=self.node.stdin, flush=True)
        twin = json.loads(self.node.stdout.readline())
        try:
            value = in_python()
        except SniffTestError as error:
            assert twin == {"error": error.message}
            raise
        assert twin == {"value": value}
        return value


@pytest.fixture(scope="package")
def both(tmp_path_factory):
    extension, bundle = ROOT / "extension", tmp_path_factory.mktemp("twin") / "outlets.mjs"
    options = [
        "--bundle",
        "--format=esm",
        "--external:node:*",
        "--log-level=error",
        f"--tsconfig={extension / 'tsconfig.json'}",
    ]
    source = Path(__file__).with_name("twin.mjs")
    subprocess.run(
        [extension / "node_modules/.bin/esbuild", source, *options, f"--outfile={bundle}"], check=True
    )
    with subprocess.Popen(
        ["node", bundle], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as node:
        yield Both(node)


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SNIFFTEST_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
