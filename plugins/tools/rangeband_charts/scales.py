"""The scale on which a sweep's quantity is drawn."""

from typing import Literal

from matplotlib.axes import Axes

from rangeband_balance import Quantity, Sweep
from rangeband_charts.look import wrapped
from rangeband_charts.page import as_chance
from rangeband_charts.panels import height_of

_SMALL_CHANCE = 0.4


def scale_for(axes: Axes, result: Sweep, quantity: Quantity, side: Literal["x", "y"] = "y") -> None:
    """Numbers start from 0. Chances go to 100% unless all are small, and the panels of all the events agree."""
    axes.set(**{f"{side}label": wrapped(quantity.title, 32 if side == "y" else 48)})
    axes.grid(axis=side)
    if quantity.is_chance:
        chances = {quantity, *map(result.quantity, result.events)}
        heights = (height_of(each, cell) for each in chances for cell in result.cells if each.of(cell))
        most = max([axes.dataLim.y1 if side == "y" else axes.dataLim.x1, *heights])
        as_chance(axes, float(1.15 * most) if 0 < most < _SMALL_CHANCE else 1.0, side)
    else:
        low, high = axes.get_ylim() if side == "y" else axes.get_xlim()
        axes.set(**{f"{side}lim": (min(low, 0), max(high, 0))})
