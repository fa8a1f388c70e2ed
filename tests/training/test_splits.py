from collections import Counter
from dataclasses import replace

import pytest

from snifftest.errors import SniffTestError
from snifftest_training.corpus import Article
from snifftest_training.splits import drop_duplicates, hold_out
from tests.training.made_up import made_up_articles


def test_duplicates_are_found_whatever_their_case_and_punctuation():
    first, copy, retold = (
        Article("One", "It’s here.", "reliable"),
        Article("Two", "it's  HERE", "reliable"),
        Article("one!", "Another text", "reliable"),
    )
    assert drop_duplicates([first, copy, retold], ["text"]) == [first, retold]
    assert drop_duplicates([first, copy, retold], ["title", "text"]) == [first]
    assert drop_duplicates([first, retold], ["text"], also_in=[copy]) == [retold]


def test_empty_fields_are_not_duplicates_of_each_other():
    articles = [Article("", "A", "reliable"), Article("", "B", "reliable"), Article("C", "", "reliable")]
    assert drop_duplicates(articles, ["title", "text"]) == articles


def test_rows_are_held_out_by_class_and_seed():
    articles = made_up_articles(100)
    rest, held = hold_out(articles, 0.2, seed=1)
    assert Counter(a.label for a in held) == {"reliable": 10, "unreliable": 10}
    assert Counter(rest + held) == Counter(articles)
    assert held == hold_out(articles, 0.2, seed=1)[1] != hold_out(articles, 0.2, seed=2)[1]


def test_whole_outlets_are_held_out_and_unnamed_rows_never_are():
    named = [replace(a, outlet=f"outlet{n % 40}") for n, a in enumerate(made_up_articles(200))]
    rest, held = hold_out(named + made_up_articles(20, seed=1), 0.2, seed=0)
    assert len(held) == 40
    assert {a.outlet for a in held}.isdisjoint(a.outlet for a in rest)
    assert all(a.outlet for a in held)


def test_one_huge_outlet_does_not_swallow_the_held_out_part():
    articles = made_up_articles(1000)
    named = [replace(a, outlet=f"outlet{n % (40 if n < 200 else 2)}") for n, a in enumerate(articles)]
    assert all(len(hold_out(named, 0.1, seed)[1]) < 200 for seed in range(20))


def test_the_last_row_of_a_class_is_kept():
    with pytest.raises(SniffTestError, match="too few"):
        hold_out(made_up_articles(2), 0.2, seed=0)
