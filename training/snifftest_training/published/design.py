"""Everything that can differ between the published recipes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from snifftest.features.sequence.steps import Step
from snifftest.result import Field
from snifftest_training.published.embeddings import Embeddings

Network = Callable[["Design", Mapping[str, Any], Embeddings], Any]
"""Makes the logits from the named inputs."""


@dataclass(frozen=True, kw_only=True)
class Design:
    """Fields that share a name with one of the `Options` can be overridden."""

    fields: tuple[Field, ...] = ("title", "text")
    joined: bool = False
    """Whether the fields are one sequence, or an input each."""
    text_steps: tuple[Step, ...] = ()
    word_steps: tuple[Step, ...]
    stop_words: str = "nltk"
    vocabulary_size: int
    """Counts the ids for padding and for unknown words."""
    hashed: bool = False
    max_length: int
    padded: bool = False
    """Whether every sequence is `max_length` long, or batched by length and masked."""

    network: Network
    embedding_size: int | None = None
    vectors: str | None = None
    """Where frozen embeddings come from. Required if there is no `embedding_size`."""
    units: int
    batch_norm: bool = False

    batch_size: int
    steps: int
    """The most steps that training takes, whatever the size of the data, unless `epochs` is set."""
    epochs: int | None = None
    patience: int
    """Training ends after this many steps with no gain on validation."""

    @property
    def inputs(self) -> dict[str, list[Field]]:
        return {"article": list(self.fields)} if self.joined else {field: [field] for field in self.fields}
