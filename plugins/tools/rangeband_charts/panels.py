"""Which axis of a sweep goes along a chart, which are overlaid, and which make panels."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rangeband_balance import Axis, Cell, Quantity, Sweep
from rangeband_charts.page import COLOURS

MOST_PANELS = 24
_LINES_OF_A_NUMBER = 2


class Roles(NamedTuple):
    """Indices into the sweep's axes. In a heat map, the one `overlaid` axis goes up the side."""

    along: int | None
    overlaid: list[int]
    apart: list[int]
    heat: bool


def assign_roles(result: Sweep, kind: str | None) -> Roles:
    axes = result.axes
    sizes = [len(set(axis.values)) for axis in axes]
    varied = [index for index, axis in enumerate(axes) if sizes[index] > 1 or axis.by_band]
    if not varied:
        return Roles(None, [], [], False)
    along = max(varied, key=lambda i: (axes[i].name == "distance", axes[i].numeric, sizes[i], i))
    others = sorted((index for index in varied if index != along), key=lambda i: (axes[i].numeric, sizes[i]))
    if others and kind != "lines":
        side = others[-1]
        crowded = sizes[side] > (_LINES_OF_A_NUMBER if axes[side].numeric else len(COLOURS))
        if kind == "heat" or (crowded and not axes[along].by_band):
            return Roles(along, [side], sorted(others[:-1]), True)
    overlaid, lines = [], len(result.rulesets)
    for index in reversed(others):
        if lines * sizes[index] <= len(COLOURS):
            overlaid.append(index)
            lines *= sizes[index]
    return Roles(along, sorted(overlaid), sorted(set(others) - set(overlaid)), False)


def group(cells: Sequence[Cell], indices: Sequence[int]) -> dict[tuple[Any, ...], list[Cell]]:
    groups: dict[tuple[Any, ...], list[Cell]] = {}
    for cell in cells:
        groups.setdefault(tuple([cell.at[index] for index in indices]), []).append(cell)
    return groups


def name_of(result: Sweep, indices: Sequence[int], values: Sequence[Any]) -> str:
    pairs = ((result.axes[index], value) for index, value in zip(indices, values, strict=True))
    return ", ".join(axis.text(v) if axis.name == "weapon" else f"{axis.name} {axis.text(v)}" for axis, v in pairs)


def axis_label(axis: Axis) -> str:
    return f"{axis.name} ({axis.unit})" if axis.unit else axis.name


def height_of(quantity: Quantity, cell: Cell) -> float:
    value = quantity.of(cell)
    return float("nan") if value is None else value.numerator / value.denominator
