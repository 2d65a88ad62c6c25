"""Heat maps: one for each ruleset, on one scale, and for two rulesets a third of the change."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import groupby
from math import ceil, isnan
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.ticker import PercentFormatter

import rangeband as rb
from rangeband_balance import Axis, Cell, Quantity, Step, Sweep
from rangeband_charts.look import LETTER, plain, wrapped
from rangeband_charts.page import name_ticks
from rangeband_charts.panels import Panel, Roles, axis_label, group, joined, ruleset_name
from rangeband_charts.ruler import distinct_bands
from rangeband_charts.scales import extent_of, height_of
from rangeband_charts.steps import has_gaps, steps_of

MOST_SQUARES = 400  # Each way. There is no room to see more.
_NUMBERED_ROWS = 20
_NAMED_ROWS = 60
_DRAWN_AS_SHAPES = 600


class Squares(NamedTuple):
    """A column lies between each two `edges`. Those of true distances have no `columns` to name."""

    quantity: Quantity
    along: Axis
    side: Axis
    rows: Sequence[str]
    columns: Sequence[str]
    edges: Any


def heat_panels(result: Sweep, roles: Roles, quantity: Quantity, cells: Sequence[Cell], title: str) -> list[Panel]:
    assert roles.along is not None
    along, side = result.axes[roles.along], result.axes[roles.overlaid[0]]
    values = _shown_values(side, [cell.at[roles.overlaid[0]] for cell in cells])
    groups = {label: group([c for c in cells if c.ruleset == label], roles.overlaid) for label in result.rulesets}
    rows = [own[value,] for own in groups.values() for value in values]
    steps = steps_of(result, rows) if along.name == "distance" else []
    if steps and not any(map(has_gaps, steps)):
        edges, columns = _edges(quantity, steps), []
        heights = [_between(quantity, row, edges) for row in steps]
    else:
        across = _shown_values(along, [cell.at[roles.along] for cell in cells])
        edges, columns, steps = np.arange(len(across) + 1) - 0.5, list(map(along.text, across)), []
        known = [{cell.at[roles.along]: height_of(quantity, cell) for cell in row} for row in rows]
        heights = [[row.get(value, np.nan) for value in across] for row in known]
    squares = Squares(quantity, along, side, list(map(side.text, values)), columns, edges)
    maps = np.reshape(heights, (len(groups), len(values), -1))
    extent = np.append(np.nan_to_num(maps), extent_of(result, quantity))
    scale = (0, 1) if quantity.is_chance else (extent.min(), extent.max() or 1)
    tall = 0 if side.numeric else min(len(values), _NAMED_ROWS) * 1.2
    panels = []
    for number, label in enumerate(groups):
        own = steps[number * len(values) : (number + 1) * len(values)]
        bands = distinct_bands(dict(zip(squares.rows, own, strict=False)))
        draw = partial(_draw, squares, maps[number], scale, False)
        name = joined(ruleset_name(result, label), title)
        panels.append(Panel(name, draw, bands if len(bands) == 1 else {}, own, tall))
    if len(maps) == 2:
        most = np.abs(np.nan_to_num(maps[1] - maps[0])).max() or 1
        draw = partial(_draw, squares, maps[1] - maps[0], (-most, most), True)
        panels.append(Panel(joined("The change", title), draw, rows=tall))
    return panels


def _shown_values(axis: Axis, values: Sequence[Any]) -> list[Any]:
    """Numbers in order, or names as they come, thinned evenly if there are too many."""
    distinct = list(dict.fromkeys(values))
    return (sorted(distinct) if axis.numeric else distinct)[:: ceil(len(distinct) / MOST_SQUARES)]


def _edges(quantity: Quantity, rows: Sequence[Sequence[Step]]) -> Any:
    """Where any row changes, so that the squares break where the shots do."""
    runs = (list(run) for row in rows for _, run in groupby(row, lambda s: (s.cell.band, quantity.of(s.cell))))
    edges = np.unique([float(end) for run in runs for end in (run[0].start, run[-1].end)])
    return edges if 1 < len(edges) <= MOST_SQUARES else np.linspace(edges[0], max(edges[-1], 1e-9), MOST_SQUARES + 1)


def _between(quantity: Quantity, steps: Sequence[Step], edges: Any) -> list[float]:
    places = np.searchsorted([float(step.end) for step in steps], (edges[:-1] + edges[1:]) / 2)
    return [height_of(quantity, steps[place].cell) if place < len(steps) else np.nan for place in places]


def _draw(squares: Squares, heights: Any, scale: tuple[float, float], change: bool, axes: Axes, inches: float) -> None:
    """A `change` has a scale that is white at 0."""
    quantity, along, side, rows, columns, edges = squares
    # What shows through a refused square.
    axes.axhspan(-0.5, len(rows) - 0.5, facecolor="white", edgecolor="#BBBBBB", hatch="////", lw=0, zorder=0)
    style: dict[str, Any] = {"cmap": "PuOr" if change else "cividis", "rasterized": heights.size > _DRAWN_AS_SHAPES}
    mesh = axes.pcolormesh(edges, np.arange(len(rows) + 1) - 0.5, heights, norm=Normalize(*scale), **style)
    bar = axes.figure.colorbar(mesh, format=PercentFormatter(1) if quantity.is_chance else None, aspect=30, pad=0.02)
    bar.set_label(wrapped(f"Change: {quantity.title}" if change else quantity.title))
    axes.set(xlabel=plain(axis_label(along)), ylabel=plain(axis_label(side)))
    name_ticks(axes.yaxis, rows, _NUMBERED_ROWS if side.numeric else _NAMED_ROWS)
    if not side.numeric:
        axes.invert_yaxis()  # Names read downwards, as in the table.
    if columns:
        fitting = max(1, int(inches / ((max(map(len, columns)) + 1) * LETTER)))
        if along.numeric or len(columns) <= fitting:  # Without room for all, numbers are thinned and names slanted.
            name_ticks(axes.xaxis, columns, fitting)
        else:
            name_ticks(axes.xaxis, columns, int(inches * 4.5), rotation=40, ha="right", rotation_mode="anchor")
    for row, values in enumerate(heights if len(rows) <= (_NUMBERED_ROWS if side.numeric else _NAMED_ROWS) else ()):
        # Equal neighbours in distance share one number.
        for _, run in groupby(range(len(values)), None if columns else values.__getitem__):
            places = list(run)
            start, end, value = edges[places[0]], edges[places[-1] + 1], values[places[0]]
            text = "" if isnan(value) else _number(quantity, value, change)
            if text and (end - start) / (edges[-1] - edges[0]) * inches > len(text) * LETTER * 0.95:
                dark = np.dot(mesh.to_rgba(value)[:3], (0.3, 0.59, 0.11)) < 0.5
                axes.text((start + end) / 2, row, text, size=7.5, ha="center", va="center", color="w" if dark else "k")


def _number(quantity: Quantity, value: float, change: bool) -> str:
    """As the table rounds it, but shorter."""
    exact, sign = Fraction(value), "+" if change and value > 0 else ""
    if not quantity.is_chance:
        return sign + (
            quantity.text(exact) if abs(value) < 10 else rb.decimal_text(exact, 1 if abs(value) < 100 else 0)
        )
    rounded = f"{sign}{rb.decimal_text(100 * exact, 0)}%"
    return {"0%": "<1%", "100%": ">99%"}.get(rounded, rounded) if 0 < value < 1 else rounded
