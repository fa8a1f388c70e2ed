"""`POST /v1/classify`, cache off, beside the peer on the same waitress with the same settings."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median, quantiles
from time import perf_counter

from benchmarks.harness import Comparison, median_seconds
from benchmarks.serving.pages import english_pages, made_up_page
from benchmarks.serving.process import SERVE, Server, started
from benchmarks.serving.site import Site, reply

CLIENTS = 8
ROUNDS = 3
PARAGRAPHS = {"short": 4, "typical": 15, "ten-times-long": 150}


def run() -> list[Comparison]:
    # The body extractor's rules were chosen on other sets than `readability`.
    pages = english_pages("readability", "fundus", "zyte")[:120]
    with (
        Site({f"/{number}": reply(page) for number, page in enumerate(pages)}) as site,
        started(*SERVE, "--cache-seconds", "0", "--allow-host", site.host) as ours,
        started("benchmarks.serving.peer_server") as peer,
    ):
        by_url = [json.dumps({"url": site.url + path}).encode() for path in site.routes]
        return [
            *_under_load("HTML", [_as_html(page) for page in pages], ours, peer),
            *_under_load("URL", by_url, ours, peer),
            *_by_length(ours, peer),
        ]


def _under_load(kind: str, bodies: Sequence[bytes], *servers: Server) -> list[Comparison]:
    for server in servers:
        _round(server, bodies[:CLIENTS])
    rounds = [[_round(server, bodies) for server in servers] for _ in range(ROUNDS)]
    ours, peer = ([median(cost) for cost in zip(*own, strict=True)] for own in zip(*rounds, strict=True))
    rows = {f"time a request, {CLIENTS} clients": 2, "99th percentile": 1, "CPU time a request": 1.5}
    return [
        Comparison(f"POST /v1/classify with {kind}: {what}", "ms", our_cost, peer_cost, required)
        for (what, required), our_cost, peer_cost in zip(rows.items(), ours, peer, strict=True)
    ]


def _round(server: Server, bodies: Sequence[bytes]) -> list[float]:
    cpu, start = server.cpu_seconds(), perf_counter()
    with ThreadPoolExecutor(CLIENTS) as clients:
        waits = list(clients.map(partial(_post, server), bodies))
    elapsed, cpu = perf_counter() - start, server.cpu_seconds() - cpu
    slowest = quantiles(waits, n=100, method="inclusive")[-1]
    return [1000 * seconds for seconds in (elapsed / len(bodies), slowest, cpu / len(bodies))]


def _by_length(ours: Server, peer: Server) -> list[Comparison]:
    rows = []
    for name, paragraphs in PARAGRAPHS.items():
        body = _as_html(made_up_page(paragraphs))
        mine, theirs = median_seconds(partial(_post, ours, body), partial(_post, peer, body), rounds=21)
        rows.append(Comparison(f"POST /v1/classify, one {name} page", "ms", 1000 * mine, 1000 * theirs))
    growth = "POST /v1/classify, ten times the page, against twelve times the typical page's time"
    return [*rows, Comparison(growth, "ms", rows[2].ours, 12 * rows[1].ours, 1)]


def _as_html(page: bytes) -> bytes:
    """With an address, so that its outlet is looked up."""
    return json.dumps({"html": page.decode(), "url": f"https://courier{len(page)}.example/story"}).encode()


def _post(server: Server, body: bytes) -> float:
    start = perf_counter()
    status, answer = server.ask("/v1/classify", body)
    if status != 200:
        raise RuntimeError(f"The server answered {status}: {answer}")
    return perf_counter() - start
