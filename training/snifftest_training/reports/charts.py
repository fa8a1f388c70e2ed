"""Plotly figures as plain dictionaries. templates/plots.js gives them their common look."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Figure = dict[str, Any]
Trace = dict[str, Any]

# Okabe and Ito's colours, which stay distinct under colour blindness.
PALETTE = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#8c6d31")
CLASS_COLOURS = {"reliable": "#0072b2", "unreliable": "#d55e00", "satire": "#8e5bb5"}
GREY = "#8a9099"
MOST_POINTS = 400
SHARE = {"tickformat": ".0%", "hoverformat": ".1%"}
UNIT = SHARE | {"range": [-0.02, 1.02], "dtick": 0.25, "zeroline": False}


def literal(text: str) -> str:
    """Plotly reads tags in its labels, links among them."""
    return escape(text, quote=False)


def axis(title: str = "", **settings: Any) -> dict[str, Any]:
    return {"title": {"text": title}, "automargin": True, **settings}


def figure(
    title: str, traces: Iterable[Trace], x: dict[str, Any], y: dict[str, Any], **layout: Any
) -> Figure:
    return {"title": title, "data": list(traces), "layout": {"xaxis": x, "yaxis": y, **layout}}


def line(name: str, x: ArrayLike, y: ArrayLike, colour: str, dash: str = "solid", **settings: Any) -> Trace:
    points = np.asarray(x), np.asarray(y, float).round(5)
    kept = np.unique(np.linspace(0, len(points[0]) - 1, min(len(points[0]), MOST_POINTS)).round().astype(int))
    return {
        "name": literal(name),
        "x": points[0][kept].tolist(),
        "y": [value if np.isfinite(value) else None for value in points[1][kept].tolist()],
        "mode": "lines+markers" if len(kept) <= 30 else "lines",
        "line": {"color": colour, "dash": dash, "width": 2},
        **settings,
    }


def guide(name: str, x: ArrayLike, y: ArrayLike) -> Trace:
    return line(name, x, y, GREY, "dot", mode="lines", hoverinfo="skip")


def bars(name: str, categories: Sequence[str], values: Iterable[float], colour: str) -> Trace:
    """Horizontal, so that long names stay readable. Its figure takes `category_axis`."""
    return {
        "type": "bar",
        "orientation": "h",
        "name": literal(name),
        "y": [literal(category) for category in categories],
        "x": list(values),
        "marker": {"color": colour},
    }


def category_axis() -> dict[str, Any]:
    return axis(type="category", autorange="reversed", dtick=1, ticksuffix=" ")


def matrix(
    title: str, counts: Sequence[Sequence[int]], rows: Sequence[str], columns: Sequence[str]
) -> Figure:
    """Shaded by the share of each row, so that a small class shows as clearly as a large one."""
    shares = [[count / (sum(row) or 1) for count in row] for row in counts]
    trace = {
        "type": "heatmap",
        "x": list(columns),
        "y": list(rows),
        "z": shares,
        "text": [[f"{count:,}<br>{count / (sum(row) or 1):.1%}" for count in row] for row in counts],
        "texttemplate": "%{text}",
        "hoverinfo": "skip",
        "colorscale": [[0, "#f3f7fb"], [1, "#075a8c"]],
        "zmin": 0,
        "zmax": 1,
        "showscale": False,
        "xgap": 3,
        "ygap": 3,
    }
    y = axis("Label", autorange="reversed", showgrid=False, ticksuffix=" ")
    return figure(title, [trace], axis("Model", showgrid=False), y)
