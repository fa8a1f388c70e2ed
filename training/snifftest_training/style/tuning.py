"""The recipe's constants. Each was chosen by cross-validation grouped by outlet, on training data alone."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    max_words: int = 6000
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
    satire_weight: float = 0.5
    """The satire rows together, beside 1 for each of the other classes."""
    propaganda_collections: tuple[str, ...] = ("ppn",)
    """Calm, and from too few outlets to be heard among the rest, so they are learned with the scams."""
    propaganda_look_alikes: float = 0.05
    """The share of the reliable rows, nearest to it in subject, that count as its look-alikes."""
    scam_shares: tuple[float, float, float] = (0.25, 0.125, 0.6)
    """Of the written scams and again of the propaganda; of the look-alikes of each; of the reliable rows."""
    guessed_weight: float = 0.8
    """The unlabelled rows together, beside 1 for the labelled ones."""

    label_shrinkage: float = 1.3e-5
    grade_shrinkage: float = 5e-6
    sign_shrinkage: float = 3e-6
    title_scale: float = 0.45
    vector_scale: float = 0.35
    """How freely a word's weight follows from its pretrained vector, when there are any."""
    untitled_share: float = 0.2
    """The part of the loss that is taken without the title, so that the body can stand alone."""
    consistency: float = 0.12
    """The penalty on any change of score when furniture is pasted in. Less scores higher, by a shortcut."""

    vector_size: int = 32
    reader_width: int = 64
    reader_epochs: int = 20

    graded_weight: float = 0.7
    """In blending the two fits: the graded rows together, beside 1 for the labelled ones."""
    floor_misses: float = 0.06
    """The share of flagged articles whose worst passage is too mild to keep them from being cleared."""
    floor_slopes: tuple[float, float] = (6.0, 0.3)
    """Below and above the threshold for clearing. It must barely touch other scores, on either side."""
    in_passages: tuple[float, float, float] = (1.0, 0.3, 0.15)
    """How much of suspicion, satire and scam goes into a passage's score."""
    scam_slope: float = 1.5
    look_alike_alarms: float = 0.015
    """The share of the scams' honest look-alikes that their score may flag."""
    satire_share: float = 0.12
    """The part of what is not reliable that the probabilities expect to be satire."""
    false_alarms: float = 0.025
    wrongly_cleared: float = 0.08
    warning_precision: float = 0.6
    least_precision: float = 0.55
    """Of any one sign. A sign that cannot reach it is never shown."""
