"""Which axis of a sweep goes along a chart, which are overlaid, and which make panels."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes

import rangeband as rb
from rangeband_balance import Axis, Cell, Plan, Step, Sweep
from rangeband_charts.look import COLOURS

MOST_PANELS = 24
_LINES_OF_A_NUMBER = 2

Bands = tuple[tuple[float, float, str], ...]


class Panel(NamedTuple):
    """`draw` is given the axes, and about how many inches wide they are. `rows` of names need height."""

    title: str
    draw: Callable[[Axes, float], None]
    bands: Mapping[Bands, Sequence[str]] = {}
    steps: Sequence[Sequence[Step]] = ()
    rows: float = 0


class Roles(NamedTuple):
    """Indices into the sweep's axes. In a heat map, the one `overlaid` axis goes up the side."""

    along: int | None
    overlaid: list[int]
    apart: list[int]
    heat: bool = False


def check_kind(plan: Plan, kind: str | None) -> None:
    if kind not in (None, "lines", "heat", "scatter"):
        raise rb.InputError(rb.unknown("kind of chart", kind, ("lines", "heat", "scatter")))
    if kind == "heat" and len(_varied(plan.axes)) < 2:
        raise rb.InputError("a heat map needs two inputs that each have several values")
    if kind == "scatter" and not plan.question.show:
        raise rb.InputError("a scatter chart has the first formula along its foot: give one, as in --show weapon.cost")


def assign_roles(result: Sweep, kind: str | None) -> Roles:
    axes, varied = result.axes, _varied(result.axes)
    sizes = [len(set(axis.values)) for axis in axes]
    if not varied or kind == "scatter":
        return Roles(None, [], [])
    units = {axes[index].name: index for index in varied if axes[index].kind == "unit"}
    if len(units) == 2 and kind != "lines" and not axes[-1].by_band:
        return Roles(units["target"], [units["shooter"]], sorted({*varied} - {*units.values()}), heat=True)
    along = max(varied, key=lambda i: (axes[i].name == "distance", axes[i].numeric, sizes[i], i))
    others = sorted((index for index in varied if index != along), key=lambda i: (axes[i].numeric, sizes[i]))
    if others and kind != "lines":
        side = others[-1]
        crowded = sizes[side] > (_LINES_OF_A_NUMBER if axes[side].numeric else len(COLOURS))
        if axes[along].by_band:  # Each weapon has bands of its own, which a panel can name.
            crowded = axes[side].numeric and sizes[side] > len(COLOURS)
        if kind == "heat" or crowded:
            return Roles(along, [side], sorted(others[:-1]), heat=True)
    overlaid, lines = [], len(result.rulesets)
    for index in reversed(others):
        if lines * sizes[index] <= len(COLOURS):
            overlaid.append(index)
            lines *= sizes[index]
    return Roles(along, sorted(overlaid), sorted(set(others) - set(overlaid)))


def _varied(axes: Sequence[Axis]) -> list[int]:
    return [index for index, axis in enumerate(axes) if axis.by_band or len(set(axis.values)) > 1]


def group(cells: Sequence[Cell], indices: Sequence[int]) -> dict[tuple[Any, ...], list[Cell]]:
    groups: dict[tuple[Any, ...], list[Cell]] = {}
    for cell in cells:
        groups.setdefault(tuple([cell.at[index] for index in indices]), []).append(cell)
    return groups


def name_of(result: Sweep, indices: Sequence[int], values: Sequence[Any]) -> str:
    pairs = ((result.axes[index], value) for index, value in zip(indices, values, strict=True))
    return ", ".join(axis.text(v) if axis.name == "weapon" else f"{axis.name} {axis.text(v)}" for axis, v in pairs)


def joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def ruleset_name(result: Sweep, label: str) -> str:
    """A ruleset needs its name only beside another."""
    return label if len(result.rulesets) > 1 else ""


def axis_label(axis: Axis) -> str:
    return f"{axis.name} ({axis.unit})" if axis.unit else axis.name
