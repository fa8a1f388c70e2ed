"""`snifftest classify` as people would write it: import Keras and run `pooled`. Takes RUN and FILE."""

import json
import sys
from pathlib import Path

import keras
import numpy as np

import snifftest_training.layers  # noqa: F401  Registers the layers that the model names.
from snifftest.features import load_featuriser

if __name__ == "__main__":
    run, article = map(Path, sys.argv[1:])
    text = article.read_text("utf-8")
    if article.suffix == ".html":
        import trafilatura

        text = trafilatura.extract(text) or ""
    title, _, body = text.partition("\n")
    inputs = load_featuriser(json.loads((run / "vocabulary.json").read_bytes())).encode(title, body)
    model = keras.saving.load_model(run / "model.keras", compile=False)
    print(model({name: np.array([ids]) for name, ids in inputs.items()})["probabilities"])
