"""Every published recipe trains, exports, and gives the same answers wherever it runs."""

import gzip
import json
import os
import random
import subprocess
from itertools import product

import pytest

from snifftest import Classifier
from snifftest.features import load_featuriser
from snifftest.model_folder import digest, read_settings
from snifftest_cli.main import main
from snifftest_server.app import create_app
from snifftest_server.reader import PageReader
from snifftest_server.settings import Settings
from snifftest_training.recipe import PUBLISHED
from tests.browser_twin import ROOT, assert_twins_agree, run_twin
from tests.training.made_up import made_up_articles

ARGUMENTS = {
    "towers": ["--epochs", "12"],
    "pooled": ["--epochs", "8"],
    "bigru": ["--batch-norm", "--epochs", "4"],
    "lstm": ["--epochs", "4"],
    "bilstm": ["--epochs", "4"],
    "glove-lstm": ["--epochs", "6"],
    "glove-gru": ["--epochs", "6"],
}
ODDITIES = [
    *[
        "é",
        "É",
        "é",
        "ß",
        "İ",
        "ΟΔΟΣ",
        "ǅ",
        "ﬁ",
        "МИР",
        "中文",
        "שלום",
        "مرحبا",
        "हिन्दी",
        "😀",
        "👩\u200d👩\u200d👧",
        "𝐁",
        "𐐀",
        "Ɤ",
        "Ᲊ",
        "�",
        "٣",
        "²",
        "—",
        "…",
    ],
    *[
        "‘",
        "’",
        "“",
        "”",
        "'",
        '"',
        "Don’t",
        "CAN'T",
        "it's",
        "we'll",
        "$&",
        "\\1",
        "constructor",
        "__proto__",
        "Reuters",
        "21st",
        "4x4",
    ],
    *["<", ">", "<b>", "[", "]", "[VIDEO]", "https://example.com/a?b=c", "www.example.com"],
    *" \t\n\r\0\x1c\x85\xa0\xad\u2009\u200b\u2028\u3000\ufeff",
    "Donald\xa0 Trump",
    "y" * 60,
]
ROOTS = ["", "a", "y", "yy", "by", "ayy", "hop", "hopp", "fall", "box", "agr", "adopt", "controll", "café"]
SUFFIXES = [
    "s",
    "ss",
    "sses",
    "ies",
    "eed",
    "ed",
    "ing",
    "y",
    "e",
    "ll",
    "at",
    "bl",
    "iz",
    "ational",
    "tional",
    "enci",
    "anci",
    "izer",
    "bli",
    "alli",
    "entli",
    "eli",
    "ousli",
    "ization",
    "ation",
    "ator",
    "alism",
    "iveness",
    "fulness",
    "ousness",
    "aliti",
    "iviti",
    "biliti",
    "logi",
    "icate",
    "ative",
    "alize",
    "iciti",
    "ical",
    "ful",
    "ness",
    "al",
    "ance",
    "ence",
    "er",
    "ic",
    "able",
    "ible",
    "ant",
    "ement",
    "ment",
    "ent",
    "ion",
    "sion",
    "ou",
    "ism",
    "ate",
    "iti",
    "ous",
    "ive",
    "ize",
]


def odd_articles():
    chance = random.Random(1)

    def roughen(text):
        def oddity():
            return chance.choice(ODDITIES) if chance.random() < 0.7 else chr(chance.randrange(0x2400))

        return "".join(f"{word}{oddity() if chance.random() < 0.4 else ''} " for word in text.split())

    articles = [{"title": roughen(a.title), "text": roughen(a.text)} for a in made_up_articles(30, seed=2)]
    return [
        *articles,
        {"title": "", "text": articles[0]["text"]},
        {"title": articles[0]["title"], "text": ""},
        {"title": "", "text": ""},
        {"title": "!!! ??? ...", "text": "the " * 60},  # Passes the gate, and cleaning leaves nothing.
    ]


@pytest.fixture(scope="module")
def exported(tmp_path_factory, train_tiny):
    folders = {}

    def export(recipe):
        if recipe not in folders:
            folder = tmp_path_factory.mktemp(recipe)
            assert train_tiny(recipe, folder / "run", *ARGUMENTS[recipe]) == 0
            assert main(["export", str(folder / "run"), "--out", str(folder / "model")]) == 0
            folders[recipe] = folder
        return folders[recipe]

    return export


@pytest.fixture(scope="module")
def reader():
    with PageReader([]) as reader:
        yield reader


def as_lists(inputs):
    return {name: ids.tolist() for name, ids in inputs.items()}


@pytest.mark.parametrize("recipe", PUBLISHED)
def test_learns(exported, recipe):
    assert json.loads((exported(recipe) / "run" / "metrics.json").read_text())["test_accuracy"] > 0.85


@pytest.mark.parametrize("recipe", PUBLISHED)
def test_typescript_agrees(exported, recipe):
    folder, articles = exported(recipe) / "model", odd_articles()
    suspicions = []
    for result in assert_twins_agree(folder, articles):
        if result["probabilities"]:
            assert result["probabilities"]["satire"] == 0
            suspicions.append(result["probabilities"]["unreliable"])
    assert len(suspicions) > 20
    assert max(suspicions) - min(suspicions) > 0.1


@pytest.mark.parametrize("recipe", PUBLISHED)
def test_batch_gives_what_training_tested(exported, recipe, tmp_path):
    folder, out = exported(recipe), tmp_path / "out.jsonl"
    with gzip.open(folder / "run" / "test.jsonl.gz", "rt") as lines:
        rows = [json.loads(line) for line in lines]
    table = tmp_path / "in.jsonl"
    table.write_text("\n".join(json.dumps({"title": row["title"], "text": row["text"]}) for row in rows))
    assert main(["batch", str(table), "--model", str(folder / "model"), "--out", str(out)]) == 0
    served = [json.loads(line)["probabilities"] for line in out.read_text("utf-8").splitlines()]
    gaps = [abs(p["unreliable"] - row["probabilities"][1]) for p, row in zip(served, rows, strict=True) if p]
    assert len(gaps) > 30
    assert max(gaps) < 0.01  # Export rounds the weights.


@pytest.mark.parametrize("recipe", PUBLISHED)
def test_the_server_agrees(exported, reader, recipe):
    classifier = Classifier.load(exported(recipe) / "model")
    client = create_app(classifier, reader, Settings()).test_client()
    for article in made_up_articles(4, seed=3):
        result = client.post("/v1/classify", json={"title": article.title, "text": article.text}).json
        assert result["model"].startswith(recipe)
        assert result == classifier.classify(article.text, article.title)


def test_an_extension_built_with_a_recurrent_model_agrees(exported, tmp_path):
    folder, rows = exported("lstm") / "model", made_up_articles(12, seed=4)
    articles = [
        {"title": rows[first].title, "text": "\n".join(row.text for row in rows[first::2])}
        for first in (0, 1)
    ]
    shown = subprocess.check_output(
        ["node", ROOT / "extension" / "tests" / "support" / "click-with-model.js"],
        input=json.dumps(articles),
        env=os.environ | {"MODEL": str(folder), "OUT": str(tmp_path)},
        text=True,
    ).split()
    assert shown == [Classifier.load(folder).classify(**article)["verdict"] for article in articles]
    assert shown[0] != shown[1]


def test_stems_and_hashes_agree_for_every_suffix(exported, tmp_path):
    folder = exported("lstm") / "model"
    vocabulary = json.loads((folder / "vocabulary.json").read_text())
    words = ["".join(parts) for parts in product(ROOTS, SUFFIXES, ["", *SUFFIXES])]
    vocabulary |= {"length": len(words), "buckets": 2**30}
    for file in folder.iterdir():
        (tmp_path / file.name).write_bytes(file.read_bytes())
    (tmp_path / "vocabulary.json").write_text(json.dumps(vocabulary))
    settings = read_settings(folder)
    settings["digests"]["vocabulary.json"] = digest((tmp_path / "vocabulary.json").read_bytes())
    (tmp_path / "settings.json").write_text(json.dumps(settings))
    article = {"title": " ".join(words), "text": ""}  # Unscored, so the network never sees these ids.
    expected = as_lists(load_featuriser(vocabulary).encode(**article))
    assert len(set(expected["article"])) > 10_000
    assert run_twin(tmp_path, [article])[0]["inputs"] == expected
