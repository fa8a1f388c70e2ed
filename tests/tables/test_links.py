"""Runs over links, against sites on loopback."""

import subprocess
import sys
from collections import Counter
from contextlib import ExitStack, closing
from threading import Event
from time import monotonic

import pytest

from benchmarks.serving.site import Site, delayed, hang_up, reply
from snifftest import Classifier, SniffTestError
from snifftest_cli.batch import polite
from snifftest_cli.batch.articles import CONNECTIONS, link_to_fetch
from snifftest_cli.batch.journal import Journal
from snifftest_tables import Row
from tests.server.pages import news_page, tagged
from tests.tables.samples import ARTICLES, as_csv, read_csv, read_json_lines

PAGES = [
    reply(news_page(tagged(filter(None, article["text"].splitlines())), title=article["title"]))
    for article in ARTICLES
]
STORY = PAGES[0]


@pytest.fixture
def make_site():
    with ExitStack() as stack:
        yield lambda routes: stack.enter_context(Site(routes))


@pytest.fixture
def run(batch, monkeypatch):
    """Gives each link's error code, or "ok"."""
    monkeypatch.setattr(polite, "FIRST_PAUSE", 0.01)

    def run(links, *options, status=0):
        options = ("--allow-host", "127.0.0.1", "--delay-ms", 0, *options)
        rows = read_json_lines(batch("\n".join(links), "out.jsonl", *options, status=status))
        assert [row["url"] for row in rows] == links
        return [row["error"]["code"] if row.get("error") else "ok" for row in rows]

    return run


def numbered(site, count, path="story"):
    return [f"{site.url}/{path}?{number}" for number in range(count)]


def in_turn(*routes):
    """The last one stays."""
    coming = iter(routes)
    return lambda request: next(coming, routes[-1])(request)


def timed(times, route):
    return lambda request: (times.append(monotonic()), route(request))


def test_list_of_links(batch, make_site):
    site = make_site({"/0": delayed(0.2, PAGES[0]), "/1": PAGES[1], "/2": PAGES[2]})
    links = [f"{site.url}/{path}" for path in (0, 1, "gone", 2, "1#again")] + ["not a link", "http://[/"]
    rows = read_json_lines(batch("\n".join(links), "out.jsonl", "--allow-host", site.host))
    assert [row["url"] for row in rows] == links
    good = [rows[0], rows[1], rows[3]]
    assert [row["fetched_title"] for row in good] == [article["title"] for article in ARTICLES]
    assert [row["verdict"] for row in good] == [
        each["verdict"] for each in Classifier.load().classify_many(ARTICLES)
    ]
    assert [rows[n]["error"]["code"] for n in (2, 5, 6)] == ["page_not_found", "bad_url", "unknown_host"]
    assert sorted(site.visits) == ["/0", "/1", "/2", "/gone", "/robots.txt"]


def test_row_with_text_is_not_fetched_and_is_judged_on_its_address_too(batch, make_site):
    site = make_site({"/0": STORY})
    table = as_csv([["Link", "Body"], [f"{site.url}/0", " "], ["spiegel.example/story", "Short."]])
    header, *rows = read_csv(batch(table, "out.csv", "--allow-host", site.host))
    fetched, given = (dict(zip(header, row, strict=True)) for row in rows)
    assert (fetched["fetched_title"], given["fetched_title"]) == (ARTICLES[0]["title"], "")
    assert (given["error"], given["advice"]) == ("", "warning")


def test_private_address_needs_allow_host(batch, make_site):
    site = make_site({"/0": STORY})
    [row] = read_json_lines(batch(f"{site.url}/0", "out.jsonl", status=1))
    assert (row["error"]["code"], site.visits) == ("blocked_address", [])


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


def test_robots_txt_is_obeyed_by_name_and_after_a_redirect(run, make_site):
    agents = []
    rules = (
        "\ufeffUser-agent: SniffTest\nDisallow: /*.print$\nDisallow: /private\n\nUser-agent: *\nDisallow: /"
    )
    site = make_site(
        {
            "/robots.txt": reply(status=301, headers={"Location": "/rules"}),
            "/rules": reply(rules),
            "/story": lambda request: (agents.append(request.headers["User-Agent"]), STORY(request)),
        }
    )
    shortener = make_site({"/x": reply(status=301, headers={"Location": f"{site.url}/private/2"})})
    links = [f"{site.url}/story", f"{site.url}/private/1", f"{site.url}/a.print", f"{shortener.url}/x"]
    assert run(links) == ["ok", *["robots_disallowed"] * 3]
    assert site.visits == ["/robots.txt", "/rules", "/story"]
    assert "SniffTest/" in agents[0]


def test_a_robots_txt_that_is_refused_allows_all_and_one_that_is_broken_nothing(run, make_site):
    refused, broken, late = (
        make_site({"/robots.txt": robots, "/story": STORY})
        for robots in (reply(status=403), reply(status=500), in_turn(reply(status=503), reply("")))
    )
    assert run([f"{site.url}/story" for site in (refused, broken, late)]) == ["ok", "site_error", "ok"]
    assert "/story" not in broken.visits


@pytest.mark.parametrize(
    ("robots", "options"),
    [("User-agent: *\nCrawl-delay: 0.2", ()), ("", ("--per-host", 1, "--delay-ms", 200))],
)
def test_requests_to_one_site_are_spaced(run, make_site, robots, options):
    times, start = [], monotonic()
    site = make_site({"/robots.txt": reply(robots), "/story": timed(times, STORY)})
    assert run(numbered(site, 4), *options) == ["ok"] * 4
    assert all(time - start >= 0.2 * turn for turn, time in enumerate(times, 1))


@pytest.mark.parametrize("status", [429, 503])
def test_retry_after_stills_the_whole_site(run, make_site, status):
    times = []
    site = make_site(
        {"/story": timed(times, in_turn(reply(status=status, headers={"Retry-After": "1"}), STORY))}
    )
    assert run(numbered(site, 10), "--per-host", 1) == ["ok"] * 10
    assert (len(times), times[1] - times[0] >= 1) == (11, True)


def test_a_pause_of_hours_gives_up_the_site_at_once(run, make_site):
    site = make_site({"/story": reply(status=429, headers={"Retry-After": "7200"})})
    assert run(numbered(site, 20), "--per-host", 1, status=1) == ["site_error"] * 20
    assert len(site.visits) == 2


def test_only_what_may_pass_is_tried_again(run, make_site):
    faults = [
        hang_up,
        reply(status=502),
        reply(status=429),
        reply(status=408),
        reply(status=400),
        reply(status=403),
    ]
    site = make_site({f"/{number}": in_turn(fault, STORY) for number, fault in enumerate(faults)})
    assert run([f"{site.url}/{n}" for n in range(6)]) == [*["ok"] * 4, "site_error", "page_forbidden"]


@pytest.mark.parametrize("robots", [hang_up, reply("")], ids=["from the start", "after its robots.txt"])
def test_a_dead_site_is_given_up_and_its_shortener_is_not(run, make_site, robots):
    dead = make_site({"/robots.txt": robots, "/story": hang_up})
    short = make_site({"/x": reply(status=301, headers={"Location": f"{dead.url}/story"}), "/story": STORY})
    links = [*numbered(dead, 1000), *numbered(short, 20, "x"), f"{short.url}/story"]
    assert run(links) == [*["fetch_failed"] * 1020, "ok"]
    assert len(dead.visits) < 40


def test_a_site_that_dies_on_the_way_is_given_up(run, make_site):
    site = make_site({"/story": in_turn(STORY, reply(status=502))})
    assert run(numbered(site, 1000), "--per-host", 1) == ["ok", *["site_error"] * 999]
    assert len(site.visits) < 40


def test_a_stretch_of_broken_pages_does_not_condemn_a_site(run, make_site):
    site = make_site({"/story": STORY, "/broken": reply(status=500)})
    assert run(numbered(site, 30, "broken") + numbered(site, 30)) == ["site_error"] * 30 + ["ok"] * 30


def test_a_site_at_the_end_of_a_long_list_does_not_wait_for_the_first(run, make_site):
    reached, waits = Event(), []
    stuck = make_site(
        {
            "/robots.txt": lambda request: (
                waits.append(reached.wait(8)),
                reply("User-agent: *\nDisallow: /")(request),
            )
        }
    )
    last = make_site({"/story": lambda request: (reached.set(), STORY(request))})
    assert run([*numbered(stuck, 3000), f"{last.url}/story"])[-1] == "ok"
    assert waits == [True]


def test_a_stuck_site_holds_only_its_own_connections(run, make_site):
    reached, held = Event(), []
    stuck = make_site(
        {"/story": lambda request: (reached.is_set() or held.append(reached.wait(8)), STORY(request))}
    )
    last = make_site(
        {"/robots.txt": delayed(0.3, reply("")), "/story": lambda request: (reached.set(), STORY(request))}
    )
    assert set(run([*numbered(stuck, 2 * CONNECTIONS), f"{last.url}/story"])) == {"ok"}
    assert held in ([], [True], [True, True])


@pytest.mark.parametrize("stop", ["kill", "terminate"])
def test_a_stopped_run_goes_on_and_leaves_no_litter(run, make_site, tmp_path, stop):
    halfway, released = Event(), Event()

    def story(request):
        if request.path == "/story?30":
            halfway.set()
        if halfway.is_set():
            released.wait(30)
        STORY(request)

    site = make_site({"/story": story})
    links = [f"{site.url}/gone", *numbered(site, 60)]
    (tmp_path / "table").write_text("\n".join(links))
    command = f"batch table --out out.jsonl --allow-host {site.host} --delay-ms 0 --workers 1".split()
    with subprocess.Popen([sys.executable, "-m", "snifftest_cli", *command], cwd=tmp_path) as process:
        assert halfway.wait(60)
        getattr(process, stop)()
    released.set()
    assert run(links) == ["page_not_found", *["ok"] * 60]
    twice = [path for path, count in Counter(site.visits).items() if count > 1]
    assert len(twice) <= 3  # robots.txt, and the page in each lane.
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.jsonl", "table"]


def test_a_journal_that_is_in_use_or_damaged_is_named(tmp_path):
    with closing(Journal(tmp_path / "kept")), pytest.raises(SniffTestError, match="Another run"):
        Journal(tmp_path / "kept")
    (tmp_path / "kept").write_text("Something else. " * 100)
    with pytest.raises(SniffTestError, match=r"kept: .* Delete it"):
        Journal(tmp_path / "kept")
