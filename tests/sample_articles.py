from pathlib import Path

LABELS = ("reliable", "unreliable", "satire")


def sample(label):
    title, text = (Path(__file__).parent / "articles" / f"{label}.txt").read_text("utf-8").split("\n\n", 1)
    return {"title": title, "text": text}
