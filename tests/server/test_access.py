import pytest

from snifftest import SniffTestError
from snifftest_server.settings import Settings

EXTENSIONS = ["chrome-extension://" + "a" * 32, "moz-extension://0f8fad5b-d9cb-469f-a165-70867728950e"]
EXPOSED = {"host": "0.0.0.0", "no_token": True}


def post(app, address="127.0.0.1", **headers):
    return app.test_client().post(
        "/v1/classify", json={"text": "x"}, headers=headers, environ_base={"REMOTE_ADDR": address}
    )


@pytest.mark.parametrize(
    ("settings", "host", "status"),
    [
        ({}, "localhost:8765", 200),
        ({}, "127.0.0.1:8765", 200),
        ({}, "[::1]:8765", 200),
        ({}, "rebound.example:8765", 403),
        ({}, "localhost.rebound.example", 403),
        ({}, "192.168.1.5", 403),
        (EXPOSED, "192.168.1.5:8765", 200),
        (EXPOSED, "[fd00::5]:8765", 200),
        (EXPOSED, "rebound.example", 403),
        ({**EXPOSED, "public_hosts": ["Check.example"]}, "check.example:443", 200),
    ],
)
def test_host_is_checked(make_app, settings, host, status):
    assert post(make_app(**settings), Host=host).status_code == status


@pytest.mark.parametrize(
    "origin",
    ["https://foreign.example", "http://localhost:3000", "null", "", "https://moz-extension.example"],
)
def test_a_foreign_origin_is_refused(make_app, origin):
    response = post(make_app(), Origin=origin, Host="localhost:8765")
    assert (response.status_code, response.json["error"]["code"]) == (403, "bad_origin")
    assert "Access-Control-Allow-Origin" not in response.headers


@pytest.mark.parametrize("origin", [*EXTENSIONS, "http://localhost", "https://friend.example"])
def test_extensions_the_own_page_and_named_sites_are_let_in(make_app, origin):
    app = make_app(token="secret", allowed_origins=["https://friend.example/"])
    preflight = app.test_client().options("/v1/classify", headers={"Origin": origin})
    responses = [preflight, post(app, Origin=origin), post(app, Origin=origin, Authorization="Bearer secret")]
    assert [response.status_code for response in responses] == [200, 401, 200]
    assert {response.headers["Access-Control-Allow-Origin"] for response in responses} == {origin}
    assert "Authorization" in preflight.headers["Access-Control-Allow-Headers"]


@pytest.mark.parametrize("given", ["*", "https://Friend.example:443", "https://friend.example/app?page=1"])
def test_a_site_is_named_as_its_address_bar_shows_it(make_app, given):
    response = post(make_app(allowed_origins=[given]), Origin="https://friend.example")
    assert response.headers["Access-Control-Allow-Origin"] == "https://friend.example"


@pytest.mark.parametrize("origin", ["null", *EXTENSIONS])
def test_origins_that_are_not_websites_can_be_named(make_app, origin):
    assert post(make_app(allowed_origins=[origin]), Origin=origin).status_code == 200


@pytest.mark.parametrize("given", ["localhost:3000", "https://*.example.org", ""])
def test_a_site_that_could_never_match_stops_the_start(make_app, given):
    with pytest.raises(SniffTestError, match="such as https://"):
        make_app(allowed_origins=[given])


def test_a_token_and_no_token_cannot_both_hold():
    with pytest.raises(SniffTestError, match="SNIFFTEST_TOKEN"):
        Settings(token="secret", no_token=True)


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Basic secret", "secret", "Bearer sécret"])
def test_a_wrong_token_is_a_401(make_app, header):
    assert post(make_app(token="secret"), Authorization=header).status_code == 401


def test_a_health_check_needs_no_token_and_no_known_name(make_app):
    client = make_app(host="0.0.0.0", token="secret").test_client()
    assert client.get("/healthz", headers={"Host": "replica-2"}).status_code == 200


@pytest.mark.parametrize(
    "settings",
    [
        {"host": "0.0.0.0"},
        {"host": "::"},
        {"host": ""},
        {"public_hosts": ["a.example"]},
        {"behind_proxy": True},
    ],
)
def test_exposing_it_needs_a_token_or_the_flag(settings):
    with pytest.raises(SniffTestError, match="--no-token"):
        Settings(**settings, token="")
    assert Settings(**settings, token="secret").requests_a_minute == 120


def test_each_client_has_its_own_rate_limit(make_app):
    app = make_app(rate_limit=2)
    responses = [post(app, "192.0.2.1") for _ in range(3)] + [post(app, "192.0.2.2")]
    assert [response.status_code for response in responses] == [200, 200, 429, 200]
    assert responses[2].headers["Retry-After"] == "60"
