"""The scale on which a sweep's quantity is drawn."""

from math import nan
from typing import Literal

from matplotlib.axes import Axes

from rangeband_balance import Cell, Quantity, Sweep
from rangeband_charts.look import wrapped
from rangeband_charts.page import as_chance

_SMALL_CHANCE = 0.4
_MARGIN = 1.1


def scale_for(axes: Axes, result: Sweep, quantity: Quantity, side: Literal["x", "y"] = "y") -> None:
    """Numbers start from 0. Chances go to 100% unless all are small, and the panels of all the events agree."""
    axes.set(**{f"{side}label": wrapped(quantity.title, 32 if side == "y" else 48)})
    axes.grid(axis=side)
    if quantity.is_chance:
        chances = {quantity, *map(result.quantity, result.events)}
        drawn = axes.dataLim.y1 if side == "y" else axes.dataLim.x1
        most = max(drawn, *(extent_of(result, each)[1] for each in chances))
        as_chance(axes, float(1.15 * most) if 0 < most < _SMALL_CHANCE else 1.0, side)
    else:
        least, most = extent_of(result, quantity)
        low, high = axes.get_ylim() if side == "y" else axes.get_xlim()
        axes.set(**{f"{side}lim": (min(low, _MARGIN * least), max(high, _MARGIN * most))})


def extent_of(result: Sweep, quantity: Quantity) -> tuple[float, float]:
    """The least and the most of a quantity, and 0, so that all its panels can share one scale."""
    heights = [0, *(height_of(quantity, cell) for cell in result.cells if quantity.of(cell))]
    return min(heights), max(heights)


def height_of(quantity: Quantity, cell: Cell) -> float:
    value = quantity.of(cell)
    return nan if value is None else value.numerator / value.denominator
