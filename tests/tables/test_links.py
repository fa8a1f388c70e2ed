import time
from contextlib import closing
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from threading import Barrier, Event, Thread

import pytest

from snifftest import Classifier
from snifftest_cli.batch.articles import link_to_fetch
from snifftest_cli.batch.polite import PoliteQueue
from snifftest_tables import Row
from tests.tables.samples import ARTICLES, as_csv, read_csv, read_json_lines


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        if not self.path[1:].isdigit():
            return self.send_error(404)
        article = ARTICLES[int(self.path[1:])]
        time.sleep(0.2 * (self.path == "/0"))  # So that the pages arrive out of order.
        title = escape(article["title"])
        body = "".join(f"<p>{escape(line)}</p>" for line in article["text"].splitlines() if line)
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        head = f'<head><title>{title}</title><meta property="og:type" content="article"></head>'
        return self.wfile.write(
            f"<html>{head}<body><article><h1>{title}</h1>{body}</article></body></html>".encode()
        )

    def log_message(self, *_):
        pass


@pytest.fixture
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.paths = []
        server.host = f"127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_list_of_links(batch, site):
    links = [f"http://{site.host}/{path}" for path in (0, 1, "gone", 2, 1)] + ["not a link"]
    rows = read_json_lines(batch("\n".join(links), "out.jsonl", "--allow-host", site.host))
    assert [row["url"] for row in rows] == links
    good = [rows[0], rows[1], rows[3]]
    assert [row["fetched_title"] for row in good] == [article["title"] for article in ARTICLES]
    assert [row["verdict"] for row in good] == [
        each["verdict"] for each in Classifier.load().classify_many(ARTICLES)
    ]
    assert [rows[2]["error"]["code"], rows[5]["error"]["code"]] == ["page_not_found", "bad_url"]
    assert sorted(site.paths) == ["/0", "/1", "/2", "/gone"]


def test_row_with_text_is_not_fetched(batch, site):
    table = as_csv([["Link", "Body"], [f"http://{site.host}/0", " "], [f"http://{site.host}/1", "Short."]])
    header, fetched, given = read_csv(batch(table, "out.csv", "--allow-host", site.host))
    assert site.paths == ["/0"]
    assert (header[-1], fetched[-1], given[-1]) == ("fetched_title", ARTICLES[0]["title"], "")


def test_private_address_needs_allow_host(batch, site):
    [row] = read_json_lines(batch(f"http://{site.host}/0", "out.jsonl", status=1))
    assert (row["error"]["code"], site.paths) == ("blocked_address", [])


@pytest.mark.parametrize(
    ("cell", "url"),
    [
        (" www.a.example/x ", "https://www.a.example/x"),
        ("HTTP://a.example", "HTTP://a.example"),
        ("n/a", "n/a"),
    ],
)
def test_link_without_a_scheme_is_https(cell, url):
    assert link_to_fetch(Row(1, {}, {"url": cell})) == url


def test_stuck_site_holds_two_connections_and_no_other_site():
    release, both_lanes, started = Event(), Barrier(3), []

    def read(url):
        if "slow" in url and not release.is_set():
            started.append(url)
            both_lanes.wait(30)
            release.wait(30)
        return url

    with closing(PoliteQueue(read, lanes=2, delay=0)) as queue:
        urls = [f"https://{'www.' * (n % 2)}slow.example/{n}" for n in range(100)]
        slow = [queue.submit(url) for url in urls]
        both_lanes.wait(30)
        assert queue.submit("https://quick.example/").result(30)
        assert len(started) == 2
        release.set()
        assert [future.result(30) for future in slow] == urls


def test_requests_to_one_site_are_spaced():
    with closing(PoliteQueue(lambda _: time.monotonic(), lanes=1, delay=0.1)) as queue:
        times = [queue.submit(f"https://a.example/{n}").result(30) for n in range(4)]
    assert min(later - earlier for earlier, later in pairwise(times)) > 0.05
