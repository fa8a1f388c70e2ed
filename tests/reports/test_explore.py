import random
import re

import numpy as np
import pandas as pd
import pytest

from snifftest_cli.main import main
from snifftest_training.corpus import Article, read_labelled
from snifftest_training.reports.explore.dataset import Dataset
from snifftest_training.reports.explore.dates import read_dates
from snifftest_training.reports.explore.tokens import Tokens
from tests.reports.samples import MARKUP, plotted
from tests.training.made_up import write_csv

WORDS = [f"word{number}" for number in range(60)]


def dataset(reliable=lambda number: {}, unreliable=lambda number: {}):
    """The classes are alike but for what the two functions add."""
    chance = random.Random(0)
    articles = []
    for number in range(200):
        label, own = ("reliable", reliable) if number < 150 else ("unreliable", unreliable)
        cells = {"title": " ".join(chance.sample(WORDS, 6)), "subject": chance.choice("abc"), **own(number)}
        cells.setdefault("extra", {"key": f"row {number}", "site": f"https://news.example/{number}"})
        text = " ".join([cells.pop("text", ""), *chance.sample(WORDS, chance.randint(20, 30))])
        articles.append(Article(text=text, label=label, **cells))
    return Dataset(articles)


def giveaways(data):
    return {leak.name for leak in data.leaks if leak.gives_away}


def test_sound_dataset_has_no_leaks():
    assert dataset().leaks == []


@pytest.mark.parametrize(
    ("reliable", "unreliable", "leaks"),
    [
        (lambda n: {"text": "Newswire" * bool(n % 20)}, lambda n: {}, {"Newswire"}),
        (lambda n: {"subject": "world"}, lambda n: {"subject": ""}, {"subject"}),
        (lambda n: {"extra": {"id": str(n)}}, lambda n: {"extra": {"id": str(n)}}, {"id"}),
        (lambda n: {}, lambda n: {"extra": {"key": f"row {n}", "site": f"http://b.example/{n}"}}, {"site"}),
        (lambda n: {"date": "May 5, 2020"}, lambda n: {"date": "2020-05-05"}, {"format of the date"}),
        (lambda n: {"date": "2020-05-05"}, lambda n: {"date": "2016-05-05"}, {"month"}),
        (
            lambda n: {"title": "A b c"},
            lambda n: {"title": "A B C"},
            {"percentage of title words with a capital"},
        ),
    ],
)
def test_planted_leak_is_named(reliable, unreliable, leaks):
    assert giveaways(dataset(reliable, unreliable)) == leaks


def test_word_in_a_part_of_one_class_is_a_marker():
    [leak] = dataset(unreliable=lambda n: {"text": "Getty" * (n % 2)}).leaks
    assert (leak.name, leak.accuracy, leak.gives_away) == ("Getty", 0.75, False)


def test_isot_leaks(shared):
    articles = read_labelled([shared / "isot" / "Fake.csv.gz", shared / "isot" / "True.csv.gz"])
    assert giveaways(Dataset(articles[::4])) >= {"Reuters", "subject"}


def test_phrases_stop_at_marks_and_articles():
    tokens = Tokens(["The Secretary of State, said the secretary of State", "Secretary of State", "left out"])
    chosen = np.array([True, True, False])
    assert tokens.top_phrases(1, chosen, 9) == {"secretary": 3, "state": 3, "said": 1}
    assert tokens.top_phrases(2, chosen, 9) == {}
    assert tokens.top_phrases(3, chosen, 9) == {"secretary of state": 3, "said the secretary": 1}
    assert tokens.word_counts().tolist() == [9, 3, 2]


def test_dates_survive_junk():
    good = [
        "December 31, 2017",
        "31-Dec-17",
        "2017-12-31T08:00:00+02:00",
        "20171231",
        "1514721600",
        "31/12/2017",
    ]
    junk = [
        "",
        "12",
        "May",
        "https://a.example/2017/12/31",
        "n/a",
        "0001-01-01",
        "9999-12-31",
        "1970-01-01",
        "45/45/4545",
        "x" * 999,
    ]
    dates, _ = read_dates(pd.Series(good + junk))
    assert dates.dt.strftime("%F").fillna("").tolist() == ["2017-12-31"] * len(good) + [""] * len(junk)


@pytest.mark.parametrize(
    ("other", "read", "unclear"),
    [("13/02/2020", "2020-02-01", 0), ("02/13/2020", "2020-01-02", 0), ("", "", 1)],
)
def test_day_and_month_are_never_guessed(other, read, unclear):
    dates, left_out = read_dates(pd.Series(["01/02/2020", other, "2020-03-04"]))
    assert (dates.dt.strftime("%F").fillna("").tolist()[::2], left_out) == ([read, "2020-03-04"], unclear)


def test_duplicates_ignore_case_and_notice_conflicts():
    rows = [
        ("Same!", "one", "reliable"),
        ("same", "two", "unreliable"),
        ("", "Two.", "unreliable"),
        ("", "two", "unreliable"),
    ]
    titles, texts = Dataset([Article(*row) for row in rows]).duplicates
    assert (titles.extra_rows, titles.conflicts, titles.examples) == (
        1,
        1,
        [("Same!", 2, "reliable, unreliable")],
    )
    assert (texts.extra_rows, texts.conflicts) == (2, 0)


def explore(folder, rows):
    assert (
        main(
            [
                "explore",
                "--data",
                str(write_csv(folder / "news.csv", rows)),
                "--out",
                str(folder / "out.html"),
            ]
        )
        == 0
    )
    return folder / "out.html"


def test_report_shows_the_datasets_text_as_text(tmp_path, show, capsys):
    real = [
        ["Good calm day", f"Newswire says town budget grew {n}", "real", MARKUP, "2020-01-05"]
        for n in range(30)
    ]
    fake = [[MARKUP, f"Terrible awful secret plot {n}", "fake", "\x1b[2Jblog", "soon"] for n in range(20)]
    page = show(explore(tmp_path, [["title", "text", "label", "subject", "date"], *real, *fake]))

    printed = capsys.readouterr().out
    assert 'The column "subject" gives the label away' in printed and "\x1b" not in printed
    assert MARKUP in page.locator(".leak", has_text="subject").inner_text()
    assert f"{MARKUP} " in page.locator(".ytick").all_text_contents()
    assert plotted(page, "Class balance")[0][0]["x"] == [30, 20]
    assert plotted(page, "Articles a day")[0][0]["y"] == [30]
    assert "junk in its place: 20" in page.inner_text("main")
    moods = [
        np.dot(trace["x"], trace["y"]) for trace in plotted(page, "Sentiment of the text’s first 50 words")[0]
    ]
    assert moods[1] < -0.5 < moods[0]
    assert page.locator("img").evaluate_all("images => images.map((image) => image.naturalWidth)") == [
        1000,
        1000,
    ]


@pytest.mark.parametrize(
    "rows", [[["title", "label"], ["...", "fake"]], [["text", "label"], ["a", "real"], ["b c", "satire"]]]
)
def test_tiny_dataset_still_gets_a_report(tmp_path, capsys, rows):
    assert "Class balance" in explore(tmp_path, rows).read_text("utf-8")
    assert "Leaks were not looked for" in capsys.readouterr().out


def test_report_cannot_replace_a_table(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["explore", "--data", str(tmp_path / "news.csv"), "--out", str(tmp_path / "news.csv")])
    assert "ends in .html" in capsys.readouterr().err


def test_a_leak_is_described_by_the_values_that_tell_the_classes_apart():
    def outlets(name):
        return lambda number: {"outlet": "" if number % 8 == 0 else f"{name}{number % 10}"}

    [leak] = dataset(outlets("good"), outlets("bad")).leaks
    assert re.fullmatch(r'tends to be "good\d" for reliable articles and "bad\d" for the others', leak.detail)
