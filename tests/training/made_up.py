"""Seeded, made-up articles whose classes a tiny model can tell apart."""

import csv
import random

from snifftest_training.corpus import Article

STOP_WORDS = ["the", "and", "of", "that", "with", "is", "not", "don't"]
SHARED_WORDS = [*STOP_WORDS, "city", "water", "schools", "running", "café", "мир", "2024"]
OWN_WORDS = {
    "reliable": ["council", "reported", "budget", "officials", "committee", "estimates", "hearing"],
    "unreliable": ["shocking", "secret", "exposed", "elites", "miracle", "banned", "traitors"],
}


def made_up_articles(count, seed=0):
    chance = random.Random(seed)

    def words(label, least, most):
        return " ".join(chance.choices(SHARED_WORDS + OWN_WORDS[label] * 2, k=chance.randint(least, most)))

    labels = ["reliable", "unreliable"] * (count // 2)
    return [Article(words(label, 8, 12).title(), words(label, 55, 70) + ".", label) for label in labels]


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


def write_articles(path, articles):
    return write_csv(path, [("title", "text", "label"), *((a.title, a.text, a.label) for a in articles)])
