"""Made-up content for reports."""

MARKUP = '<a href="#x"><i>x</i></a></script>'
WORDS = ["said", "unsaid", "video", MARKUP, "council"]
HISTORY = {
    "epoch": [1, 2],
    "loss": [0.7, 0.4],
    "val_loss": [0.6, 0.5],
    "accuracy": [0.6, 0.9],
    "val_accuracy": [0.7, 0.8],
}
LAYERS = [
    {"name": "title", "type": "InputLayer", "shape": [None, None], "parameters": 0, "inputs": []},
    {"name": "text", "type": "InputLayer", "shape": [None, None], "parameters": 0, "inputs": []},
    {
        "name": "words",
        "type": "Embedding",
        "shape": [None, None, 5],
        "parameters": 25,
        "inputs": ["title", "text"],
    },
    {"name": "out", "type": "Dense", "shape": [None, 3], "parameters": 18, "inputs": ["words"]},
]


def two_class(label, *suspicions):
    return [(label, [1 - suspicion, suspicion, 0]) for suspicion in suspicions]


# Four of six reliable rows are right and one is flagged; three of four others are right and flagged.
TEST_ROWS = [
    *two_class("reliable", 0.1, 0.1, 0.1, 0.1, 0.6, 0.8),
    *two_class("unreliable", 0.2, 0.9, 0.9),
    *two_class("satire", 0.9),
]


def plotted(page, caption):
    """The traces that the browser drew under each caption of this name."""
    plots = page.locator(f"figure:has(figcaption:text-is('{caption}')) .plot")
    return plots.evaluate_all("plots => plots.map((plot) => plot.data)")
