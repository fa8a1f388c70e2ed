"""The real command, in a process of its own."""

import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event

import psutil
import pytest

from benchmarks.memory import family
from benchmarks.serving.process import SERVE, started
from benchmarks.serving.site import Site, delayed, reply
from snifftest_cli.main import main
from tests.server.pages import TEXT, TITLE, news_page


def test_it_serves_on_loopback_and_logs_nothing_that_was_read(tmp_path):
    with (
        (tmp_path / "log").open("w") as log,
        Site({"/secret-path": reply(news_page())}) as site,
        started(*SERVE, "--allow-host", site.host, log=log) as server,
    ):
        listening = [
            c.laddr.ip for c in psutil.Process(server.process.pid).net_connections() if c.status == "LISTEN"
        ]
        assert listening == ["127.0.0.1"]
        assert server.classify(url=f"{site.url}/secret-path")[1]["verdict"] == "reliable"
        assert server.classify(url=f"{site.url}/secret-typo")[0] == 404
        assert server.classify(url=f"http://localhost:{site.server_port}/secret-path")[0] == 403
        assert server.classify(text=TEXT, title=TITLE)[0] == 200
        assert server.ask("/secret?url=secret")[0] == 404
    lines = (tmp_path / "log").read_text().splitlines()
    assert [line.split()[2:5] for line in lines] == [
        ["/v1/classify", "200", "ok"],
        ["/v1/classify", "404", "page_not_found"],
        ["/v1/classify", "403", "blocked_address"],
        ["/v1/classify", "200", "ok"],
        ["-", "404", "not_found"],
    ]
    assert {len(line.split()) for line in lines} == {7}


@pytest.mark.skipif(os.name == "nt", reason="Windows sends these only to a console")
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_lets_requests_finish_and_leaves_no_process(stop):
    arrived = Event()
    slow = delayed(1, reply(news_page()))
    with (
        Site({"/": lambda request: (arrived.set(), slow(request))}) as site,
        started(*SERVE, "--allow-host", site.host) as server,
        ThreadPoolExecutor() as threads,
    ):
        answer = threads.submit(server.classify, url=site.url)
        assert arrived.wait(30)
        workers = family(server.process.pid)[1:]
        server.process.send_signal(stop)
        assert answer.result()[0] == 200
        assert server.process.wait(30) == 0
    assert len(workers) >= 2
    assert not any(worker.is_running() for worker in workers)


@pytest.mark.parametrize(("flags", "last"), [((), 429), (("--behind-proxy", "--no-token"), 200)])
def test_only_a_declared_proxy_names_the_client(flags, last):
    with started(*SERVE, "--rate-limit", "1", "--workers", "1", *flags) as server:
        statuses = [
            server.ask("/v1/classify", b'{"text": ""}', {"X-Forwarded-For": chain})[0]
            for chain in ("192.0.2.1", "192.0.2.9, 192.0.2.1", "192.0.2.2")
        ]
    assert statuses == [200, 429, last]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such limit")
def test_idle_connections_past_the_limit_on_open_files_keep_nobody_out(tmp_path, monkeypatch):
    (tmp_path / "limited.py").write_text(
        "import resource, runpy\n"
        "resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128))\n"
        "runpy.run_module('snifftest_cli', run_name='__main__')"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with (
        (tmp_path / "log").open("w") as log,
        Site({"/": reply(news_page())}) as site,
        started("limited", *SERVE[1:], "--allow-host", site.host, log=log) as server,
        ExitStack() as idle,
    ):
        for _ in range(120):
            idle.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        assert server.classify(url=site.url)[0] == 200
    assert len((tmp_path / "log").read_text().splitlines()) == 1


def test_a_taken_port_is_explained(capsys):
    with Site({}) as site:
        assert main(["serve", "--port", str(site.server_port), "--workers", "1"]) == 1
    assert "Try another --host or --port" in capsys.readouterr().err


@pytest.mark.parametrize("option", ["--allow-host", "--public-host"])
@pytest.mark.parametrize("value", ["https://check.example", "*.example", "10.0.0.0/8"])
def test_a_host_that_could_never_match_is_refused_at_once(capsys, option, value):
    with pytest.raises(SystemExit, match="2"):
        main(["serve", option, value])
    assert "must be one host" in capsys.readouterr().err
