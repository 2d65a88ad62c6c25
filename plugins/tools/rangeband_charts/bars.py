"""Bars over names. They stand upright while the names fit under them, and otherwise lie flat."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes

from rangeband_balance import Cell, Quantity
from rangeband_charts.look import COLOURS, HATCHES, LETTER
from rangeband_charts.page import name_along, name_ticks
from rangeband_charts.panels import height_of

_LETTERS_ACROSS = 70
_MOST_MARKED = 40


def bar_style(number: int) -> dict[str, Any]:
    return {"facecolor": COLOURS[number], "hatch": HATCHES[number], "edgecolor": "white"}


def lies_flat(names: Sequence[str]) -> bool:
    return len(names) * (max(map(len, names), default=0) + 1) > _LETTERS_ACROSS


def draw_bars(
    axes: Axes, quantity: Quantity, series: Sequence[Sequence[Cell]], names: Sequence[str], inches: float
) -> None:
    """Every series has one cell for each of `names`."""
    flat, width = lies_flat(names), 0.8 / len(series)
    numbered = flat or inches * width / len(names) > 4.5 * LETTER
    for number, cells in enumerate(series):
        places = [place - 0.4 + (number + 0.5) * width for place in range(len(cells))]
        heights = [height_of(quantity, cell) for cell in cells]
        (axes.barh if flat else axes.bar)(places, heights, width, **bar_style(number))
        for place, cell in zip(places, cells, strict=True):
            value, interval = quantity.of(cell), cell.intervals.get(quantity.key)
            if interval:
                (axes.hlines if flat else axes.vlines)(place, *interval, color="black", lw=1)
            if value is None and (flat or len(series) * len(names) <= _MOST_MARKED):
                _mark(axes, _why_blank(quantity, cell), place, 0, flat, rotation=0 if flat else 90)
            elif value is not None and numbered:
                _mark(axes, quantity.text(value), place, interval[1] if interval else max(float(value), 0), flat)
    if flat:
        name_ticks(axes.yaxis, names, len(names))
        axes.set_ylim(len(names) - 0.4, -0.6)
        axes.margins(x=0.08)
    else:
        name_along(axes, names, inches, numbers=False)
        axes.set_xlim(-0.6, len(names) - 0.4)


def _why_blank(quantity: Quantity, cell: Cell) -> str:
    if cell.refused:
        return "refused"
    return "may never" if quantity.kind == "until" and cell.until else "no value"


def _mark(axes: Axes, text: str, place: float, top: float, flat: bool, rotation: int = 0) -> None:
    style: dict[str, Any] = {"textcoords": "offset points", "size": 7.5, "rotation": rotation}
    if flat:
        axes.annotate(text, (top, place), (3, 0), va="center", **style)
    else:
        axes.annotate(text, (place, top), (0, 2), ha="center", va="bottom", **style)
