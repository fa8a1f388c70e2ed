import socket

import pytest

from benchmarks.serving.site import Site, reply
from snifftest import Classifier
from snifftest_server.app import create_app
from snifftest_server.reader import PageReader
from snifftest_server.settings import Settings
from tests.server.pages import news_page


@pytest.fixture
def network(monkeypatch):
    """A resolver that knows only `names`, and sockets that reach only `ports` on 127.0.0.1."""

    class Network:
        def __init__(self):
            self.names, self.ports, self.attempts = {}, set(), []

    fake = Network()
    resolve, connect = socket.getaddrinfo, socket.socket.connect

    def getaddrinfo(host, port, family=0, type=0, proto=0, flags=0):
        known = fake.names.get(host, host)
        known = next(known) if hasattr(known, "__next__") else known
        addresses = known if isinstance(known, list) else [known]
        return [
            found
            for each in addresses
            for found in resolve(each, port, 0, type, proto, socket.AI_NUMERICHOST)
        ]

    def guarded_connect(self, address):
        fake.attempts.append(address[0])
        if address[0] == "127.0.0.1" and address[1] in fake.ports:
            return connect(self, address)
        raise ConnectionRefusedError

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    monkeypatch.setattr(socket.socket, "connect", guarded_connect)
    return fake


@pytest.fixture
def site(network):
    with Site({"/story": reply(news_page())}) as site:
        network.ports.add(site.server_port)
        yield site


@pytest.fixture(scope="session")
def classifier():
    return Classifier.load()


@pytest.fixture(scope="session")
def reader():
    with PageReader(["127.0.0.1"]) as reader:
        yield reader


@pytest.fixture
def make_app(classifier, reader, network):
    return lambda **settings: create_app(classifier, reader, Settings(**settings))


@pytest.fixture
def client(make_app):
    return make_app().test_client()
