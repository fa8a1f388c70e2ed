"""The state of a training, saved after each round of epochs so that an interrupted one goes on exactly."""

from collections.abc import Mapping
from pathlib import Path

import keras
import numpy as np

CURVES = ("loss", "accuracy", "val_loss", "val_accuracy")


class Progress:
    def __init__(self, model: keras.Model, optimizer: keras.Optimizer, path: Path) -> None:
        self._model = model
        self._variables = [*model.variables, *optimizer.variables]  # With the state of each dropout.
        self._path = path
        self.history: dict[str, list[float]] = {curve: [] for curve in CURVES}
        self.best_weights = model.get_weights()
        if path.exists():
            self._restore()

    @property
    def rounds(self) -> int:
        return len(self.history["val_loss"])

    @property
    def rounds_since_best(self) -> int:
        return self.rounds - 1 - int(np.argmin(self.history["val_loss"])) if self.rounds else 0

    def record(self, figures: Mapping[str, float]) -> None:
        for curve, values in self.history.items():
            values.append(figures[curve])
        if self.rounds_since_best == 0:
            self.best_weights = self._model.get_weights()
        partial = self._path.with_suffix(".partial.npz")
        arrays = [*(variable.numpy() for variable in self._variables), *self.best_weights]
        np.savez(partial, *arrays, history=list(self.history.values()))
        partial.replace(self._path)

    def _restore(self) -> None:
        with np.load(self._path) as saved:
            self.history = dict(zip(CURVES, saved["history"].tolist(), strict=True))
            arrays = [saved[f"arr_{index}"] for index in range(len(saved) - 1)]
        for variable, array in zip(self._variables, arrays, strict=False):
            variable.assign(array)
        self.best_weights = arrays[len(self._variables) :]
