"""Folding runs of equal rows along every axis, and saying where a run is."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_balance.axes import Axis, is_number
from rangeband_balance.cells import Cell
from rangeband_balance.spans import Span

_LISTED = 3
_MOST_NAMED = 20
_NUMBERS = re.compile(r"\d[\d.,]*")


class Run(NamedTuple):
    """Neighbouring cells that agree. `first` is the index of one. `places` has their values, or spans, on each axis."""

    first: int
    places: tuple[list[Any], ...]
    key: Any


def fold(cells: Sequence[Cell], key: Callable[[int], Any]) -> list[Run]:
    """One ruleset's cells as runs of equal `key(index)`. Blocks that repeat along an outer axis fold too."""
    places = [(*cell.at[:-1], cell.span) if cell.span else cell.at for cell in cells]

    def runs(indices: Sequence[int], depth: int) -> list[Run]:
        if depth == len(places[0]):
            return [Run(indices[0], (), key(indices[0]))]
        blocks: list[tuple[list[Any], list[Run]]] = []
        for place, group in groupby(indices, lambda index: places[index][depth]):
            inner = runs(list(group), depth + 1)
            if blocks and _alike(blocks[-1][1], inner) and _may_join(blocks[-1][0][-1], place):
                blocks[-1][0].append(place)
            else:
                blocks.append(([place], inner))
        return [Run(run.first, (values, *run.places), run.key) for values, inner in blocks for run in inner]

    return runs(range(len(cells)), 0)


def _alike(these: Sequence[Run], those: Sequence[Run]) -> bool:
    return [run[1:] for run in these] == [run[1:] for run in those]


def _may_join(last: object, place: object) -> bool:
    """A point where the rules cannot be followed must not pass for part of a stretch."""
    return not (isinstance(last, Span) and isinstance(place, Span)) or last.followed == place.followed


def refusal_key(cell: Cell) -> tuple[str, str] | None:
    """Refusals fold together when their reasons differ only in a number, such as the distance."""
    return cell.refused and (cell.refused.rule, _NUMBERS.sub("", cell.refused.reason))


def place_texts(axes: Sequence[Axis], run: Run) -> list[str]:
    """A run's values on each axis, such as `30 to 150 m` or `pistol or smg`."""
    return [
        _spans_text(axis, places) if axis.by_band else _values_text(axis, places)
        for axis, places in zip(axes, run.places, strict=True)
    ]


def where_text(axes: Sequence[Axis], run: Run) -> str:
    """Where a run is. A weapon or a distance needs no name before it."""
    texts = zip((axis.name for axis in axes), place_texts(axes, run), strict=True)
    return ", ".join(
        text if name in ("weapon", "distance") and text != "any" else f"{name} {text}" for name, text in texts
    )


def _spans_text(axis: Axis, spans: Sequence[Span]) -> str:
    if spans[0].followed:
        return Span.between(spans[0].near, spans[-1].far).text(axis.unit)
    return f"at {_either([rb.decimal_text(span.at) for span in spans])} {axis.unit}"


def _values_text(axis: Axis, values: Sequence[Any]) -> str:
    # The words must claim no value that was not tried: a rule may turn between two of them.
    if len(values) > 2 and all(map(is_number, values)):
        step, *others = {abs(after - before) for before, after in pairwise(values)}
        if not others:
            ends = f"{rb.decimal_text(values[0])} to {axis.text(values[-1])}"
            return ends if step == 1 and not axis.unit else f"{ends} by {rb.decimal_text(step)}"
    if len(values) > _LISTED and list(values) == list(axis.values) and not axis.numeric:
        return "any"
    return _either(list(map(axis.text, values)))


def _either(texts: Sequence[str]) -> str:
    *others, last = texts
    if len(others) > _MOST_NAMED:
        others[_MOST_NAMED:] = [f"{len(others) - _MOST_NAMED:,} others"]
    divider = "; " if any("," in text for text in texts) else ", "
    return f"{divider.join(others)} or {last}" if others else last
