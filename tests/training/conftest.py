import random

import pytest

from snifftest_cli.main import main
from snifftest_training.recipe import load_recipe
from tests.training.made_up import OWN_WORDS, STOP_WORDS, made_up_articles, write_articles


@pytest.fixture(scope="session")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    write_articles(folder / "data.csv", made_up_articles(240))
    (folder / "stop.txt").write_text("\n".join(STOP_WORDS), "utf-8")
    chance = random.Random(0)
    vectors = [
        f"{word} {side} " + " ".join(f"{chance.gauss(0, 0.3):.3f}" for _ in range(4))
        for side, words in zip((-1, 1), OWN_WORDS.values(), strict=True)
        for word in words
    ]
    (folder / "glove.txt").write_text("\n".join(vectors), "utf-8")
    return folder


@pytest.fixture(scope="session")
def train_tiny(files):
    """Runs `snifftest train` with small sizes, and gives its exit status. Later arguments win."""

    def train(recipe, out, *arguments):
        sizes = [
            "--epochs",
            "2",
            "--batch-size",
            "8",
            "--units",
            "8",
            "--max-length",
            "48",
            "--vocabulary-size",
            "200",
        ]
        learned = load_recipe(recipe).design.embedding_size
        vectors = [] if learned else ["--vectors", files / "glove.txt"]
        data = [] if "--data" in arguments else ["--data", files / "data.csv"]
        command = ["train", "--recipe", recipe, "--out", out, "--stop-words", files / "stop.txt"]
        return main([str(part) for part in (*command, *data, *sizes, *vectors, *arguments)])

    return train
