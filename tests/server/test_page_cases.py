"""The cases in tests/pages, through the command. The extension's reader shares them, in reading.spec.js."""

import io
import json
from contextlib import redirect_stdout
from pathlib import Path

import pytest

from benchmarks.serving.site import Site, reply
from snifftest_cli.main import main

FOLDER = Path(__file__).parent.parent / "pages"
CASES = json.loads((FOLDER / "cases.json").read_bytes())


@pytest.fixture(scope="module")
def extracted():
    routes = {f"/{path.name}": reply(path.read_bytes()) for path in FOLDER.glob("*.html")}
    with Site(routes) as site, redirect_stdout(io.StringIO()) as out:
        main(
            [
                "extract",
                "--json",
                "--allow-host",
                "127.0.0.1",
                *(f"{site.url}/{case['file']}" for case in CASES),
            ]
        )
    return dict(
        zip((case["file"] for case in CASES), map(json.loads, out.getvalue().splitlines()), strict=True)
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_case(case, extracted):
    found = extracted[case["file"]]
    if "error" in found or "wall" in case:
        assert not case["is_article"]
        assert found["error"]["code"] == "consent_wall"
    elif not case["is_article"]:
        assert not found["is_article"] or found["is_teaser"]
    else:
        assert (found["title"], found["is_article"], found["is_teaser"]) == (case["title"], True, False)
        assert [passage for passage in case["with"] if passage not in found["text"]] == []
        assert [passage for passage in case["without"] if passage in found["text"]] == []
        assert found["declared"] == case.get("declared", [])
        assert found["caveats"] == [caveat for caveat in case.get("caveats", []) if caveat != "more_pages"]
