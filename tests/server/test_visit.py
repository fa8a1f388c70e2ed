"""Refreshes and next pages, through the same guard and limits as any link."""

import pytest

from benchmarks.serving.site import reply
from snifftest import SniffTestError
from snifftest_server import limits
from tests.server.pages import PARAGRAPHS, TEXT, TITLE, cards, news_page, page, tagged


def refresh(target):
    return reply(page("", f'<meta http-equiv="refresh" content="0; url={target}">'))


def part(number, onward=None, title=TITLE):
    """The first paragraph is the same on each, as a summary is."""
    lines = [PARAGRAPHS[0], *(f"In part {number}: {line}" for line in PARAGRAPHS[1:])]
    link = f'<a rel="next" href="/long?page={onward}">Next page</a>' if onward else ""
    return reply(news_page(tagged(lines) + link, title=title))


def serve(site, *parts):
    site.routes["/long"] = lambda request: parts[int(request.path.partition("=")[2] or 1) - 1](request)
    return f"{site.url}/long"


def parts_in(story):
    return [number for number in range(1, 5) if f"In part {number}:" in story.text]


def test_a_refresh_is_a_redirect(reader, site):
    site.routes["/short"] = refresh("story")
    story = reader.read_url(f"{site.url}/short")
    assert (story.url, story.title, story.text) == (f"{site.url}/story", TITLE, TEXT)


@pytest.mark.parametrize(
    ("target", "code"), [("http://inside.test/", "blocked_address"), ("/there", "too_many_redirects")]
)
def test_a_refresh_is_guarded_and_counted(reader, site, network, target, code):
    network.names["inside.test"] = "192.168.0.1"
    site.routes |= {"/short": refresh(target), "/there": refresh("/short")}
    with pytest.raises(SniffTestError) as caught:
        reader.read_url(f"{site.url}/short")
    assert (caught.value.code, set(network.attempts)) == (code, {"127.0.0.1"})


def test_html_that_was_sent_leads_nowhere(reader, site):
    html = page("", f'<meta http-equiv="refresh" content="0; url={site.url}/story">')
    assert (reader.read_html(html, url=site.url).is_article, site.visits) == (False, [])


def test_a_storys_pages_are_joined(reader, site):
    url = serve(site, part(1, 2), part(2, 3), part(3))
    story = reader.read_url(url)
    assert (story.url, parts_in(story), story.caveats) == (url, [1, 2, 3], ())
    assert story.text.count(PARAGRAPHS[0]) == 1


@pytest.mark.parametrize(
    "third",
    [reply(status=403), reply(page(cards(20))), part(3, title="Ferries sail late"), part(1, 2)],
    ids=["refused", "no story", "another story", "the first again"],
)
def test_a_story_whose_next_page_is_missing_says_so(reader, site, third):
    story = reader.read_url(serve(site, part(1, 2), part(2, 3), third))
    assert (parts_in(story), story.caveats) == ([1, 2], ("more_pages",))


def test_a_short_last_page_is_part_of_the_story(reader, site):
    last = reply(news_page(tagged([f"In part 2: {PARAGRAPHS[1]}"])))
    story = reader.read_url(serve(site, part(1, 2), last))
    assert (parts_in(story), story.caveats) == ([1, 2], ())


def test_an_endless_story_stops_at_the_limit(reader, site, monkeypatch):
    monkeypatch.setattr(limits, "STORY_PAGES", 2)
    story = reader.read_url(serve(site, part(1, 2), part(2, 3), part(3, 4)))
    assert (parts_in(story), story.caveats, len(site.visits)) == ([1, 2], ("more_pages",), 2)
