"""32 clients for 60 seconds on a site with a tenth of its pages slow or broken, then an overload.

Each figure stands beside its limit. A lost request or a wrong answer stops the run.
"""

import gzip
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from statistics import median, quantiles
from time import perf_counter, sleep
from uuid import uuid4

from benchmarks.harness import Comparison
from benchmarks.memory import megabytes
from benchmarks.serving.pages import english_pages
from benchmarks.serving.process import SERVE, Server, started
from benchmarks.serving.site import Route, Site, delayed, hang_up, reply, trickle
from snifftest_server import limits

CLIENTS = 32
SECONDS = 60
FLOOD = 3 * limits.LINKS_TO_ONE_SITE

# A path, and the outcomes that are right for it.
Visit = tuple[str, set[str]]


def run() -> list[Comparison]:
    pages = english_pages("zyte")
    good = {f"/good/{number}": reply(page) for number, page in enumerate(pages)}
    bad = _bad_pages(reply(pages[0]))
    plan: list[Visit] = []
    good_paths = cycle(good)
    for path, (_, outcomes) in list(bad.items()) * 8:
        plan += [*((path, {"ok"}) for path in islice(good_paths, 9)), (path, outcomes)]

    with (
        Site(good | {path: route for path, (route, _) in bad.items()}) as site,
        started(*SERVE, "--cache-seconds", "0", "--allow-host", site.host) as server,
        ThreadPoolExecutor(FLOOD) as threads,
    ):
        end = perf_counter() + SECONDS
        starts = range(0, len(plan), len(plan) // CLIENTS)[:CLIENTS]
        clients = [threads.submit(_client, server, site, plan[n:] + plan[:n], end) for n in starts]
        health, memory = _watch(server, end)
        visits = [visit for client in clients for visit in client.result()]

        flood = threads.map(partial(_visit, server, site), [("/slow", {"ok", "busy"})] * FLOOD)
        health += _watch(server, perf_counter() + 1)[0]
        start = perf_counter()
        if server.classify(html=pages[0].decode(errors="replace"))[0] != 200:
            raise RuntimeError("One slow site took the server from its other users.")
        meanwhile = perf_counter() - start
        health += _watch(server, perf_counter() + 2)[0]
        turned_away = [seconds for outcome, seconds in flood if outcome == "busy"]

    if not turned_away:
        raise RuntimeError("The overload was not turned away.")
    waits = [seconds for path, _, seconds in visits if path in good]
    tally = ", ".join(f"{n:,} {name}" for name, n in Counter(name for _, name, _ in visits).most_common())
    quarter = len(memory) // 4
    early, late = median(memory[quarter : 2 * quarter]), median(memory[-quarter:])
    return [
        Comparison(f"load: median for a good page, none lost of {tally}", "s", median(waits), 1, 1),
        Comparison("load: 99th percentile for a good page", "s", quantiles(waits, n=100)[-1], 3, 1),
        Comparison(f"load: slowest of {len(health)} answers of /healthz", "s", max(health), 1, 1),
        Comparison(
            "load: memory in the last quarter, against 1.1 times the second", "MB", late, 1.1 * early, 1
        ),
        Comparison(
            f"load: slowest 503, for {len(turned_away)} of {FLOOD} at once", "s", max(turned_away), 2, 1
        ),
        Comparison("load: a page sent as html meanwhile", "s", meanwhile, 1, 1),
    ]


def _bad_pages(good: Route) -> dict[str, tuple[Route, set[str]]]:
    bomb = reply(gzip.compress(b" " * 200_000_000), headers={"Content-Encoding": "gzip"})
    attributes = " ".join(f"a{number}=1" for number in range(50_000))
    return {
        "/slow": (delayed(3, good), {"ok"}),
        "/trickle": (trickle(), {"timeout"}),
        "/dropped": (hang_up, {"fetch_failed"}),
        "/cut": (reply("<p>Half a pa", headers={"Content-Length": "9999"}), {"fetch_failed"}),
        "/error": (reply("Sorry", 500), {"site_error"}),
        "/loop": (reply(status=302, headers={"Location": "/loop"}), {"too_many_redirects"}),
        "/bomb": (bomb, {"too_large"}),
        "/wide": (reply("<p>x</p>" * 200_000), {"too_complex"}),
        "/deep": (reply("<div>" * 100_000), {"too_complex"}),
        "/attributes": (reply(f"<p {attributes}>x</p>"), {"too_complex"}),
    }


def _client(server: Server, site: Site, plan: list[Visit], end: float) -> list[tuple[str, str, float]]:
    visits = []
    for visit in cycle(plan):
        if perf_counter() > end:
            break
        visits.append((visit[0], *_visit(server, site, visit)))
    return visits


def _visit(server: Server, site: Site, visit: Visit) -> tuple[str, float]:
    path, expected = visit
    start = perf_counter()
    status, answer = server.classify(url=f"{site.url}{path}?{uuid4()}")  # Or clients would share a fetch.
    outcome = "ok" if status == 200 else answer["error"]["code"]
    if outcome not in expected:
        raise RuntimeError(f"{path} gave {outcome}.")
    return outcome, perf_counter() - start


def _watch(server: Server, end: float) -> tuple[list[float], list[float]]:
    health, memory = [], []
    while (start := perf_counter()) < end:
        if server.ask("/healthz")[0] != 200:
            raise RuntimeError("/healthz failed.")
        health.append(perf_counter() - start)
        memory.append(megabytes(server.process.pid))
        sleep(0.25)
    return health, memory
