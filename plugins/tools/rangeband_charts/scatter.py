"""One number against another, such as damage against cost, with each shot a named point."""

from collections.abc import Sequence
from math import isnan
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from rangeband_balance import Cell, Quantity, Sweep
from rangeband_charts.labels import place_labels
from rangeband_charts.look import COLOURS, MARKERS
from rangeband_charts.panels import Panel
from rangeband_charts.scales import height_of, scale_for

MOST_NAMES = 60


def scatter_key(result: Sweep) -> dict[str, Artist]:
    labels = list(result.rulesets) if len(result.rulesets) > 1 else []
    return {label: Line2D([], [], **_style(number)) for number, label in enumerate(labels)}


def scatter_panel(result: Sweep, foot: Quantity, quantity: Quantity) -> Panel:
    def draw(axes: Axes, _: float) -> None:
        for number, label in enumerate(result.rulesets):
            cells = result.cells_of(label)
            axes.plot(*([height_of(each, cell) for cell in cells] for each in (foot, quantity)), **_style(number))
        axes.margins(0.1)
        scale_for(axes, result, foot, "x")
        scale_for(axes, result, quantity)

    return Panel("", draw, rows=28)


def name_points(axes: Axes, result: Sweep, foot: Quantity, quantity: Quantity) -> None:
    """Once the page is laid out. In a crowd, the points that give the most for the least are named first."""
    named: dict[tuple[float, float], dict[str, None]] = {}
    for cell in result.cells:
        spot = (height_of(foot, cell), height_of(quantity, cell))
        if not any(map(isnan, spot)):
            named.setdefault(spot, {})[_name(result, cell)] = None
    spots = sorted(named, key=lambda spot: spot[1] / spot[0] if spot[0] else 0, reverse=True)
    placed = place_labels(axes, [(spot, _lines(list(named[spot]))) for spot in spots[:MOST_NAMES]], spots)
    if placed < len(spots):
        axes.set_title(f"{placed} of {len(spots):,} points have room for a name", loc="right", size=8)


def _style(number: int) -> dict[str, Any]:
    hollow = {"markerfacecolor": "none", "markersize": 7} if number else {"markersize": 5}
    return {"color": COLOURS[number], "marker": MARKERS[number], "linestyle": "", **hollow}


def _name(result: Sweep, cell: Cell) -> str:
    texts = (
        cell.span.text(axis.unit) if cell.span and axis.by_band else axis.text(value)
        for axis, value in zip(result.axes, cell.at, strict=True)
    )
    return ", ".join(texts)


def _lines(names: Sequence[str]) -> Sequence[str]:
    return names if len(names) <= 2 else [names[0], f"and {len(names) - 1} more"]
