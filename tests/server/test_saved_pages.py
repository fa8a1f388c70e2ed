"""The quality figures, on real pages."""

import gzip
import runpy
from functools import cache

import pytest
import trafilatura

from benchmarks.serving.pages import truth
from benchmarks.serving.site import reply
from snifftest_server.extract import extract
from snifftest_server.extract.blocks import tidy
from snifftest_server.extract.parse import parse


@pytest.fixture(scope="module")
def figures(shared):
    page_figures = runpy.run_path(str(shared / "score.py"))["page_figures"]

    def measure(extractor, page_set, language=None):
        pages = {path: page for path, page in truth(page_set).items() if language in (None, page["language"])}
        found = [{"source": path, **extractor(path)} for path in pages]
        measured = page_figures(
            {path.name.removesuffix(".html.gz"): page for path, page in pages.items()}, found
        )
        print(f"\n{extractor.__name__}, {len(pages)} pages of {page_set}: {measured}")
        return measured

    return measure


def content(path):
    return gzip.decompress(path.read_bytes())


@cache
def ours(path):
    return vars(extract(content(path)))


def default_trafilatura(path):
    document = trafilatura.bare_extraction(content(path), with_metadata=True)
    return {"title": document.title, "text": document.text}


@pytest.mark.parametrize("page_set", ["zyte", "fundus"])
def test_bodies_are_as_good_as_default_trafilaturas(figures, page_set):
    assert figures(ours, page_set, "en")["f1"] >= figures(default_trafilatura, page_set, "en")["f1"] - 0.005


def test_titles_are_exact(figures):
    """The title is the headline that the page shows, where Fundus sometimes has the one for social media."""
    assert figures(ours, "fundus", "en")["titles"] >= 0.85
    for path, page in truth("fundus").items():
        if page["language"] == "en":
            shown = [heading.text() for heading in parse(content(path)).css("h1")]
            assert ours(path)["title"] in map(tidy, [page["title"], *shown]), path.name


def test_articles_are_told_from_other_pages(figures):
    assert all(figures(ours, name)["articles_accepted"] >= 0.95 for name in ("zyte", "fundus", "readability"))
    assert figures(ours, "legacy")["articles_accepted"] >= 0.8
    assert figures(ours, "other")["others_accepted"] <= 0.05


def test_teasers_are_no_part_of_a_story(shared):
    text = ours(shared / "pages/readability/yahoo-2.html.gz")["text"]
    assert text.startswith("MOSCOW")
    assert text.endswith("contributed to this report.")


def test_legacy_encodings_are_read(shared):
    for path, page in truth("legacy").items():
        text = ours(path)["text"]
        assert "\ufffd" not in text
        assert not page.get("with") or any(snippet in text for snippet in page["with"]), path.name


def test_every_zyte_page_goes_through_the_endpoint(shared, client, site):
    for path in truth("zyte"):
        site.routes[f"/{path.name}"] = reply(path.read_bytes(), headers={"Content-Encoding": "gzip"})
        by_url = client.post("/v1/classify", json={"url": f"{site.url}/{path.name}"})
        by_html = client.post("/v1/classify", json={"html": content(path).decode(), "url": site.url})
        assert (by_url.status_code, by_html.status_code) == (200, 200)
        assert by_url.json == by_html.json
