import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import snifftest
from snifftest import SniffTestError
from snifftest.outlets import stored_outlets
from snifftest.outlets.catalogue import CATALOGUE, LARGEST_BYTES
from snifftest_cli.main import main
from tests.outlets.samples import TEXTS, write_folder
from tests.sample_articles import sample

pytestmark = pytest.mark.usefixtures("home")

TOW = TEXTS["tow"][0].encode()


class Makers(BaseHTTPRequestHandler):
    """Each answer is a status, a body and the number of bytes that it promises beyond that."""

    def do_GET(self):
        status, body, missing = self.server.answers[self.path]
        self.send_response(status)
        self.send_header("Content-Length", str(len(body) + missing))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def makers(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Makers) as server:
        server.answers, server.host = {}, f"127.0.0.1:{server.server_port}"
        for list_id, about in CATALOGUE.items():
            for n, (file, text) in enumerate(zip(about["files"], TEXTS[list_id], strict=True)):
                monkeypatch.setitem(file, "address", f"http://{server.host}/{list_id}/{n}")
                server.answers[f"/{list_id}/{n}"] = (200, text.encode(), 0)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def lists(*arguments):
    return main(["lists", *map(str, arguments)])


def standing(site):
    return stored_outlets().look_up(site)["standing"]


def test_a_running_program_follows_the_lists_as_they_change(tmp_path):
    def advice():
        result = snifftest.classify(**sample("reliable"), url="https://shout.example/story")
        return result["verdict"], result["advice"], result["ground"]

    assert advice() == ("reliable", "none", None)
    assert lists("update", "--from", write_folder(tmp_path / "lists")) == 0
    assert advice() == ("reliable", "warning", "outlet")
    assert lists("trust", "https://www.shout.example/about") == 0
    assert advice() == ("reliable", "credible", "outlet")
    assert lists("remove", "shout.example") == lists("remove", "wikipedia") == 0
    assert advice() == ("reliable", "none", None)


def test_show_gives_each_lists_state_credit_and_dispute_address(tmp_path, capsys):
    assert lists("show") == 0
    assert "tow: not fetched" in capsys.readouterr().out
    folder = write_folder(tmp_path / "lists")
    (folder / "domains").unlink()
    assert lists("update", "--from", folder) == 1
    assert "ut1: not updated" in capsys.readouterr().err
    lists("distrust", "herald.example")
    lists("show")
    shown = capsys.readouterr().out
    for words in (
        "cred1: 8 entries, fetched 20",
        "ut1: not fetched",
        "Iffy Index",
        CATALOGUE["tow"]["dispute"],
    ):
        assert words in shown
    assert standing("herald.example") == "unreliable"


@pytest.mark.parametrize(
    "answer",
    [
        (404, TOW, 0),
        (200, TOW, 100),
        (200, TOW + b"\n" * LARGEST_BYTES, 0),
        (200, TOW.replace(b"domain", b"site"), 0),
        (200, b"<!doctype html><title>Sign in</title>", 0),
    ],
    ids=["failed", "cut", "oversized", "reshaped", "a page"],
)
def test_a_bad_download_keeps_the_last_good_copy_and_the_others_go_on(makers, capsys, answer):
    assert lists("update", "--allow-host", makers.host) == 0
    status, body, missing = answer
    makers.answers["/tow/0"] = (status, body.replace(b"local.", b"other."), missing)
    makers.answers["/ifcn/0"] = (200, b"checks.example\nnew.example", 0)
    assert lists("update", "--allow-host", makers.host) == 1
    assert capsys.readouterr().err.startswith("tow: not updated, and any earlier copy is kept.")
    assert list(map(standing, ["local.example", "other.example", "new.example"])) == [
        "partisan",
        None,
        "credible",
    ]


def test_an_own_list_by_address_is_refreshed_with_the_others(makers):
    makers.answers["/Press%20watch.csv"] = (200, b"domain,rating\nshout.example,High\na.example,Low", 0)
    assert lists("add", f"http://{makers.host}/Press%20watch.csv", "--allow-host", makers.host) == 0
    makers.answers["/Press%20watch.csv"] = (200, b"domain,rating\nshout.example,Mixed\na.example,Low", 0)
    assert lists("update", "--allow-host", makers.host) == 0
    makers.answers["/Press%20watch.csv"] = (200, b"domain,rating\nshout.example,Low", 0)
    assert lists("update", "--allow-host", makers.host) == 1
    assert standing("shout.example") == "mixed"
    assert lists("remove", "Press watch") == 0
    assert standing("shout.example") == "unreliable"


def test_an_own_file_replaces_its_namesake_unless_it_is_unusable(tmp_path, capsys):
    path = tmp_path / "mine.csv"
    path.write_text("domain,rating\na.example,Low\nnothing,Low", encoding="utf-8-sig")
    assert lists("add", path) == 0
    assert "Left out 1 without a usable domain or rating (row 3)" in capsys.readouterr().err
    path.write_text("domain\trating\nb.example\tLow", encoding="utf-16")
    assert lists("add", path) == 0
    path.write_text("domain,rating\nc.example,", encoding="utf-8")
    assert lists("add", path) == 1
    assert list(map(standing, ["a.example", "b.example", "c.example"])) == [None, "unreliable", None]


def test_a_choice_is_removed_as_it_was_typed():
    assert lists("trust", "https://www.a.example/") == lists("remove", "https://www.a.example/") == 0
    assert standing("a.example") is None


def test_a_run_over_addresses_says_when_the_lists_are_missing(tmp_path, capsys):
    (tmp_path / "in.csv").write_text("url,text\na.example/story,Words")
    batch = ["batch", str(tmp_path / "in.csv"), "--out", str(tmp_path / "out.csv")]
    assert main(batch) == 0
    assert "snifftest lists update" in capsys.readouterr().err
    lists("update", "--from", write_folder(tmp_path / "lists"))
    assert main(batch) == 0
    assert "snifftest lists update" not in capsys.readouterr().err


def test_an_own_list_keeps_its_encoding_through_updates(makers, tmp_path, capsys):
    def says():
        return stored_outlets().look_up("a.example")["lists"][0]["says"]

    (tmp_path / "mine.csv").write_text("domain,rating\na.example,Très bas", encoding="cp1252")
    assert (lists("add", tmp_path / "mine.csv"), says()) == (0, "Très bas")
    assert "read as Windows-1252" in capsys.readouterr().err
    makers.answers["/mine.csv"] = (200, "domain,rating\na.example,Низкий".encode("cp1251"), 0)
    allowed = ["--allow-host", makers.host]
    assert lists("add", f"http://{makers.host}/mine.csv", "--encoding", "cp1251", *allowed) == 0
    assert (lists("update", *allowed), says()) == (0, "Низкий")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["trust", "youtube.com"], "Anyone can publish"),
        (["distrust", "the paper"], "is not a site"),
        (["add", "nowhere.csv"], "snifftest: nowhere.csv: No such file"),
        (["remove", "../own"], "Nothing in"),
        (["update", "--from", "nowhere"], "is not a folder"),
    ],
)
def test_mistakes_get_a_message(capsys, arguments, cause):
    assert lists(*arguments) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("damage", ['{"id": "to', json.dumps({"id": "tow"})])
def test_a_damaged_copy_is_named_and_an_update_mends_it(tmp_path, home, damage):
    folder = write_folder(tmp_path / "lists")
    lists("update", "--from", folder)
    (home / "lists" / "tow.json").write_text(damage)
    with pytest.raises(SniffTestError, match="snifftest lists update"):
        standing("local.example")
    assert lists("update", "--from", folder) == 0
    assert standing("local.example") == "partisan"
