"""Folding runs of equal rows, along every axis."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_balance.axes import Axis, Value, is_number
from rangeband_balance.cells import Cell

_LISTED = 3
_MOST_NAMED = 20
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


def span_texts(axes: Sequence[Axis], run: Run) -> list[str]:
    """A run's values on each axis, such as `30 to 150 m` or `pistol or smg`."""
    texts = [_span_text(axis, values) for axis, values in zip(axes, run.spans, strict=True)]
    if axes and (axis := axes[-1]).by_band:
        *outer, distances = run.spans
        near, far = (axis.covers[*(values[0] for values in outer), distances[end]] for end in (0, -1))
        texts[-1] = f"{' to '.join(dict.fromkeys((near[0], far[1])))} {axis.unit}"
    return texts


def _span_text(axis: Axis, values: Sequence[Any]) -> str:
    if len(values) == 1:
        return axis.text(values[0])
    if len(values) > 2 and all(map(is_number, values)):
        steps = {after - before for before, after in pairwise(values)}
        # Listing uneven numbers keeps `1, 3 or 10` from claiming a 2.
        if len(steps) == 1 or (len(values) > _LISTED and (min(steps) > 0 or max(steps) < 0)):
            return f"{rb.decimal_text(values[0])} to {axis.text(values[-1])}"
    if len(values) > _LISTED and list(values) == list(axis.values):
        return "any"
    *others, last = map(axis.text, values)
    more = [f"{len(others) - _MOST_NAMED:,} others"] * (len(others) > _MOST_NAMED)
    return f"{', '.join([*others[:_MOST_NAMED], *more])} or {last}"


def where_text(axes: Sequence[Axis], run: Run) -> str:
    """Where a run is. A weapon or a distance needs no name before it."""
    texts = zip((axis.name for axis in axes), span_texts(axes, run), strict=True)
    return ", ".join(
        text if name in ("weapon", "distance") and text != "any" else f"{name} {text}" for name, text in texts
    )
