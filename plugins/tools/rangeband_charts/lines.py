"""One panel of overlaid series: steps over distance, lines over a number, or bars over names."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from math import nan
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from rangeband_balance import Axis, Cell, Quantity, Stretch
from rangeband_charts.page import COLOURS, DASHES, HATCHES, LETTER, MARKERS, name_ticks
from rangeband_charts.panels import height_of

MOST_BARS = 400
_MARKED = 40


def _line_style(number: int, marked: bool) -> dict[str, Any]:
    # The first is wide and pale, so that it still shows under a line that matches it.
    own = {"linestyle": (0, DASHES[number - 1]), "linewidth": 1.7} if number else {"linewidth": 3, "alpha": 0.6}
    style = {"color": COLOURS[number], **own}
    return style | ({"marker": MARKERS[number], "markersize": 4.5 if number else 6} if marked else {})


def _bar_style(number: int) -> dict[str, Any]:
    return {"facecolor": COLOURS[number], "hatch": HATCHES[number], "edgecolor": "white"}


def key_for(names: Sequence[str], axis: Axis | None) -> dict[str, Artist]:
    if len(names) == 1:
        return {}
    if axis is None or not axis.numeric:
        return {name: Patch(**_bar_style(number)) for number, name in enumerate(names)}
    marked = axis.name != "distance" and len(axis.values) <= _MARKED
    return {name: Line2D([], [], **_line_style(number, marked)) for number, name in enumerate(names)}


def draw_steps(axes: Axes, quantity: Quantity, series: Mapping[str, Sequence[Stretch]]) -> None:
    for number, stretches in enumerate(series.values()):
        runs = [list(run) for _, run in groupby(stretches, lambda stretch: quantity.of(stretch.cell))]
        places = [float(end) for run in runs for end in (run[0].start, run[-1].end)]
        _draw_line(axes, quantity, places, [run[0].cell for run in runs for _ in range(2)], _line_style(number, False))
    ends = [float(end) for stretches in series.values() for end in (stretches[0].start, stretches[-1].end)]
    axes.set_xlim(min(ends), max(*ends, min(ends) + 1e-9))


def draw_lines(axes: Axes, quantity: Quantity, series: Mapping[str, Sequence[Cell]], axis: Axis, index: int) -> None:
    for number, cells in enumerate(series.values()):
        by_place: dict[Any, Cell] = {cell.at[index]: cell for cell in cells}
        places = sorted(by_place)
        style = _line_style(number, len(axis.values) <= _MARKED)
        _draw_line(axes, quantity, list(map(float, places)), [by_place[place] for place in places], style)
    if all(type(value) is int for value in axis.values):
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))


def _draw_line(
    axes: Axes, quantity: Quantity, places: list[float], cells: Sequence[Cell], style: dict[str, Any]
) -> None:
    axes.plot(places, [height_of(quantity, cell) for cell in cells], **style)
    axes.update_datalim([(places[0], 0), (places[-1], 0)])  # A refused end is still part of the axis.
    if any(cell.intervals for cell in cells):
        low, high = zip(*(cell.intervals.get(quantity.key, (nan, nan)) for cell in cells), strict=True)
        axes.fill_between(places, low, high, color=style["color"], alpha=0.18, lw=0)


def draw_bars(
    axes: Axes, quantity: Quantity, series: Mapping[str, Sequence[Cell]], names: Sequence[str], inches: float
) -> None:
    """Every series has one cell for each of `names`."""
    width = 0.8 / len(series)
    for number, cells in enumerate(series.values()):
        places = [place - 0.4 + (number + 0.5) * width for place in range(len(cells))]
        axes.bar(places, [height_of(quantity, cell) for cell in cells], width, **_bar_style(number))
        for place, cell in zip(places, cells, strict=True):
            if quantity.key in cell.intervals:
                axes.vlines(place, *cell.intervals[quantity.key], color="black", lw=1)
            value = quantity.of(cell)
            if cell.refused and len(series) * len(names) <= _MARKED:
                axes.text(place, 0, " refused", rotation=90, ha="center", va="bottom", size=7.5)
            elif value is not None and inches * width / len(names) > 4.5 * LETTER:
                top = cell.intervals.get(quantity.key, (0, float(value)))[1]
                axes.annotate(
                    quantity.text(value), (place, top), (0, 2), textcoords="offset points", ha="center", size=7.5
                )
    name_along(axes, names, inches, False)
    axes.set_xlim(-0.6, len(names) - 0.4)


def name_along(axes: Axes, names: Sequence[str], inches: float, numbers: bool) -> None:
    """Where there is no room for them all, numbers are thinned and names are slanted."""
    fitting = max(1, int(inches / ((max(map(len, names)) + 1) * LETTER)))
    if numbers or len(names) <= fitting:
        name_ticks(axes.xaxis, names, fitting)
    else:
        name_ticks(axes.xaxis, names, int(inches * 5), rotation=40, ha="right", rotation_mode="anchor")
