"""No test here reaches any address: the `network` fixture records each attempt and refuses it."""

import ssl
from ipaddress import IPv4Network

import pytest
import trustme
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from benchmarks.serving.site import Site, reply
from snifftest import SniffTestError
from snifftest_server.fetch import guard, transport
from tests.server.fetching import fetch

PUBLIC = "93.184.215.14"
PRIVATE_RANGES = [
    "0.0.0.0/8",
    "10.0.0.0/8",
    "100.64.0.0/10",
    "127.0.0.0/8",
    "169.254.0.0/16",
    "172.16.0.0/12",
    "192.168.0.0/16",
]


def code_of(url, allowed=()):
    with pytest.raises(SniffTestError) as caught:
        fetch(url, allowed)
    return caught.value.code


@pytest.mark.parametrize(
    "url",
    [
        "ftp://a.test/",
        "file:///page.html",
        "a.test/page",
        "//a.test",
        "",
        "http://",
        "http://me:pw@a.test/",
        "http://me@a.test",
        "http://a.test\\@b.test/",
        "http://a.test/" + "x" * 8_000,
    ],
    ids=lambda url: url[:30],
)
def test_only_plain_web_urls_are_fetched(url, network):
    assert code_of(url, ["a.test"]) == "bad_url"
    assert network.attempts == []


@pytest.mark.parametrize(
    "host",
    [
        "127.1",
        "[::1]",
        "[::]",
        "[fe80::1]",
        "[fc00::1]",
        "[fec0::1]",
        "[ff02::1]",
        "224.0.0.1",
        "255.255.255.255",
    ],
)
def test_special_addresses_are_refused(host, network):
    assert code_of(f"http://{host}/") == "blocked_address"
    assert network.attempts == []


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(st.sampled_from(PRIVATE_RANGES).flatmap(lambda block: st.ip_addresses(network=IPv4Network(block))))
def test_private_addresses_are_refused_however_they_are_spelled(network, address):
    number = int(address)
    halves = f"{number >> 16:x}:{number & 0xFFFF:x}"
    network.names["inside.test"] = str(address)
    spellings = [
        address,
        number,
        hex(number),
        ".".join(f"0{part:o}" for part in address.packed),
        "inside.test",
    ]
    spellings += [f"[{prefix}{address}]" for prefix in ("::", "::ffff:", "::ffff:0:", "64:ff9b::")]
    spellings += [f"[::ffff:{halves}]", f"[2002:{halves}::]", f"[2001:0:{halves}::]"]
    assert {code_of(f"http://{host}/") for host in spellings} == {"blocked_address"}
    assert network.attempts == []


def test_it_connects_to_the_address_that_it_checked(network):
    network.names["shifty.test"] = iter([PUBLIC, "10.0.0.1"])
    assert code_of("http://shifty.test/") == "fetch_failed"
    assert network.attempts == [PUBLIC]


def test_each_address_of_a_host_is_checked_and_the_families_take_turns(network):
    network.names["many.test"] = ["2606:4700::1", "2606:4700::2", "10.0.0.1", PUBLIC]
    assert guard.addresses_of("many.test", 80, ()) == ["2606:4700::1", PUBLIC, "2606:4700::2"]


def test_a_dead_first_address_is_passed_over(site, network):
    network.names["twin.test"] = ["127.0.0.2", "127.0.0.1"]
    assert b"<h1>" in fetch(f"http://twin.test:{site.server_port}/story", ["twin.test"]).content


def test_allow_host_names_one_host_and_perhaps_one_port(site, network):
    network.names["intranet.test"] = "127.0.0.1"
    by_name = f"http://intranet.test:{site.server_port}/story"
    assert code_of(f"{site.url}/story") == "blocked_address"
    assert code_of(f"{site.url}/story", ["127.0.0.1:1"]) == "blocked_address"
    assert code_of(by_name, ["127.0.0.1"]) == "blocked_address"
    assert site.visits == []
    assert fetch(by_name, ["Intranet.Test"]).content == fetch(f"{site.url}/story", [site.host]).content


@pytest.mark.parametrize(
    ("location", "code"),
    [
        ("http://10.0.0.1/", "blocked_address"),
        ("//inside.test/", "blocked_address"),
        ("file:///page.html", "bad_url"),
        ("http://me:pw@a.test/", "bad_url"),
    ],
)
def test_each_redirect_is_checked(site, network, location, code):
    network.names["inside.test"] = "192.168.0.1"
    site.routes["/go"] = reply(status=302, headers={"Location": location})
    assert code_of(f"{site.url}/go", [site.host]) == code
    assert network.attempts == ["127.0.0.1"]


def test_a_proxy_in_the_environment_is_not_used(site, network, monkeypatch):
    monkeypatch.setenv("http_proxy", site.url)
    network.names["news.test"] = PUBLIC
    code_of("http://news.test/story")
    assert network.attempts == [PUBLIC]


@pytest.mark.parametrize("allowed", [(), ("news.test",)], ids=["pinned", "allowed"])
@pytest.mark.parametrize(
    ("name", "is_trusted"), [("news.test", True), ("other.test", True), ("news.test", False)]
)
def test_tls_needs_a_trusted_certificate_for_the_name(
    network, monkeypatch, tmp_path, name, is_trusted, allowed
):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(name).configure_cert(tls)
    (authority if is_trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "roots.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "roots.pem"))
    monkeypatch.setattr(transport, "_tls_context", transport._tls_context.__wrapped__)
    # Stands in for a public site: the check passes, and pins the test's own server.
    monkeypatch.setattr(guard, "_is_public", lambda _: True)
    network.names["news.test"] = "127.0.0.1"
    with Site({"/": reply("safe")}, tls) as site:
        network.ports.add(site.server_port)
        url = f"https://news.test:{site.server_port}/"
        if name == "news.test" and is_trusted:
            assert fetch(url, allowed).content == b"safe"
        else:
            assert code_of(url, allowed) == "tls_error"
            assert site.visits == []
