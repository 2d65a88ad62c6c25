"""Folding runs of equal rows, along every axis."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from rangeband_balance.axes import Axis, Value
from rangeband_balance.cells import Cell

_LISTED = 3
_NUMBERS = re.compile(r"\d[\d.,]*")


class Run(NamedTuple):
    """Neighbouring points that agree. `first` is the index of one, and `spans` has their values on each axis."""

    first: int
    spans: tuple[list[Value], ...]
    key: Any


def fold(cells: Sequence[Cell], key: Callable[[int], Any]) -> list[Run]:
    """One ruleset's cells as runs of equal `key(index)`. Blocks that repeat along an outer axis fold too."""

    def runs(indices: Sequence[int], depth: int) -> list[Run]:
        if depth == len(cells[0].at):
            return [Run(indices[0], (), key(indices[0]))]
        blocks: list[tuple[list[Value], list[Run]]] = []
        for value, group in groupby(indices, lambda index: cells[index].at[depth]):
            inner = runs(list(group), depth + 1)
            if blocks and [run[1:] for run in blocks[-1][1]] == [run[1:] for run in inner]:
                blocks[-1][0].append(value)
            else:
                blocks.append(([value], inner))
        return [Run(run.first, (values, *run.spans), run.key) for values, inner in blocks for run in inner]

    return runs(range(len(cells)), 0)


def refusal_key(cell: Cell) -> tuple[str, str] | None:
    """Refusals fold together when their reasons differ only in a number, such as the distance."""
    return cell.refused and (cell.refused.rule, _NUMBERS.sub("", cell.refused.reason))


def span_text(axis: Axis, values: Sequence[Any]) -> str:
    """`30 to 150 m`, or `pistol, smg`."""
    if len(values) == 1:
        return axis.text(values[0])
    numeric = all(isinstance(value, int | float) or hasattr(value, "denominator") for value in values)
    if numeric and not isinstance(values[0], bool) and list(values) in (sorted(values), sorted(values)[::-1]):
        first = axis.text(values[0]).removesuffix(axis.unit).strip()
        return f"{first} to {axis.text(values[-1])}"
    if len(values) > _LISTED and list(values) == list(axis.values):
        return "any"
    return ", ".join(map(axis.text, values))


def spans_text(axes: Sequence[Axis], spans: Sequence[Sequence[Value]]) -> str:
    """Where a run is. A weapon or a distance needs no name before it."""
    texts = ((axis.name, span_text(axis, values)) for axis, values in zip(axes, spans, strict=True))
    plain = ("weapon", "distance")
    return "; ".join(text if name in plain and text != "any" else f"{name} {text}" for name, text in texts)
