"""One panel of a heat map."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil, isnan
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.ticker import PercentFormatter

from rangeband_balance import Axis, Cell, Quantity, Stretch
from rangeband_charts.page import LETTER, name_ticks, wrapped
from rangeband_charts.panels import height_of

MOST_SQUARES = 400  # Each way. There is no room to see more.
_NUMBERED_ROWS = 20
_DRAWN_AS_SHAPES = 600


class Grid(NamedTuple):
    """`heights` has a row for each value up the side, and a column between each two `edges`."""

    edges: Any
    heights: Any


def shown_values(axis: Axis) -> list[Any]:
    """An axis's values in order, thinned evenly if there are too many."""
    values: list[Any] = list(dict.fromkeys(axis.values))
    return (sorted(values) if axis.numeric else values)[:: ceil(len(values) / MOST_SQUARES)]


def grid_of_cells(quantity: Quantity, rows: Sequence[Sequence[Cell]], index: int, values: Sequence[Any]) -> Grid:
    by_value = [{cell.at[index]: cell for cell in row} for row in rows]
    heights = [[height_of(quantity, row[value]) for value in values] for row in by_value]
    return Grid(np.arange(len(values) + 1) - 0.5, np.array(heights))


def distance_edges(rows: Sequence[Sequence[Stretch]]) -> Any:
    """Where any row changes, so that the squares break where the bands do."""
    runs = (list(run) for row in rows for _, run in groupby(row, lambda s: (s.cell.band, s.cell.means, s.cell.events)))
    edges = np.unique([float(end) for run in runs for end in (run[0].start, run[-1].end)])
    return edges if 1 < len(edges) <= MOST_SQUARES else np.linspace(edges[0], max(edges[-1], 1e-9), MOST_SQUARES + 1)


def grid_of_stretches(quantity: Quantity, rows: Sequence[Sequence[Stretch]], edges: Any) -> Grid:
    middles, heights = (edges[:-1] + edges[1:]) / 2, []
    for row in rows:
        places = np.searchsorted([float(stretch.end) for stretch in row], middles)
        heights.append([height_of(quantity, row[place].cell) if place < len(row) else np.nan for place in places])
    return Grid(edges, np.array(heights))


def draw_heat(
    axes: Axes,
    quantity: Quantity,
    grid: Grid,
    names: Sequence[str],
    scale: tuple[float, float],
    inches: float,
    *,
    change: bool,
    merged: bool,
) -> None:
    """`merged` squares share one number with their equal neighbours. A `change` has a scale that is white at 0."""
    edges, heights = grid
    # What shows through a refused square.
    axes.axhspan(-0.5, len(names) - 0.5, facecolor="white", edgecolor="#BBBBBB", hatch="////", lw=0, zorder=0)
    mesh = axes.pcolormesh(
        edges,
        np.arange(len(names) + 1) - 0.5,
        heights,
        cmap="PuOr" if change else "cividis",
        norm=Normalize(*scale),
        rasterized=heights.size > _DRAWN_AS_SHAPES,
    )
    name_ticks(axes.yaxis, names, _NUMBERED_ROWS)
    bar = axes.figure.colorbar(
        mesh, ax=axes, format=None if quantity.measure else PercentFormatter(1), aspect=30, pad=0.02
    )
    bar.set_label(wrapped(f"Change: {quantity.title}" if change else quantity.title))
    for row, values in enumerate(heights if len(names) <= _NUMBERED_ROWS else ()):
        for _, run in groupby(range(len(values)), values.__getitem__ if merged else None):
            columns = list(run)
            start, end, value = edges[columns[0]], edges[columns[-1] + 1], values[columns[0]]
            text = "" if isnan(value) else _number(quantity, value, change)
            if text and (end - start) / (edges[-1] - edges[0]) * inches > len(text) * LETTER * 0.95:
                dark = np.dot(mesh.to_rgba(value)[:3], (0.3, 0.59, 0.11)) < 0.5
                axes.text((start + end) / 2, row, text, size=7.5, ha="center", va="center", color="w" if dark else "k")


def _number(quantity: Quantity, value: float, change: bool) -> str:
    sign = "+" if change and value else ""
    if quantity.measure:
        return f"{value:{sign}.{2 if abs(value) < 10 else 1}f}"
    rounded = f"{value:{sign}.0%}"
    return {"0%": "<1%", "100%": ">99%"}.get(rounded, rounded) if 0 < value < 1 else rounded
