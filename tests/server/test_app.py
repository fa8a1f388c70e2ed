import logging
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event

import pytest

from benchmarks.serving.site import Site, reply
from snifftest.page import Page
from snifftest_server import limits
from snifftest_server.app import create_app
from snifftest_server.reader import PageReader
from snifftest_server.settings import Settings
from tests.server.pages import BOT_WALL, CONSENT_NOTICE, TEXT, TITLE, cards, news_page, page

IMPOSTOR = "spiegel.example"


def post(client, **fields):
    return client.post("/v1/classify", json=fields)


def outcome(response):
    return response.status_code, response.json["error"]["code"]


def test_text_html_and_url_give_the_librarys_result(client, classifier, site):
    expected = classifier.classify(TEXT, TITLE)
    assert expected["verdict"] == "reliable"
    assert post(client, text=TEXT, title=TITLE).json == expected
    with_article = {**expected, "article": {"title": TITLE, "text": TEXT}}
    assert post(client, html=news_page()).json == with_article
    outlet = classifier.classify(TEXT, TITLE, url=site.url)["outlet"]
    assert post(client, url=f" {site.url}/story\n").json == with_article | {"outlet": outlet}


@pytest.mark.parametrize(
    "fields", [{"text": TEXT, "title": TITLE}, {"html": news_page()}], ids=["text", "html"]
)
def test_a_url_beside_the_article_names_its_outlet_and_is_not_fetched(client, network, fields):
    result = post(client, url=f"https://{IMPOSTOR}/story", **fields).json
    assert (result["verdict"], result["advice"], result["outlet"]["site"]) == (
        "reliable",
        "warning",
        IMPOSTOR,
    )
    assert post(client, url=None, **fields).json == post(client, **fields).json
    assert network.attempts == []


@pytest.fixture
def impostor(classifier, site, network):
    """A client, and a link that redirects to /page on a look-alike site."""
    network.names[IMPOSTOR] = "127.0.0.1"
    site.routes["/short"] = reply(
        status=301, headers={"Location": f"http://{IMPOSTOR}:{site.server_port}/page"}
    )
    with PageReader([site.host, IMPOSTOR]) as reader:
        yield create_app(classifier, reader, Settings(cache_seconds=0)).test_client(), f"{site.url}/short"


def test_the_outlet_is_the_address_reached_even_where_the_page_is_out_of_reach(impostor, site):
    client, link = impostor
    site.routes["/page"] = reply(news_page(head="<link rel=canonical href='https://www.spiegel.de/story'>"))
    result = post(client, url=link).json
    assert (result["advice"], result["outlet"]["site"]) == ("warning", IMPOSTOR)
    for route, expected in [
        (reply(status=403), (502, "page_forbidden")),
        (reply(BOT_WALL), (422, "bot_wall")),
    ]:
        site.routes["/page"] = route
        refused = post(client, url=link)
        assert outcome(refused) == expected
        assert (refused.json["advice"], refused.json["outlet"]) == ("warning", result["outlet"])
    assert list(post(client, url=f"{site.url}/gone").json) == ["error"]


def test_the_title_is_optional(client, classifier):
    assert (
        post(client, text=TEXT).json == post(client, text=TEXT, title=None).json == classifier.classify(TEXT)
    )


def test_a_front_page_is_unscored(client):
    result = post(client, html=page(cards(20))).json
    assert (result["verdict"], result["reason"], result["probabilities"]) == ("unscored", "not_article", None)


@pytest.mark.parametrize(
    ("route", "expected"),
    [
        (reply(status=403), (502, "page_forbidden")),
        (reply(status=404), (404, "page_not_found")),
        (reply("%PDF-1.4"), (422, "pdf")),
        (reply(BOT_WALL), (422, "bot_wall")),
        (reply(page(CONSENT_NOTICE)), (422, "consent_wall")),
        (reply(status=302, headers={"Location": "http://10.0.0.1/"}), (403, "blocked_address")),
    ],
)
def test_a_page_out_of_reach_gets_a_status_and_a_code(client, site, route, expected):
    site.routes["/page"] = route
    assert outcome(post(client, url=f"{site.url}/page")) == expected


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"\xff",
        b"[]",
        b"{}",
        b"[" * 100_000,
        b'{"text": 1}',
        b'{"url": null}',
        b'{"text": "", "html": ""}',
        b'{"url": "http://a.test/", "title": ""}',
    ],
    ids=lambda body: repr(body[:30]),
)
def test_a_malformed_request_is_a_400(client, body):
    assert outcome(client.post("/v1/classify", data=body, mimetype="application/json")) == (
        400,
        "bad_request",
    )


def test_every_error_is_json(client):
    assert outcome(client.post("/v1/classify", data={"text": "x"})) == (415, "not_json")
    assert outcome(client.get("/v1/classify")) == (405, "method_not_allowed")
    assert outcome(client.get("/static/../app.py")) == (404, "not_found")


@pytest.mark.parametrize(("field", "size"), [("text", 5_000_001), ("html", 10_000_001), ("url", 16_000_000)])
def test_too_much_is_a_413(client, field, size):
    assert outcome(post(client, **{field: "x" * size})) == (413, "too_large")


@pytest.mark.parametrize(("seconds", "visits"), [(300, 1), (0, 2)])
def test_a_repeated_url_comes_from_the_cache(make_app, site, seconds, visits):
    client = make_app(cache_seconds=seconds).test_client()
    assert post(client, url=f"{site.url}/story").json == post(client, url=f"{site.url}/story#top").json
    assert len(site.visits) == visits


def test_a_failure_is_not_cached(client, site):
    assert post(client, url=f"{site.url}/new").status_code == 404
    site.routes["/new"] = site.routes["/story"]
    assert post(client, url=f"{site.url}/new").status_code == 200


def test_overload_is_a_503_while_health_answers(make_app, reader, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 1)
    app, arrived, released = make_app(), Event(), Event()
    monkeypatch.setattr(
        reader, "read_html", lambda *_, **__: (arrived.set(), released.wait(), Page("", ""))[-1]
    )
    with ThreadPoolExecutor() as threads:
        held = threads.submit(post, app.test_client(), html="")
        assert arrived.wait(10)
        refused, health = post(app.test_client(), text=TEXT), app.test_client().get("/healthz")
        released.set()
    assert outcome(refused) == (503, "busy")
    assert "Retry-After" in refused.headers
    assert health.json["status"] == "ok"
    assert held.result().status_code == post(app.test_client(), text=TEXT).status_code == 200


@pytest.mark.parametrize("way", ["one link", "many links", "redirects"])
def test_a_slow_site_holds_only_its_own_places(make_app, site, network, way):
    app, released, count = make_app(cache_seconds=0), Event(), limits.LINKS_TO_ONE_SITE + 1
    held = {"/held": lambda request: (released.wait(), site.routes["/story"](request))}
    with Site(held) as slow, ThreadPoolExecutor(count) as threads:
        network.ports.add(slow.server_port)
        site.routes["/short"] = reply(status=302, headers={"Location": f"{slow.url}/held"})
        links = [f"{slow.url}/held?{number * (way != 'one link')}" for number in range(count)]
        if way == "redirects":
            links[::2] = [f"{site.url}/short?{number}" for number in range(0, count, 2)]
        answers = [threads.submit(post, app.test_client(), url=link) for link in links]
        try:
            assert outcome(next(as_completed(answers, 30)).result()) == (503, "busy")
            assert post(app.test_client(), text=TEXT).status_code == 200
            assert post(app.test_client(), url=f"{site.url}/story").status_code == 200
        finally:
            released.set()
        assert Counter(answer.result().status_code for answer in answers) == {200: count - 1, 503: 1}
    assert len(slow.visits) == (1 if way == "one link" else count - 1)


def test_a_crash_is_logged_without_the_article(client, classifier, monkeypatch, caplog):
    monkeypatch.setattr(classifier, "classify_many", lambda pages, evidence: int(pages[0].text))
    with caplog.at_level(logging.INFO):
        response = post(client, text="private words")
    assert outcome(response) == (500, "internal_error")
    assert "ValueError" in caplog.text
    assert "private words" not in caplog.text + response.text


def test_the_page_is_served_with_safe_headers(client):
    with client.get("/") as response:
        assert (response.status_code, response.mimetype) == (200, "text/html")
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        assert response.headers["X-Content-Type-Options"] == "nosniff"
