from itertools import product
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snifftest.outlets.catalogue import CATALOGUE
from snifftest.outlets.impostors import REAL
from snifftest.outlets.read import today
from snifftest.result import Standing, Verdict
from tests.outlets.samples import own, stored

LISTS = stored()


def test_each_list_is_read_around_its_traps(both):
    expected = {
        "herald.example": "credible",
        "shout.example": "unreliable",
        "tattler.example": "mixed",
        "gadgets.example": None,
        "debated.example": None,
        "india.com": None,
        "zeenews.india.com": "unreliable",
        "low.example": "unreliable",
        "lowest.example": "unreliable",
        "middling.example": "mixed",
        "high.example": None,
        "old-fake.example": "unreliable",
        "resold.example": None,
        "old-opinion.example": None,
        "one-page.example": None,
        "checks.example": "credible",
        "kompas.com": None,
        "local.example": "partisan",
        "ministry.example/fr/story": "state",
        "public.example": None,
        "rtve.es": None,
        "forged.example": "impostor",
        "copy.example": "impostor",
        "petitions.example/one": None,
        "hop.example": None,
        "paper.example": None,
    }
    assert both.standings(expected, lists=LISTS) == expected


def test_the_gravest_list_decides_and_all_are_shown(both):
    turnip, german = both.look_up(["https://turnip.example/a", "https://de.shout.example/"], lists=LISTS)
    assert (turnip["standing"], german["standing"]) == ("satire", "unreliable")
    assert [(each["name"], each["date"], each["dispute"]) for each in turnip["lists"]] == [
        ("CRED-1", "2017", CATALOGUE["cred1"]["dispute"]),
        ("Wikipedia’s editors", today(), CATALOGUE["wikipedia"]["dispute"]),
    ]


def test_an_entry_covers_its_subdomains_or_its_path_and_a_platform_is_no_outlet(both):
    expected = {
        "https://www.sport.HERALD.example.:8443/a?b#c": "credible",
        "https://herald.example/Humour/cats": "satire",
        "https://herald.example/humourless": "credible",
        "https://herald.example/news/../humour/": "satire",
        "https://notherald.example/": None,
        "https://herald.example.org/": None,
        "https://constructor/": None,
        "https://youtube.com/watch?v=1": None,
        "https://m.youtube.com/@rants/videos": "unreliable",
        "https://wordpress.com/": None,
        "https://recipes.wordpress.com/": None,
        "https://rants.wordpress.com/": "unreliable",
    }
    assert both.standings(expected, lists=LISTS) == expected


def test_the_site_is_where_a_browser_would_go_seen_through_archives(both):
    expected = {
        "https://news.paper.co.uk/a": "paper.co.uk",
        "paper.com.au:8080/a": "paper.com.au",
        "https://a.ann.blogspot.com/": "ann.blogspot.com",
        "https://ann.substack.com/p/one": "ann.substack.com",
        "https://ann.github.io/": "ann.github.io",
        "https://Bücher.example/": "xn--bcher-kva.example",
        "http://127.0.0.1:8000/a": "127.0.0.1",
        "http://[::1]/a": "[::1]",
        "http://localhost/": "localhost",
        "https://herald.example@shout.example/": "shout.example",
        "https://shout.example\\@herald.example/": "shout.example",
        "https://web.archive.org/web/20200101000000id_/http://www.shout.example/a": "shout.example",
        "https://web.archive.org/web/2020/shout.example/a": "shout.example",
        "https://archive.ph/2020.01.01-000000/https://shout.example/a": "shout.example",
        "https://archive.ph/AbCdE": "archive.ph",
        "https://shout-example.cdn.ampproject.org/c/s/shout.example/a": "shout.example",
        "https://web.archive.org/web/2020/https://google.co.uk/amp/s/amp.shout.example/a": "shout.example",
        "https://shout.example/web/2020/https://herald.example/": "shout.example",
        "https://web.archive.org.shout.example/web/2020/https://herald.example/": "shout.example",
        "https://shout.example/?web.archive.org/web/2020/https://herald.example/": "shout.example",
    }
    assert [outlet["site"] for outlet in both.look_up(list(expected))] == list(expected.values())


def test_what_is_no_web_address_has_no_outlet(both):
    addresses = [None, "", "unknown", "N/A", "see the notes.", "file:///a.html", "about:blank", "https://"]
    assert both.look_up([*addresses, f"https://{'a.' * 10_000}example"]) == [None] * (len(addresses) + 1)


PARTS = ["https://", "www.", "herald", "spiegel", ".example", ".co.uk", ".com", *"./-:@%?# ü1"]


@given(st.lists(st.lists(st.sampled_from(PARTS), max_size=8).map("".join), max_size=30))
def test_the_twins_agree_on_untidy_addresses(both, addresses):
    both.look_up(addresses, lists=LISTS)


def test_the_reader_wins_over_the_catalogue_where_their_words_are_clear(both):
    mine = own(shout="High", herald="Very_Low · score 3", low="Newspaper", local="High; Low", new="Satire")
    expected = {
        "shout.example": "credible",
        "herald.example": "unreliable",
        "low.example": "unreliable",
        "local.example": "partisan",
        "new.example": "satire",
    }
    assert both.standings(expected, lists=LISTS, own=[mine]) == expected
    [low] = both.look_up(["low.example"], lists=LISTS, own=[mine])
    assert low["lists"][1] == {
        "name": "mine",
        "says": "Newspaper",
        "date": "",
        "standing": None,
        "dispute": None,
    }

    trusted = {"shout.example": False, "herald.example": True, "spiegel.example": True}
    assert both.standings(trusted, lists=LISTS, own=[mine], trusted=trusted) == {
        "shout.example": "unreliable",
        "herald.example": "credible",
        "spiegel.example": "credible",
    }


def test_no_list_vouches_for_all_who_publish_on_a_platform(both):
    entries = {"substack.com": [["", "High"]], "medium.com": [["/@ann", "High"], ["", "Low"]]}
    expected = {"bob.substack.com": None, "medium.com/@ann/one": "credible", "medium.com/@bob": "unreliable"}
    assert both.standings(expected, own=[{"name": "mine", "entries": entries}]) == expected


@pytest.mark.parametrize(
    ("address", "real"),
    [
        ("www.spiegel.example", "spiegel.de"),
        ("le-monde.cx", "lemonde.fr"),
        ("latimes.com.co", "latimes.com"),
        ("nytimes.co.com", "nytimes.com"),
        ("lefigarro.example", "lefigaro.fr"),
        ("nytimez.example", "nytimes.com"),
        ("b1ld.example", "bild.de"),
        ("washingtonpsot.com", "washingtonpost.com"),
        ("bloornberg.com", "bloomberg.com"),
        ("reüters.com", "reuters.com"),
        ("reuters-breaking-news.org", "reuters.com"),
        ("bbc.co.uk-story.example", "bbc.co.uk"),
        ("www.cnn.com.story.example", "cnn.com"),
        # Another country's paper or edition, a common word, a near word, a proxy and a page on a platform.
        ("elpais.com.co", None),
        ("forbes.ru", None),
        ("spiegel.com", None),
        ("mirror.example", None),
        ("politics.example", None),
        ("marketmatch.com", None),
        ("bc.example", None),
        ("www.nytimes.com.proxy.library.edu", None),
        ("bloomberg.github.io", None),
    ],
)
def test_impostors_are_named_with_no_lists(both, address, real):
    [outlet] = both.look_up([address])
    assert (outlet["imitates"], outlet["standing"]) == (real, real and "impostor")


def test_real_addresses_and_listed_papers_are_no_impostors(both):
    assert set(both.standings(sorted(REAL)).values()) == {None}
    assert both.standings(["spiegel.test"]) == {"spiegel.test": "impostor"}
    assert both.standings(["spiegel.test"], lists=LISTS) == {"spiegel.test": None}


@pytest.mark.parametrize(
    ("verdict", "standing", "declared", "expected"),
    [
        ("reliable", "unreliable", ("satire",), ("warning", "outlet")),
        ("unscored", "impostor", (), ("warning", "outlet")),
        ("unreliable", "satire", (), ("satire", "outlet")),
        ("reliable", "credible", ("satire",), ("satire", "declared")),
        ("reliable", "credible", ("sponsored",), ("caution", "declared")),
        ("satire", "credible", (), ("caution", "writing")),
        ("unsure", "credible", ("opinion",), ("credible", "outlet")),
        ("unreliable", "state", ("factcheck",), ("warning", "writing")),
        ("satire", None, (), ("satire", "writing")),
        ("reliable", "partisan", (), ("caution", "outlet")),
        ("reliable", None, ("sponsored",), ("caution", "declared")),
        ("reliable", None, ("factcheck",), ("none", None)),
    ],
)
def test_the_first_rule_that_fits_gives_the_advice(both, verdict, standing, declared, expected):
    assert both.advise(verdict, standing, declared) == expected


def test_only_an_outlets_record_vouches(both):
    declarations = [(), ("sponsored",), ("satire",), ("opinion", "factcheck")]
    for verdict, standing, declared in product(get_args(Verdict), [*get_args(Standing), None], declarations):
        assert both.advise(verdict, standing, declared)[0] != "credible" or standing == "credible"
