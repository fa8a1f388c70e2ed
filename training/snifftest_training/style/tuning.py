"""The recipe's constants. Each was chosen by cross-validation grouped by outlet, on training data alone."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    max_words: int = 1500
    max_features: int = 140_000
    iterations: int = 60

    source_damping: float = 0.4
    """A source with n rows, beyond the first few, counts as n ** (1 - damping)."""
    rated_story_weight: float = 2.0
    """A story that was rated itself has a surer label than one that inherits its outlet's."""
    unknown_outlet_weight: float = 0.15
    patchy_collections: tuple[str, ...] = ("nela",)
    """Their texts have sentences missing, and are nearly all of one class."""
    patchy_weight: float = 0.35
    satire_weight: float = 0.25
    """The satire rows together, beside 1 for each of the other classes."""

    shrinkage: float = 3e-5
    title_scale: float = 0.45
    rarity_power: float = 0.5
    contrast_power: float = 0.5
    vector_scale: float = 0.5
    """How freely a word's weight follows from its pretrained vector, when there are any."""

    untitled_share: float = 0.2
    """The part of the loss that is taken without the title, so that the body can stand alone."""
    consistency: float = 0.12
    """The penalty on any change of score when furniture is pasted in. Less scores higher, by a shortcut."""
    guessed_weight: float = 0.8
    """The unlabelled rows together, beside 1 for the labelled ones."""

    satire_share: float = 0.12
    """The part of what is not reliable that the probabilities expect to be satire."""
    false_alarms: float = 0.025
    wrongly_cleared: float = 0.08
