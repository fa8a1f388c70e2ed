import gzip
import sys
import tracemalloc
import zlib
from threading import Event

import brotli
import pytest

from benchmarks.serving.site import delayed, hang_up, reply, trickle
from snifftest import SniffTestError
from snifftest_server import limits
from snifftest_server.fetch import download
from tests.server.fetching import fetch
from tests.server.pages import BOT_WALL, news_page

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

COMPRESSORS = {
    "gzip": gzip.compress,
    "deflate": zlib.compress,
    "br": lambda content: brotli.compress(content, quality=1),
    "zstd": zstd.compress,
}


def get(site, route):
    site.routes["/page"] = route
    return fetch(f"{site.url}/page", [site.host])


def failure(site, route):
    with pytest.raises(SniffTestError) as caught:
        get(site, route)
    assert "/page" not in caught.value.message
    return caught.value.code


@pytest.mark.parametrize(
    ("route", "code"),
    [
        (reply("Access denied", 403), "page_forbidden"),
        (reply("Gone", 404), "page_not_found"),
        (reply("Oops", 500), "site_error"),
        (reply(status=302), "site_error"),
        (reply(BOT_WALL, 403), "bot_wall"),
        (reply(BOT_WALL, 503), "bot_wall"),
        (reply("", 403, {"cf-mitigated": "challenge"}), "bot_wall"),
        (reply("...", headers={"Content-Type": "application/pdf"}), "pdf"),
        (reply("%PDF-1.7"), "pdf"),
        (reply("GIF89a", headers={"Content-Type": "image/gif"}), "not_html"),
        (reply(status=302, headers={"Location": "/page"}), "too_many_redirects"),
        (reply(status=302, headers={"Location": "http://nowhere.test/"}), "unknown_host"),
        (reply(status=302, headers={"Location": "http://[/"}), "unknown_host"),
        (reply("<p>Half", headers={"Content-Length": "999"}), "fetch_failed"),
        (reply("not gzip", headers={"Content-Encoding": "gzip"}), "fetch_failed"),
        (hang_up, "fetch_failed"),
    ],
)
def test_each_failure_has_its_code(site, route, code):
    assert failure(site, route) == code


@pytest.mark.parametrize("encoding", COMPRESSORS)
def test_compressed_pages_are_read(site, encoding):
    route = reply(COMPRESSORS[encoding](b"<p>Hello</p>"), headers={"Content-Encoding": encoding})
    assert get(site, route).content == b"<p>Hello</p>"


def raw(*parts):
    return lambda request: request.wfile.write(b"".join(parts))


@pytest.mark.parametrize("encoding", COMPRESSORS)
@pytest.mark.parametrize("framing", ["none", "length", "chunks"])
def test_a_compressed_page_that_is_cut_short_is_no_page(site, encoding, framing):
    whole = COMPRESSORS[encoding](news_page().encode())
    half = whole[: len(whole) // 2]
    rest = {
        "none": b"\r\n" + half,
        "length": b"Content-Length: %d\r\n\r\n%b" % (len(half), half),
        "chunks": b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%b\r\n0\r\n\r\n" % (len(half), half),
    }[framing]
    assert (
        failure(site, raw(b"HTTP/1.1 200 OK\r\nContent-Encoding: %b\r\n" % encoding.encode(), rest))
        == "fetch_failed"
    )


@pytest.mark.parametrize("tail", [b"\n", b"<!-- cached -->"])
def test_what_follows_a_whole_gzip_stream_is_ignored(site, tail):
    route = reply(gzip.compress(b"<p>Hello</p>") + tail, headers={"Content-Encoding": "gzip"})
    assert get(site, route).content == b"<p>Hello</p>"


@pytest.mark.parametrize("early", [[103], [102, 103, 103], [100]])
def test_interim_answers_are_skipped(site, early):
    hints = [b"HTTP/1.1 %d Wait\r\nLink: </a.css>; rel=preload\r\n\r\n" % status for status in early]
    assert get(site, raw(*hints, b"HTTP/1.1 200 OK\r\n\r\n<p>Hello</p>")).content == b"<p>Hello</p>"


@pytest.mark.parametrize(
    ("header", "seconds"), [("7", 7), ("Wed, 21 Oct 2015 07:28:00 GMT", 0), ("soon", None)]
)
def test_an_error_has_the_address_reached_and_the_sites_wish(site, header, seconds):
    site.routes["/busy"] = reply(status=429, headers={"Retry-After": header})
    with pytest.raises(SniffTestError) as caught:
        get(site, reply(status=302, headers={"Location": "/busy"}))
    assert (caught.value.url, caught.value.status, caught.value.retry_after) == (
        f"{site.url}/busy",
        429,
        seconds,
    )


@pytest.mark.parametrize("encoding", COMPRESSORS)
def test_a_bomb_is_stopped_while_it_unpacks(site, encoding, monkeypatch):
    monkeypatch.setattr(limits, "PAGE_BYTES", 1_000_000)
    route = reply(COMPRESSORS[encoding](b" " * 50_000_000), headers={"Content-Encoding": encoding})
    tracemalloc.start()
    try:
        assert failure(site, route) == "too_large"
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "route", [trickle(), trickle(b"HTTP/1.1 200 OK\r\nX-Endless: ")], ids=["body", "headers"]
)
def test_a_trickle_times_out_and_is_hung_up_on(site, route, monkeypatch):
    monkeypatch.setattr(limits, "FETCH_SECONDS", 0.3)
    hung_up = Event()

    def watched(request):
        try:
            route(request)
        finally:
            hung_up.set()

    assert failure(site, watched) == "timeout"
    assert hung_up.wait(10)


def test_the_deadline_covers_all_redirects_together(site, monkeypatch):
    monkeypatch.setattr(limits, "FETCH_SECONDS", 0.5)
    assert failure(site, delayed(0.2, reply(status=302, headers={"Location": "/page"}))) == "timeout"


def test_the_deadline_covers_the_name_lookup(network, monkeypatch):
    monkeypatch.setattr(limits, "FETCH_SECONDS", 0.1)
    answered = Event()
    network.names["slow.test"] = iter(lambda: answered.wait() and "10.0.0.1", None)
    with pytest.raises(SniffTestError, match="too long"):
        fetch("http://slow.test/")
    answered.set()


def test_a_redirects_body_is_not_read(site):
    assert b"<h1>" in get(site, trickle(b"HTTP/1.1 302 Found\r\nLocation: /story\r\n\r\n")).content


def test_redirects_keep_cookies_and_foreign_letters(site):
    site.routes["/caf%C3%A9"] = lambda request: reply(request.headers["Cookie"])(request)
    headers = {"Location": "/café".encode().decode("latin-1"), "Set-Cookie": "seen=1"}
    assert get(site, reply(status=301, headers=headers)).content == b"seen=1"


def test_the_sites_charset_is_passed_on(site):
    assert get(site, reply("x", headers={"Content-Type": 'Text/HTML; Charset="KOI8-R"'})).charset == "koi8-r"


def test_download_saves_any_file_up_to_its_limit(site, tmp_path):
    site.routes["/data"] = reply("a,b\n" * 100, headers={"Content-Type": "text/csv"})
    download(f"{site.url}/data", tmp_path / "data", [site.host])
    assert (tmp_path / "data").read_text() == "a,b\n" * 100
    with pytest.raises(SniffTestError, match="is over"):
        download(f"{site.url}/data", tmp_path / "data", [site.host], largest=399)
    with pytest.raises(SniffTestError, match="private"):
        download(f"{site.url}/data", tmp_path / "data")
