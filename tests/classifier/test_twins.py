"""Python and TypeScript agree on the shipped model."""

import gzip
import json
import random
from pathlib import Path

import pytest

from snifftest import Classifier
from snifftest.model_folder import SHIPPED
from tests.browser_twin import assert_twins_agree
from tests.classifier import reference_scores
from tests.sample_articles import LABELS, sample

ODDITIES = [
    *"é É e\u0301 ß İ ΟΔΟΣ ǅ ﬁ МИР 中文 שלום हिन्दी 😀 👩\u200d👧 𝐁 Ɤ ٣ ² Ａ K \ud800 \udc00x".split(),
    *"‘ ’ “ ” « » ' \" ` — – -- … ... | • ( ) [ ] . , ! ? : ;".split(),
    *"$ % & @ # / 's U.S. Mr. Sept. a.m. 1,5 NOT".split(),
    *["www.", "http://", ".com", "constructor", "__proto__", "<name>", "y" * 250, " - ", "Subscribe"],
    *" \t\n\r\0\x1c\x85\xa0\xad\u180e\u2009\u200b\u2028\u3000\ufeff",
]


def scrambled(text, chance):
    pieces = text.split(" ")
    for _ in range(chance.randint(0, len(pieces))):
        odd = chance.choice(ODDITIES) if chance.random() < 0.9 else chr(chance.randrange(0xE000, 0x20000))
        word = chance.randrange(len(pieces))
        cut = chance.choice([0, len(pieces[word]), chance.randint(0, len(pieces[word]))])
        pieces[word] = pieces[word][:cut] + odd + pieces[word][cut:]
    # Through JSON, where a stray high and low surrogate side by side become one character.
    return json.loads(json.dumps(" ".join(pieces)))


def test_on_the_reference_vectors():
    body = sample("reliable")["text"]
    cases = json.loads(Path(__file__).with_name("reference.json").read_bytes())
    assert_twins_agree(
        SHIPPED, [{"title": c.get("title", ""), "text": f"{c.get('text', '')} {body}"} for c in cases]
    )


def test_on_the_stored_scores():
    stored = json.loads(reference_scores.FILE.read_bytes())
    results = assert_twins_agree(SHIPPED, reference_scores.articles())
    assert [*map(reference_scores.summary, results)] == [pytest.approx(each, abs=1e-4) for each in stored]
    assert {each["verdict"] for each in stored} == {"reliable", "unsure", "unreliable", "satire"}


def test_on_random_unicode():
    chance = random.Random(0)
    articles = []
    for _ in range(400):
        title, text = sample(chance.choice(LABELS)).values()
        text = chance.choice([text, text, text * 12, text[: chance.randrange(400)]])
        articles.append(
            {"title": scrambled(chance.choice([title, title, ""]), chance), "text": scrambled(text, chance)}
        )
    articles += [{"title": "", "text": sample("unreliable")["text"] + f" {'lies!' * 10}" * 2000}]
    articles += [{"title": "😀" * 6000, "text": "😀" * 149_000 + sample("satire")["text"]}]
    results = assert_twins_agree(SHIPPED, articles)
    assert {result["reason"] for result in results} >= {None, "too_short", "not_english"}


@pytest.mark.parametrize(
    ("label", "clear_margin", "flag_margin", "verdict"),
    [
        ("reliable", 0.001, 0.1, "reliable"),
        ("reliable", -0.001, 0.001, "unsure"),
        ("unreliable", -0.5, 0.001, "unsure"),
        ("unreliable", -0.5, -0.001, "unreliable"),
        ("satire", -0.5, -0.001, "satire"),
    ],
)
def test_on_each_side_of_each_threshold(model_with, label, clear_margin, flag_margin, verdict):
    suspicion = 1 - Classifier.load().classify(**sample(label))["probabilities"]["reliable"]
    folder = model_with(thresholds={"reliable": suspicion + clear_margin, "flagged": suspicion + flag_margin})
    assert assert_twins_agree(folder, [sample(label)])[0]["verdict"] == verdict


def test_on_all_of_dev(shared):
    with gzip.open(shared / "corpus" / "dev.jsonl.gz") as lines:
        assert_twins_agree(
            SHIPPED, [{"title": r["title"] or "", "text": r["text"]} for r in map(json.loads, lines)]
        )
