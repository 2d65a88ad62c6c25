"""The chart of a sweep or a comparison: its panels, laid out on a page."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from math import ceil, prod
from typing import NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import rangeband as rb
from rangeband_balance import Cell, Quantity, Stretch, Sweep
from rangeband_charts import heat, lines
from rangeband_charts.page import as_chance, new_page, plain, wrapped
from rangeband_charts.panels import MOST_PANELS, Roles, assign_roles, axis_label, group, height_of, name_of
from rangeband_charts.ruler import ROW, Bands, add_ruler, distinct_bands

_SMALL_CHANCE = 0.4


class Panel(NamedTuple):
    """`draw` is given the axes, and about how many inches wide they are."""

    title: str
    draw: Callable[[Axes, float], None]
    bands: Mapping[Bands, Sequence[str]]
    stand_ins: Sequence[str] = ()


def draw_sweep(result: Sweep, chosen: Sequence[Quantity], kind: str | None) -> Figure:
    roles = assign_roles(result, kind)
    if kind not in (None, "lines", "heat") or (kind == "heat" and not roles.heat):
        raise rb.InputError("a chart is 'lines', or 'heat' for two inputs that each have several values")
    quantities = _quantities(result, chosen)
    facets = group(result.cells, roles.apart)
    maps = len(result.rulesets) + (len(result.rulesets) == 2) if roles.heat else 1
    every = (
        panel
        for values, cells in facets.items()
        for quantity in quantities
        for panel in (_heat_panels if roles.heat else _line_panels)(
            result, roles, quantity, cells, name_of(result, roles.apart, values)
        )
    )
    panels = list(islice(every, MOST_PANELS))
    along = None if roles.along is None else result.axes[roles.along]
    key = {} if roles.heat else lines.key_for(list(_series(result, roles, next(iter(facets.values())))), along)
    shown = [result.axes[index].name for index in (roles.along, *roles.overlaid[: roles.heat]) if index is not None]
    subject = "; ".join(quantity.title for quantity in quantities) if len(quantities) < 3 else "The odds"
    title = subject + f", by {' and '.join(shown)}" * bool(shown) + " (an estimate)" * (not result.exact)
    notes = _notes(result, roles, panels, prod((len(facets), len(quantities), maps)))
    return _lay_out(panels, title, notes, key, roles.heat)


def _quantities(result: Sweep, chosen: Sequence[Quantity]) -> list[Quantity]:
    if asked := list(dict.fromkeys((*map(result.quantity, result.events), *chosen))):
        return asked
    known = all(cell.refused or cell.hit is not None for cell in result.cells)
    return [result.quantity("hit_chance" if known else "hits")]


def _notes(result: Sweep, roles: Roles, panels: Sequence[Panel], wanted: int) -> list[str]:
    alone = [index for index in range(len(result.axes)) if index not in (roles.along, *roles.overlaid, *roles.apart)]
    said = [result.caption, *[f"With {name_of(result, alone, [result.cells[0].at[i] for i in alone])}."] * bool(alone)]
    if any(cell.refused for cell in result.cells) or (roles.heat and result.axes[-1].by_band):
        said.append("Hatched shots are refused." if roles.heat else "Refused shots are left blank.")
    if wanted > len(panels):
        said.append(f"Only the first {len(panels)} of {wanted:,} panels are drawn.")
    if roles.heat and not result.exact:
        said.append("The intervals are in the table, and not drawn.")
    for axis in (result.axes[index] for index in (roles.along, *roles.overlaid) if index is not None):
        most = heat.MOST_SQUARES if roles.heat else lines.MOST_BARS
        if (roles.heat or not axis.numeric) and len(set(axis.values)) > most:
            said.append(f"At most {most} values of {axis.name} are drawn.")
    layouts = sorted((bands for panel in panels for bands in panel.bands), key=len, reverse=True)
    if names := list(dict.fromkeys(name for bands in layouts for _, _, name in bands if not name.isdecimal())):
        said.append(f"Bands: {', '.join(names)}.")
    return [" ".join(said), result.small_print(name for panel in panels for name in panel.stand_ins)]


def _lay_out(
    panels: Sequence[Panel], title: str, notes: Sequence[str], key: Mapping[str, Artist], maps: bool
) -> Figure:
    columns = 1 if maps and len(panels) <= 3 else len(panels) if len(panels) <= 3 else min(4, ceil(len(panels) ** 0.5))
    width, height = (8.0, 4.0 if len(panels) == 1 else 3.0) if columns == 1 else (4.8 if columns == 2 else 4.0, 2.9)
    rows, rulers = ceil(len(panels) / columns), max(len(panel.bands) for panel in panels)
    figure = new_page((width * columns, (height + rulers * ROW) * rows), title, notes, key)
    inner = (width - (1.3 if rulers < 2 else 2.0) - 0.8 * maps, height - 0.7)
    for number, panel in enumerate(panels, 1):
        axes = figure.add_subplot(rows, columns, number)
        panel.draw(axes, inner[0])
        add_ruler(axes, panel.bands, inner).set_title(plain(panel.title, int(width * 11)), pad=4)
    return figure


def _series(result: Sweep, roles: Roles, cells: Sequence[Cell]) -> dict[str, list[Cell]]:
    series: dict[str, list[Cell]] = {}
    for label in result.rulesets:
        for values, own in group([cell for cell in cells if cell.ruleset == label], roles.overlaid).items():
            parts = [label * (len(result.rulesets) > 1), name_of(result, roles.overlaid, values)]
            name = ", ".join(filter(None, parts))
            series[name + f" ({len(series) + 1})" * (name in series)] = own
    return series


def _line_panels(result: Sweep, roles: Roles, quantity: Quantity, cells: Sequence[Cell], title: str) -> Iterator[Panel]:
    series, index = _series(result, roles, cells), roles.along
    axis = None if index is None else result.axes[index]
    steps = {name: result.stretches(own) for name, own in series.items()} if axis and axis.name == "distance" else {}

    def draw(axes: Axes, inches: float) -> None:
        if axis is None or index is None:
            lines.draw_bars(axes, quantity, {name: own[:1] for name, own in series.items()}, [""], inches)
        elif steps:
            lines.draw_steps(axes, quantity, steps)
        elif axis.numeric:
            lines.draw_lines(axes, quantity, series, axis, index)
        else:
            values = list(dict.fromkeys(axis.values))[: lines.MOST_BARS]
            bars = {
                name: [same[0] for same in group(own, [index]).values()][: len(values)] for name, own in series.items()
            }
            lines.draw_bars(axes, quantity, bars, list(map(axis.text, values)), inches)
        axes.set(xlabel=plain(axis_label(axis)) if axis else "ruleset", ylabel=wrapped(quantity.title))
        axes.grid(axis="y")
        if quantity.measure:
            low, high = axes.get_ylim()
            axes.set_ylim(min(low, 0), max(high, 0))
        else:
            as_chance(axes, _chance_scale(result, quantity, axes))

    yield Panel(title, draw, distinct_bands(steps), _stand_ins(steps.values()))


def _chance_scale(result: Sweep, quantity: Quantity, axes: Axes) -> float:
    """100%, unless every chance is small. The panels of all the events share it."""
    chances = {quantity, *map(result.quantity, result.events)}
    most = max([axes.dataLim.y1, *(height_of(q, cell) for q in chances for cell in result.cells if q.of(cell))])
    return float(1.15 * most) if 0 < most < _SMALL_CHANCE else 1.0


def _stand_ins(rows: Iterable[Sequence[Stretch]]) -> list[str]:
    """Steps may cross bands, and so rest on stand-ins, that no cell of the sweep touched."""
    return [name for names in dict.fromkeys(each.cell.stand_ins for row in rows for each in row) for name in names]


def _heat_panels(result: Sweep, roles: Roles, quantity: Quantity, cells: Sequence[Cell], title: str) -> Iterator[Panel]:
    """A map for each ruleset, on one scale, and for two rulesets a third of the change."""
    assert roles.along is not None
    along, side = result.axes[roles.along], result.axes[roles.overlaid[0]]
    values = heat.shown_values(side)
    names = list(map(side.text, values))
    by_ruleset = {label: group([c for c in cells if c.ruleset == label], roles.overlaid) for label in result.rulesets}
    rows = {label: [own[value,] for value in values] for label, own in by_ruleset.items()}
    bands: dict[str, Mapping[Bands, Sequence[str]]] = {}
    stand_ins: list[str] = []
    if measured := along.name == "distance":
        steps = {label: list(map(result.stretches, own)) for label, own in rows.items()}
        every = [row for own in steps.values() for row in own]
        edges, stand_ins = heat.distance_edges(every), _stand_ins(every)
        grids = {label: heat.grid_of_stretches(quantity, own, edges) for label, own in steps.items()}
        found = {label: distinct_bands(dict(zip(names, own, strict=True))) for label, own in steps.items()}
        bands = {label: own for label, own in found.items() if len(own) == 1}
    else:
        across = heat.shown_values(along)
        grids = {label: heat.grid_of_cells(quantity, own, roles.along, across) for label, own in rows.items()}

    def draw(grid: heat.Grid, scale: tuple[float, float], change: bool, axes: Axes, inches: float) -> None:
        heat.draw_heat(axes, quantity, grid, names, scale, inches, change=change, merged=measured)
        axes.set(xlabel=plain(axis_label(along)), ylabel=plain(axis_label(side)))
        if not measured:
            lines.name_along(axes, list(map(along.text, across)), inches, along.numeric)

    known = np.nan_to_num([grid.heights for grid in grids.values()])
    scale = (min(0, known.min()), known.max() or 1) if quantity.measure else (0, 1)
    for label, grid in grids.items():
        name = ", ".join(filter(None, [label * (len(grids) > 1), title]))
        yield Panel(name, partial(draw, grid, scale, False), bands.get(label, {}), stand_ins)
    if len(grids) == 2:
        before, after = grids.values()
        change = heat.Grid(before.edges, after.heights - before.heights)
        most = np.abs(np.nan_to_num(change.heights)).max() or 1
        yield Panel(", ".join(filter(None, ["The change", title])), partial(draw, change, (-most, most), True), {})
