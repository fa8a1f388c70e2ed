"""What `train` asks of a recipe, and the recipes by name. Importing this does not load TensorFlow."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import keras
    import numpy as np
    from numpy.typing import NDArray

    from snifftest.result import Field
    from snifftest.verdict import Thresholds
    from snifftest_training.corpus import Article

PUBLISHED = ("towers", "pooled", "bigru", "lstm", "bilstm", "glove-lstm", "glove-gru")
DEFAULT_RECIPE = "style"
RECIPES = {
    DEFAULT_RECIPE: "snifftest_training.style.recipe:RECIPE",
    **{name: f"snifftest_training.published.recipes:{name.upper().replace('-', '_')}" for name in PUBLISHED},
}


@dataclass(frozen=True)
class Options:
    """The user's choices. None leaves the choice to the recipe."""

    seed: int = 0
    fields: "tuple[Field, ...] | None" = None
    epochs: int | None = None
    batch_size: int | None = None
    vocabulary_size: int | None = None
    max_length: int | None = None
    embedding_size: int | None = None
    units: int | None = None
    batch_norm: bool | None = None
    stop_words: str | None = None
    vectors: str | None = None
    unlabelled: str | None = None
    signs: tuple[str, ...] | None = None
    start: str | None = None
    """The model folder that `--from` names."""

    def overrides(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None and name != "seed"}


@dataclass(frozen=True)
class Fitted:
    model: "keras.Model"
    vocabulary: dict[str, Any]
    fields: "Sequence[Field]"
    thresholds: "Thresholds"
    history: dict[str, list[float]]
    """The epoch of each point, and its loss, val_loss, accuracy and val_accuracy."""
    words: Sequence[str]
    vectors: "NDArray[np.float32]"
    """One row for each of `words`."""
    out_of_fold: dict[str, float | None] | None = None
    """Figures from cross-validation, if the recipe does any."""
    files: dict[str, bytes] = field(default_factory=dict)
    """More files for the model folder, by name. Browsers do not get them."""


class Recipe(ABC):
    test_share: float = 0.2
    """The part of the data that is held out when there is no separate test file."""

    overridable: tuple[str, ...] = ()
    """The `Options` that the recipe obeys besides the seed. `train` refuses the others."""

    def distinct_fields(self, options: Options) -> "Sequence[Field]":
        """A row that repeats an earlier row in any of these fields is dropped before the split."""
        return ("title",) if options.fields == ("title",) else ("text",)

    @abstractmethod
    def fit(
        self, articles: "Sequence[Article]", options: Options, work: Path, withheld: "Sequence[Article]"
    ) -> Fitted:
        """Fits and validates on `articles`, which hold no test rows. Every generator is already seeded.

        `work` is for checkpoints. It outlives an interruption, but not a change of data or options.
        `withheld` are the test rows, given only so that they can be kept out of any other data that it reads.
        """


def load_recipe(name: str) -> Recipe:
    recipe: Recipe = resolve_name(RECIPES[name])
    return recipe
