import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snifftest import SniffTestError
from tests.outlets.samples import TEXTS

HEADER = "title,domain,network\n"
ROWS = "".join(f'"Local, {n}",local{n}.example,A network\n' for n in range(20))
SITES = "".join(f"paper{n}.example\n" for n in range(20))


@pytest.mark.parametrize("list_id", TEXTS)
def test_a_public_list_reads_the_same_with_any_line_ends(both, list_id):
    windows = [text.replace("\n", "\r\n") for text in TEXTS[list_id]]
    assert both.read_list(list_id, windows) == both.read_list(list_id, TEXTS[list_id])


@pytest.mark.parametrize(
    ("list_id", "text", "last_count", "cause"),
    [
        ("tow", "", 0, "no longer has the column “domain”"),
        ("tow", HEADER.replace("domain", "site") + ROWS, 0, "no longer has the column “domain”"),
        ("tow", "domain,title,network\n" + ROWS, 0, "no longer lists sites"),
        ("tow", HEADER, 0, "cut short"),
        ("tow", HEADER + ROWS[:-15], 0, "cut short"),
        ("tow", HEADER + ROWS + '"Local, 2', 0, "cut short"),
        ("tow", HEADER + ROWS, 30, "20 entries where it had 30"),
        (
            "wikipedia",
            "source_name,status,domain\nThe Herald,reliable,herald.example\n",
            0,
            "no longer lists",
        ),
        ("ut1", "<!doctype html>\n<title>Sign in</title>\nwifi.example\n", 0, "no longer lists sites"),
        ("ut1", SITES[:-3], 21, "20 entries where it had 21"),
    ],
)
def test_a_cut_or_reshaped_list_is_refused(both, list_id, text, last_count, cause):
    with pytest.raises(SniffTestError, match=cause):
        both.read_list(list_id, [text], last_count)


def test_a_list_may_lose_a_few_entries(both):
    assert both.read_list("ut1", [SITES], 21)["count"] == 20
    assert both.read_list("ifcn", [SITES.strip()], 21)["count"] == 20


@pytest.mark.parametrize(
    "text",
    [
        "Domain;Rating\r\n\r\nhttps://www.Courier.example/;Low\r\n",
        "Sites we have rated,,\n\nName,Website,Category\nThe Courier, courier.example ,Low",
        "Name\tWebsite\tCategory\nThe Courier\tcourier.example\tLow",
        'sep=,\n"rating","domain"\n"Low","*.courier.example"',
        "domain,rating\r\na.example,High\rb.example,High\ncourier.example,Low\r\n",
        "courier.example,Low\nnews.site,High",
        "Site Name,Domain,Rating\nThe Courier,courier.example,Low\nOther.example,other.example,High",
        "Outlet,Website URL,Rating\nThe Courier,https://www.courier.example/,Low",
        "Source URL,Site,Label\nhttps://raters.example/1,courier.example,Low\nhttps://raters.example/2,b.example,Low",
        "Domain,Type,Rating\ncourier.example,Newspaper,Low",
        "Domain,Category,Verdict\ncourier.example,Local news,Low",
        "Domain,Bias rating,Factual reporting\ncourier.example,High,Low",
        'domain,rating,notes\na.example,High,"Fake" news site\ncourier.example,Low,ok\nb.example,High,"x"',
        'domain,notes,rating\ncourier.example,"Two lines,\nand ""quotes""",Low',
    ],
)
def test_own_lists_are_read_as_people_save_them(both, text):
    entries, skipped = both.parse_ratings(text)
    assert (entries["courier.example"], skipped) == ([["", "Low"]], [])


def test_a_score_or_another_scale_is_shown_by_its_name_and_gives_no_standing(both):
    for header, shown in [("Risk rating", "risk rating Low"), ("bias", "bias Low"), ("Score", "score Low")]:
        entries, _ = both.parse_ratings(f"domain,{header}\na.example,Low")
        assert entries == {"a.example": [["", shown]]}
        assert both.standings(["a.example"], own=[{"name": "mine", "entries": entries}]) == {
            "a.example": None
        }


def test_unusable_rows_are_counted_and_two_ratings_are_both_kept(both):
    text = "domain,rating\na.example,Low\nnot a domain,Low\nb.example,\na.example,High\na.example/fun,Satire"
    assert both.parse_ratings(text) == [{"a.example": [["", "Low; High"], ["/fun", "Satire"]]}, [3, 4]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "a column named “domain”"),
        ("a.example\nb.example", "a column named “domain”"),
        ("domain,owner,city\na.example,b,c", "No column is named “rating”"),
        ("domain,rating\na.example,", "No row has both"),
        ('domain,rating\na.example,"Low\nb.example,High', "row 2 is never closed"),
        ('domain,rating,notes\na.example,Low,"Fake\nb.example,High,ok\nc.example,Low,"x"', "row 2 is never"),
        ("domain,rating\na.example,Tr\ufffds bas", "Row 2 is not in UTF-8"),
    ],
)
def test_an_unusable_own_list_is_refused_with_the_cause(both, text, cause):
    with pytest.raises(SniffTestError, match=cause):
        both.parse_ratings(text)


@given(st.lists(st.text('ab ",;\n\t|', max_size=8), min_size=1, max_size=6), st.sampled_from(",;\t|"))
def test_no_note_costs_a_row(both, notes, delimiter):
    text = io.StringIO()
    rows = [[note, f"site{n}.example", "Low"] for n, note in enumerate(notes)]
    csv.writer(text, delimiter=delimiter).writerows([["notes", "domain", "rating"], *rows])
    assert both.parse_ratings(text.getvalue()) == [{site: [["", "Low"]] for _, site, _ in rows}, []]
