"""`snifftest sites`, on made-up rows and on sites on loopback."""

import gzip
import json
import random
from collections import defaultdict
from contextlib import ExitStack
from itertools import product
from math import exp
from statistics import fmean

import pytest

from benchmarks.serving.site import Site, reply
from snifftest import Classifier
from snifftest.page import Page
from snifftest_cli.batch import polite
from snifftest_cli.main import main
from snifftest_cli.sites import tally
from tests.sample_articles import sample
from tests.server.pages import news_page, page, tagged
from tests.tables.samples import as_csv, read_csv, read_json_lines

SOBER, WILD = sample("reliable"), sample("unreliable")


def stories(article, count, **fields):
    return [
        {"title": f"{article['title']} {number}", "text": article["text"]}
        | {name: value.format(number) for name, value in fields.items()}
        for number in range(count)
    ]


def story_page(article, head=""):
    head += "<meta property=og:type content=article>"
    return news_page(tagged(filter(None, article["text"].splitlines())), head=head, title=article["title"])


def json_lines(rows):
    return "\n".join(map(json.dumps, rows))


@pytest.fixture
def sites(tmp_path, monkeypatch):
    """Gives the rows by site, in their order."""
    monkeypatch.setattr(polite, "FIRST_PAUSE", 0.01)

    def run(*arguments, out="out.jsonl", status=0):
        options = ["--out", tmp_path / out, "--workers", 1, "--allow-host", "127.0.0.1", "--delay-ms", 0]
        assert main(["sites", *map(str, [*arguments, *options])]) == status
        if out == "out.jsonl" and (tmp_path / out).exists():
            return {row["site"]: row for row in read_json_lines(tmp_path / out)}
        return tmp_path / out

    return run


@pytest.fixture
def make_site():
    with ExitStack() as stack:
        yield lambda routes: stack.enter_context(Site({"/story": reply(story_page(WILD))} | routes))


def test_rows_with_text_are_grouped_by_site_and_ranked(sites, save):
    rows = [
        *stories(SOBER, 4, url="https://www.calm.example/{}"),
        *stories(SOBER, 4, url="https://web.archive.org/web/2020/https://sport.calm.example/{}"),
        *stories(WILD, 5, url="spiegel.example/{}"),
        *stories(SOBER, 1, url="spiegel.example/sober"),
        {"text": "Short.", "url": "spiegel.example/short"},
        *stories(WILD, 2, url="https://few.example/{}") * 3,
    ]
    found = sites(save(json_lines(rows)))
    assert {site: row["articles"] for site, row in found.items()} == {
        "spiegel.example": 6,
        "calm.example": 8,
        "few.example": 2,
    }
    wild, calm, few = found.values()
    assert 0 < calm["suspicion_low"] < calm["suspicion"] < calm["suspicion_high"] < wild["suspicion"] < 1
    assert (wild["flagged"], calm["flagged"], wild["unread"], wild["note"]) == (
        0.8333,
        0,
        1,
        "Unread: too_short 1.",
    )
    assert (wild["standing"], wild["imitates"], calm["standing"]) == ("impostor", "spiegel.de", None)
    assert wild["most_suspect_title"].startswith(WILD["title"])
    assert wild["least_suspect_url"] == "https://spiegel.example/sober"
    assert (few["suspicion"], few["note"]) == (None, "Too few articles: 3 are needed.")


def test_an_outlet_column_names_sites_in_a_table_and_nothing_is_fetched(sites, save, make_site, capsys):
    site = make_site({})
    outlets = ["=Daily  Post", "=daily post ", "=DAILY POST", "WWW.Wild.example", "wild.example", ""]
    rows = [[f"Story {number}", SOBER["text"], outlet] for number, outlet in enumerate(outlets)]
    table = save(as_csv([["Headline", "Body", "Source"], *rows, ["No text", "", site.url]]))
    header, *written = read_csv(sites(table, out="out.csv"))
    assert header == list(tally.COLUMNS)
    assert [row[:2] for row in written] == [["'=Daily Post", "3"], ["wild.example", "2"], [site.host, "0"]]
    assert site.visits == []
    assert "name no site: 1." in capsys.readouterr().err


def test_the_link_names_the_site_unless_the_outlet_column_is_chosen(sites, save):
    table = save(json_lines(stories(SOBER, 3, url="https://a.example/{}", site="The Post")))
    assert (list(sites(table)), list(sites(table, "--outlet-column", "site"))) == (
        ["a.example"],
        ["The Post"],
    )


def test_what_a_saved_page_claims_earns_no_standing(sites, tmp_path):
    (tmp_path / "saved").mkdir()
    (tmp_path / "saved/a.html").write_text(
        story_page(WILD, "<link rel=canonical href='https://spiegel.example/2026/03/a-story-told'>"), "utf-8"
    )
    [row] = sites(tmp_path / "saved").values()
    assert (row["site"], row["articles"], row["standing"], "claim" in row["note"]) == (
        "spiegel.example",
        1,
        None,
        True,
    )


@pytest.mark.parametrize(
    ("source", "message"), [("table", "No row names its site"), ("mistyped.csv", "No such file")]
)
def test_input_that_names_no_site_is_refused(sites, save, tmp_path, monkeypatch, capsys, source, message):
    save(json_lines(stories(SOBER, 3)))
    monkeypatch.chdir(tmp_path)
    assert not sites(source, status=1).exists()
    assert message in capsys.readouterr().err


def feed(numbers):
    items = (
        f"<item><link>/story?{n}</link><pubDate>{n} Mar 2026 09:00 GMT</pubDate></item>" for n in numbers
    )
    return reply(f"<rss><channel>{''.join(items)}</channel></rss>")


def sitemap(paths, kind="url"):
    entries = "".join(
        f"<{kind}><loc>{path}</loc><lastmod>2026-03-{day:02}</lastmod></{kind}>"
        for day, path in enumerate(paths, 1)
    )
    root = "urlset" if kind == "url" else "sitemapindex"
    return f"<{root}>{entries}</{root}>"


FRONT = reply(page("<p>Welcome</p>"))
STORIES = [f"/story?{number}" for number in range(1, 21)]
WAYS = {
    "its feed link": {
        "/": reply(
            page(
                "",
                "<link rel=alternate type=application/rss+xml href=/comments/x>"
                "<link rel=Alternate type=application/rss+xml href=x>",
            )
        ),
        "/x": feed(range(1, 21)),
        "/comments/x": feed([28]),
    },
    "the index in its robots.txt": {
        "/": FRONT,
        "/robots.txt": lambda request: reply(f"Sitemap: http://{request.headers['Host']}/index")(request),
        "/index": reply(sitemap(["/old.xml", "/new.xml.gz", "/tags.xml"], "sitemap")),
        "/old.xml": reply(sitemap(["/story?old"])),
        "/new.xml.gz": reply(gzip.compress(sitemap([*STORIES, "/", "/about-us", "/tag/news"]).encode())),
    },
    "a usual place, past a broken one": {
        "/": FRONT,
        "/feed": reply(status=500),
        "/sitemap.xml": reply(sitemap(STORIES)[:-5]),
    },
    "a feed behind a walled front page": {"/": reply(status=403), "/feed": feed(range(1, 21))},
    "its front page": {
        "/": reply(
            page(
                "<a href=/shop>Shop</a><a href=//other.example/x>A story on another site</a>"
                + "".join(f"<a href={path}>The ferry is late again</a>" * 2 for path in STORIES[::-1])
            )
        )
    },
}


@pytest.mark.parametrize("way", WAYS)
def test_an_address_gives_its_most_recent_stories_by(sites, make_site, way):
    site = make_site(WAYS[way])
    row = sites(site.url, "--sample", 5)[site.host]
    assert (row["articles"], row["flagged"], row["note"]) == (5, 1, None)
    assert sorted(path for path in site.visits if "story" in path) == STORIES[-5:]
    assert site.visits.count("/robots.txt") == 1


def test_a_table_of_addresses_gives_every_site_a_row_that_says_what_happened(sites, save, make_site):
    good = make_site({"/": FRONT, "/feed": feed(range(1, 5))})
    moved = make_site({"/": reply(status=301, headers={"Location": good.url})})
    closed = make_site({"/robots.txt": reply("User-agent: *\nDisallow: /")})
    down = make_site({"/": reply(status=500)})
    borrowing = make_site(
        {
            "/": FRONT,
            "/feed": feed([1]),
            "/story": reply(status=302, headers={"Location": f"{good.url}/story"}),
        }
    )
    found = sites(save("\n".join(["Site", *(site.url for site in (moved, closed, down, borrowing))])))
    assert {site: row["articles"] for site, row in found.items()} == {
        good.host: 4,
        closed.host: 0,
        down.host: 0,
        borrowing.host: 0,
    }
    assert closed.visits == ["/robots.txt"]
    for site, cause in [(closed, "robots.txt"), (down, "HTTP 500"), (borrowing, "other_site 1")]:
        assert cause in found[site.host]["note"]


def test_a_sections_front_page_is_sampled_and_a_story_is_not(sites, make_site):
    site = make_site({"/news/": FRONT, "/feed": feed(range(1, 5))})
    assert [sites(f"{site.url}{path}")[site.host]["articles"] for path in ("/news/", "/story?1")] == [4, 1]


def test_the_interval_holds_a_sites_true_suspicion_as_often_as_it_says():
    chance, hits = random.Random(1), 0
    result = {"verdict": "unsure", "signs": [], "evidence": []}
    for _ in range(400):
        site = tally.Site("a.example", None)
        for number in range(chance.randint(3, 12)):
            probabilities = {"reliable": 1 / (1 + exp(chance.gauss(0, 1.4)))}
            site.add(Page("", str(number)), result | {"probabilities": probabilities})
        hits += site.suspicion.low < 0.5 < site.suspicion.high
    assert 0.93 < hits / 400 < 0.995


def test_eight_articles_each_rank_unseen_outlets(shared):
    rows = list(map(json.loads, gzip.decompress((shared / "corpus/dev.jsonl.gz").read_bytes()).splitlines()))
    by_outlet = defaultdict(list)
    for number, (row, result) in enumerate(zip(rows, Classifier.load().classify_many(rows), strict=True)):
        if row["outlet"] and result["probabilities"]:
            by_outlet[row["outlet"], row["label"]].append((Page("", str(number)), result))
    chance = random.Random(0)

    def draw(side):
        for (outlet, label), articles in by_outlet.items():
            if label == side and len(articles) >= 8:
                site = tally.Site(outlet, None)
                for article in chance.sample(articles, 8):
                    site.add(*article)
                yield site.suspicion.middle

    auc = fmean(
        (poor > sound) + (poor == sound) / 2
        for _ in range(50)
        for poor, sound in product(draw("unreliable"), draw("reliable"))
    )
    print(f"AUC {auc:.3f}")
    assert auc >= 0.96
