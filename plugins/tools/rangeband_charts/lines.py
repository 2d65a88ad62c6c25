"""A panel of overlaid series: steps over distance, lines over a number, or bars for names."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import nan
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from rangeband_balance import Axis, Cell, Quantity, Step, Sweep
from rangeband_charts.look import COLOURS, DASHES, MARKERS, bar_style, plain
from rangeband_charts.page import name_ticks
from rangeband_charts.panels import Panel, Roles, axis_label, group, joined, name_of, ruleset_name
from rangeband_charts.ruler import distinct_bands
from rangeband_charts.scales import height_of, scale_for
from rangeband_charts.steps import lone_points, steps_of

MOST_BARS = 400
_MARKED = 40


def series_of(result: Sweep, roles: Roles, cells: Sequence[Cell]) -> dict[str, list[Cell]]:
    """The cells of each line. Their order is that of the axes, so that every panel agrees with the key."""
    series: dict[str, list[Cell]] = {}
    for label in result.rulesets:
        groups = group([cell for cell in cells if cell.ruleset == label], roles.overlaid)
        for values in product(*(dict.fromkeys(result.axes[index].values) for index in roles.overlaid)):
            name = joined(ruleset_name(result, label), name_of(result, roles.overlaid, values))
            series[f"{name} ({len(series) + 1})" if name in series else name] = groups[values]
    return series


def key_for(names: Sequence[str], axis: Axis | None) -> dict[str, Artist]:
    if len(names) == 1:
        return {}
    if axis is None or not axis.numeric:
        return {name: Patch(**bar_style(number)) for number, name in enumerate(names)}
    marked = axis.name != "distance" and len(axis.values) <= _MARKED
    return {name: Line2D([], [], **_line_style(number, marked)) for number, name in enumerate(names)}


def line_panels(result: Sweep, roles: Roles, quantity: Quantity, cells: Sequence[Cell], title: str) -> list[Panel]:
    series, index = series_of(result, roles, cells), roles.along
    if index is None or not result.axes[index].numeric:
        return [_bar_panel(result, index, quantity, list(series.values()), title)]
    axis = result.axes[index]
    steps = dict(zip(series, steps_of(result, series.values()), strict=True)) if axis.name == "distance" else {}

    def draw(axes: Axes, _: float) -> None:
        if steps:
            _draw_steps(axes, quantity, steps)
        else:
            _draw_lines(axes, quantity, series, axis, index)
        axes.set_xlabel(plain(axis_label(axis)))
        scale_for(axes, result, quantity)

    return [Panel(title, draw, distinct_bands(steps), list(steps.values()))]


def _bar_panel(result: Sweep, index: int | None, quantity: Quantity, series: list[list[Cell]], title: str) -> Panel:
    """The bars lie flat, so that every name has room. With nothing varied there is one row."""
    axis = Axis("ruleset") if index is None else result.axes[index]
    by_value = [{"" if index is None else cell.at[index]: cell for cell in own} for own in series]
    values, thickness = list(by_value[0])[:MOST_BARS], 0.8 / len(series)

    def draw(axes: Axes, _: float) -> None:
        for number, own in enumerate(by_value):
            places = [row - 0.4 + (number + 0.5) * thickness for row in range(len(values))]
            axes.barh(places, [height_of(quantity, own[value]) for value in values], thickness, **bar_style(number))
            for place, value in zip(places, values, strict=True):
                _mark_bar(axes, quantity, own[value], place)
        name_ticks(axes.yaxis, list(map(axis.text, values)), len(values))
        axes.set(ylim=(len(values) - 0.4, -0.6), ylabel=plain(axis_label(axis)), xmargin=0.08)
        scale_for(axes, result, quantity, "x")

    return Panel(title, draw, rows=len(values) * (1 + len(series)) / 2)


def _mark_bar(axes: Axes, quantity: Quantity, cell: Cell, place: float) -> None:
    if (value := quantity.of(cell)) is not None:
        text, end = quantity.text(value), max(float(value), 0)
    elif cell.refused:
        text, end = "refused", 0
    else:
        text, end = "may never" if quantity.kind == "until" and cell.until else "no value", 0
    if interval := cell.intervals.get(quantity.key):
        axes.hlines(place, *interval, color="black", lw=1)
        end = interval[1]
    axes.annotate(text, (end, place), (3, 0), va="center", textcoords="offset points", size=7.5)


def _line_style(number: int, marked: bool) -> dict[str, Any]:
    # The first is wide and pale, so that it still shows under a line that matches it.
    own = {"linestyle": (0, DASHES[number - 1]), "linewidth": 1.7} if number else {"linewidth": 3, "alpha": 0.6}
    style = {"color": COLOURS[number], **own}
    return style | ({"marker": MARKERS[number], "markersize": 4.5 if number else 6} if marked else {})


def _draw_steps(axes: Axes, quantity: Quantity, series: Mapping[str, Sequence[Step]]) -> None:
    for number, steps in enumerate(series.values()):
        corners: list[tuple[float, Cell | None]] = []
        for step in steps:
            if corners and corners[-1][0] != float(step.start):
                corners.append((corners[-1][0], None))  # Nothing is known between the two.
            if corners and (last := corners[-1][1]) and quantity.of(last) == quantity.of(step.cell):
                corners[-1] = (float(step.end), last)
            else:
                corners += [(float(step.start), step.cell), (float(step.end), step.cell)]
        _draw_line(axes, quantity, corners, _line_style(number, marked=False))
        if points := [(float(step.start), step.cell) for step in lone_points(steps)]:
            _draw_line(axes, quantity, points, _line_style(number, marked=True) | {"linestyle": "", "clip_on": False})
    ends = [float(end) for steps in series.values() for end in (steps[0].start, steps[-1].end)]
    axes.set_xlim(min(ends), max(*ends, min(ends) + 1e-9))


def _draw_lines(axes: Axes, quantity: Quantity, series: Mapping[str, Sequence[Cell]], axis: Axis, index: int) -> None:
    for number, cells in enumerate(series.values()):
        by_place: dict[Any, Cell] = {cell.at[index]: cell for cell in cells}
        points = [(float(place), by_place[place]) for place in sorted(by_place)]
        _draw_line(axes, quantity, points, _line_style(number, len(axis.values) <= _MARKED))
    if all(type(value) is int for value in axis.values):
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))


def _draw_line(
    axes: Axes, quantity: Quantity, points: Sequence[tuple[float, Cell | None]], style: dict[str, Any]
) -> None:
    places = [place for place, _ in points]
    axes.plot(places, [height_of(quantity, cell) if cell else nan for _, cell in points], **style)
    axes.update_datalim([(places[0], 0), (places[-1], 0)])  # A refused end is still part of the axis.
    intervals = [cell.intervals.get(quantity.key) if cell else None for _, cell in points]
    if any(intervals):
        low, high = zip(*(interval or (nan, nan) for interval in intervals), strict=True)
        shade = axes.fill_between if style.get("linestyle") != "" else axes.vlines
        shade(places, low, high, color=style["color"], alpha=0.18)
