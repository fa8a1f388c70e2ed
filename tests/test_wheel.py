import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from tests.sample_articles import sample


def test_the_wheel_alone_classifies_a_page(tmp_path):
    (wheel,) = WheelBuilder(str(Path(__file__).parent.parent)).build(
        directory=str(tmp_path), versions=["standard"]
    )
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    assert (site / "snifftest_server" / "static" / "index.html").is_file()
    assert (site / "snifftest_view" / "render.js").is_file()

    title, text = sample("reliable").values()
    paragraphs = "".join(f"<p>{paragraph}</p>" for paragraph in text.split("\n\n"))
    (tmp_path / "page.html").write_text(
        f"<title>{title}</title><article><h1>{title}</h1>{paragraphs}</article>", "utf-8"
    )
    code = "import snifftest, snifftest_cli.main as cli; print(snifftest.__file__); "
    code += "cli.main(['classify', '--json', 'page.html'])"
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
    )
    origin, line = done.stdout.splitlines()
    assert Path(origin).is_relative_to(site)
    assert json.loads(line)["verdict"] == "reliable"
