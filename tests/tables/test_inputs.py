"""What `batch` takes besides one table."""

import gzip
import io

import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from benchmarks.serving.site import Site, reply
from snifftest import Classifier
from snifftest_cli.inputs import feeds, opening
from snifftest_cli.inputs.pages import pages_in
from snifftest_cli.main import main
from snifftest_server import limits
from snifftest_tables import read_table
from tests.server.pages import news_page, tagged
from tests.tables.samples import ARTICLES, as_csv, as_json_lines, as_parquet

PAGES = [
    news_page(tagged(filter(None, article["text"].splitlines())), title=article["title"]).encode()
    for article in ARTICLES
]
TITLES = [article["title"] for article in ARTICLES]
HTML = {"Content-Type": "text/html"}


@pytest.fixture
def site():
    with Site({f"/{number}": reply(page) for number, page in enumerate(PAGES)}) as site:
        site.stories = [f"{site.url}/{number}" for number in range(len(PAGES))]
        yield site


@pytest.fixture
def run(tmp_path):
    def run(*arguments, out="out.jsonl", status=0):
        options = ["--out", tmp_path / out, "--workers", 1, "--allow-host", "127.0.0.1", "--delay-ms", 0]
        assert main(["batch", *map(str, [*arguments, *options])]) == status
        if (tmp_path / out).exists():
            return [row.cells for row in read_table(tmp_path / out, named={"text": "verdict"})]
        return None

    return run


def outcomes(rows):
    return [row["error"]["code"] if row.get("error") else row["fetched_title"] for row in rows]


def rss(links):
    date = "<pubDate>Tue, 02 Jan 2024 03:04:05 +0100</pubDate>"
    items = "".join(f"<item><title>Q&amp;A &#8217;</title><link>{link}</link>{date}</item>" for link in links)
    return f'\n<?xml version="1.0"?><rss version="2.0"><channel><link>/</link>{items}</channel></rss>'


def atom(links):
    entries = "".join(
        f'<entry><link rel="edit" href="/edit"/><link href="{link}"/></entry>' for link in links
    )
    return f'<feed xmlns="http://www.w3.org/2005/Atom">{entries}</feed>'


def sitemap(links, root="urlset", tag="url"):
    image = (
        '<i:image xmlns:i="http://www.google.com/schemas/sitemap-image/1.1"><i:loc>/a.png</i:loc></i:image>'
    )
    entries = "".join(
        f"<{tag}><loc>\n{link}</loc><lastmod>2024-01-02</lastmod>{image}</{tag}>" for link in links
    )
    return f'\n<?xml version="1.0"?><{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'


def index(links):
    return sitemap(links, "sitemapindex", "sitemap")


def warc(*responses, zipped=True):
    """Each response is its address, status, headers and body."""
    writer = WARCWriter(stream := io.BytesIO(), gzip=zipped)
    writer.write_record(writer.create_warcinfo_record("a.warc", {"software": "a test"}))
    for url, status, headers, body in responses:
        http = StatusAndHeaders(status, list(headers.items()), protocol="HTTP/1.1")
        record = writer.create_warc_record(url, "response", io.BytesIO(body), len(body), http_headers=http)
        writer.write_record(record)
    return stream.getvalue()


LISTS = {
    "RSS": rss,
    "Atom": atom,
    "sitemap": sitemap,
    "gzipped sitemap": lambda links: gzip.compress(sitemap(links).encode()),
    "table": lambda links: as_parquet([{"url": link} for link in links]),
}


@pytest.mark.parametrize("form", LISTS)
def test_lists_of_stories_by_path_and_by_url(run, save, site, form):
    content = LISTS[form](site.stories)
    site.routes["/list"] = reply(content)  # As text/html, whatever it is.
    rows = run(save(content), f"{site.url}/list")
    assert [row["url"] for row in rows] == site.stories * 2
    assert outcomes(rows) == TITLES * 2
    assert rows[-1]["input"] == f"{site.url}/list"
    assert sorted(site.visits) == ["/0", "/1", "/2", "/list", "/robots.txt"]


def test_a_feed_gives_titles_dates_and_whole_addresses(run, site):
    site.routes["/news/feed"] = reply(rss(["../0?a=1&b=2", ""]))
    first, second = run(f"{site.url}/news/feed")
    assert (first["url"], first["title"]) == (f"{site.stories[0]}?a=1&b=2", "Q&A ’")
    assert first["published"] == "2024-01-02T02:04:05Z"
    assert second["error"]["message"] == "Entry 2 has no link."


def test_an_index_is_followed_once_and_a_bad_sitemap_costs_a_row(run, save, site):
    local = save(sitemap(site.stories)).as_uri()
    site.routes |= {
        "/index": reply(index([f"{site.url}/{name}" for name in ("a", "gone", "inner", "0", "a")] + [local])),
        "/inner": reply(index([f"{site.url}/index", f"{site.url}/cut"])),
        "/a": reply(sitemap(site.stories[:2])),
        "/cut": reply(sitemap(site.stories[2:] * 2)[:-30]),
    }
    rows = run(f"{site.url}/index", out="out.csv")
    found = [row["error"].partition(":")[0] or row["fetched_title"] for row in rows]
    assert found == [*TITLES[:2], "page_not_found", TITLES[2], "bad_table", "bad_table", "bad_url"]
    assert site.visits.count("/a") == site.visits.count("/index") == 1


def test_inputs_go_through_the_guard_and_robots_txt(run, site, tmp_path, capsys):
    site.routes |= {"/feed": reply(rss(site.stories)), "/robots.txt": reply("User-agent: *\nDisallow: /feed")}
    assert main(["batch", f"{site.url}/feed", "--out", str(tmp_path / "out.csv")]) == 1
    assert "blocked_address" in capsys.readouterr().err and not site.visits
    assert outcomes(run(f"{site.url}/feed", site.stories[0])) == ["robots_disallowed", TITLES[0]]


def test_a_sitemap_reads_no_local_file(run, save):
    entity = f'<!DOCTYPE urlset [<!ENTITY x SYSTEM "{save("secret", "mine").as_uri()}">]>'
    [row] = run(save(f"{entity}<urlset><url><loc>&x;</loc></url></urlset>"), status=1)
    assert row["url"] == ""


def test_a_folder_gives_its_pages(run, save, tmp_path, capsys):
    for folder in ("saved/a_files", "saved/news.example"):
        (tmp_path / folder).mkdir(parents=True)
    claim = b'<head><link href="https://www.herald.example/a" rel="canonical">'
    save(PAGES[0].replace(b"<head>", claim), "saved/a.html")
    save(PAGES[0], "saved/a_files/advertisement.html")
    save(gzip.compress(PAGES[1]), "saved/b.HTM.gz")
    save(gzip.compress(PAGES[1])[:99], "saved/cut.html.gz")
    save(PAGES[2], "saved/news.example/story")
    save("<svg></svg>", "saved/logo.svg")
    rows = run(tmp_path / "saved")
    assert [row["file"] for row in rows] == ["a.html", "b.HTM.gz", "cut.html.gz", "news.example/story"]
    assert outcomes(rows) == [*TITLES[:2], "bad_table", TITLES[2]]
    assert rows[0]["outlet"] is None, "what a page claims is not its outlet"
    assert "not web pages: 1." in capsys.readouterr().err
    supposed = [row.fields.get("outlet") for row in pages_in(tmp_path / "saved", None)]
    assert supposed == ["www.herald.example", "", None, "news.example"]


@pytest.mark.parametrize("packing", ["none", "by record", "whole"])
def test_a_warc_gives_its_pages_and_fetches_nothing(run, save, site, packing):
    zipped = gzip.compress(PAGES[1])
    chunks = b"%x\r\n%s\r\n0\r\n\r\n" % (len(zipped), zipped)
    content = warc(
        (site.stories[0], "200 OK", HTML, PAGES[0]),
        (f"{site.url}/logo", "200 OK", {"Content-Type": "image/png"}, b"PNG"),
        (f"{site.url}/moved", "301 Moved", HTML, b"<p>Moved"),
        (
            site.stories[1],
            "200 OK",
            HTML | {"Content-Encoding": "gzip", "Transfer-Encoding": "chunked"},
            chunks,
        ),
        (site.stories[2], "200 OK", HTML | {"Content-Encoding": "gzip"}, zipped[:-200]),
        (
            site.stories[2],
            "200 OK",
            HTML | {"Content-Encoding": "gzip"},
            gzip.compress(bytes(limits.PAGE_BYTES + 1)),
        ),
        zipped=packing == "by record",
    )
    rows = run(save(gzip.compress(content) if packing == "whole" else content))
    assert outcomes(rows) == [*TITLES[:2], "fetch_failed", "too_large"]
    assert [row["url"] for row in rows[:3]] == site.stories and not site.visits


def test_pages_and_rows_get_their_outlets_advice(run, save):
    url = "https://spiegel.de.news.example/story"
    expected = Classifier.load().classify(ARTICLES[0]["text"], TITLES[0], url)
    assert (expected["advice"], expected["ground"]) == ("warning", "outlet")
    archive = warc((url, "200 OK", HTML, PAGES[0]), (url, "200 OK", HTML, b"%PDF-1.7"))
    table = as_json_lines([ARTICLES[0] | {"url": url}, {"url": url, "text": PAGES[0].decode()}])
    rows = run(save(archive, "a.warc.gz"), save(table), out="out.parquet")
    assert [(row["advice"], row["outlet_imitates"]) for row in rows] == [("warning", "spiegel.de")] * 4
    assert [row["fetched_title"] for row in rows] == [TITLES[0], None, None, TITLES[0]]


@pytest.mark.parametrize("out", ["out.csv", "out.xlsx", "out.parquet", "out.jsonl"])
def test_several_inputs_keep_all_their_columns_and_the_text(run, save, out):
    inputs = [
        save(as_csv([["id", "body"], ["a", "Short."]]), "a.csv"),
        save(as_json_lines([{"id": "b", "text": "Short.", "note": "n"}]), "b.jsonl"),
        save(PAGES[0], "c.html"),
    ]
    rows = run(*inputs, "--keep-text", out=out)
    assert [row["input"] for row in rows] == list(map(str, inputs))
    assert (rows[0]["body"], rows[1]["id"], rows[1]["note"]) == ("Short.", "b", "n")
    assert rows[2]["fetched_text"].split() == ARTICLES[0]["text"].split()


ARCHIVED = ("https://a.example/", "200 OK", HTML, PAGES[0])
REFUSED = {
    "cut WARC": (warc(ARCHIVED, zipped=False)[:-99], "cut short in record 2"),
    "WARC cut between headers": (warc(ARCHIVED, zipped=False).partition(b"HTTP/1.1")[0], "cut short"),
    "cut gzipped WARC": (warc(ARCHIVED, ARCHIVED)[:-99], "cut short"),
    "damaged WARC": (warc(zipped=False) + b"rubbish\r\n", "damaged after record 1"),
    "WARC with no pages": (warc(), "is a web page"),
    "cut feed": (rss(["", ""])[:-30], "cut short"),
    "cut sitemap": (sitemap([""] * 2)[:-30], "broken or cut short"),
    "long feed": (rss([""] * 50), "The feed is over"),
    "long index": (index(["a", "b", "c"]), "over 2 sitemaps"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_input_stops_the_run_by_name(run, save, capsys, monkeypatch, case):
    monkeypatch.setattr(feeds, "FEED_BYTES", 1_000)
    monkeypatch.setattr(opening, "MOST_SITEMAPS", 2)
    content, cause = REFUSED[case]
    assert run(save("text\na", "fine.csv"), path := save(content), status=1) is None
    assert f"snifftest: {path}: " in (message := capsys.readouterr().err) and cause in message
