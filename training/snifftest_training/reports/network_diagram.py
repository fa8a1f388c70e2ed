"""Places the layers of a network in rows, from the inputs down to the output."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from statistics import fmean
from typing import Any

BOX_WIDTH, BOX_HEIGHT = 210, 54
COLUMN, ROW = 230, 84


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    layer: Mapping[str, Any]

    @property
    def shape(self) -> str:
        """Without the batch axis."""
        return " × ".join("n" if size is None else f"{size:,}" for size in self.layer["shape"][1:]) or "1"


@dataclass(frozen=True)
class Diagram:
    left: float
    width: float
    height: float
    boxes: list[Box]
    arrows: list[tuple[Box, Box]]
    box_width: int = BOX_WIDTH
    box_height: int = BOX_HEIGHT


def lay_out(layers: Sequence[Mapping[str, Any]]) -> Diagram:
    """`layers` is in Keras's order, in which a layer comes after those that feed it."""
    depths: dict[str, int] = {}
    for layer in layers:
        depths[layer["name"]] = 1 + max((depths.get(name, 0) for name in layer["inputs"]), default=-1)
    # Each layer sinks to just above its first user, so that few arrows have rows to cross.
    for layer in reversed(layers):
        if users := [depths[user["name"]] for user in layers if layer["name"] in user["inputs"]]:
            depths[layer["name"]] = max(depths[layer["name"]], min(users) - 1)
    rows = defaultdict(list)
    for layer in layers:
        rows[depths[layer["name"]]].append(layer)

    boxes: dict[str, Box] = {}

    def under_inputs(layer: Mapping[str, Any]) -> float:
        above = [boxes[name].x for name in layer["inputs"] if name in boxes]
        return fmean(above) if above else max((box.x + COLUMN for box in boxes.values()), default=0)

    for depth in sorted(rows):
        row = sorted(rows[depth], key=under_inputs)
        wanted = [under_inputs(layer) for layer in row]
        places = list(accumulate(wanted, lambda left, x: max(left + COLUMN, x)))
        shift = fmean(wanted) - fmean(places)  # Crowding pushes both ways.
        boxes |= {
            layer["name"]: Box(x + shift, depth * ROW, layer) for layer, x in zip(row, places, strict=True)
        }
    arrows = [(boxes[name], box) for box in boxes.values() for name in dict.fromkeys(box.layer["inputs"])]
    left, right = (end(box.x for box in boxes.values()) for end in (min, max))
    return Diagram(left, right - left + BOX_WIDTH, max(rows) * ROW + BOX_HEIGHT, list(boxes.values()), arrows)
