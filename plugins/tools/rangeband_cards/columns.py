"""Grids whose numbers hold at the distances that they name."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import ceil
from types import MappingProxyType
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_cards.parts import REFUSED, Cell, Grid
from rangeband_cards.shots import Reading, Shots
from rangeband_cards.spans import Span, limit_cell, merged, span_text

_MOST_COLUMNS = 7

Inputs = Mapping[str, Any]


class Row(NamedTuple):
    """A row of a weapon's range table: `cell` of the shot with these `inputs`, at each distance.

    One that is `brief` is printed once if it is the same all along, and left out if it is all dashes.
    Where the rows are all `by_band`, and so are the columns, the limits are left for another grid to give.
    `shots` are those that get the `inputs`, if not the weapon's own.
    """

    label: str
    cell: Callable[[Reading], Cell]
    inputs: Inputs = MappingProxyType({})
    brief: bool = False
    by_band: bool = False
    shots: Shots | None = None

    def shown(self, own: Shots) -> Shots:
        return (self.shots or own).given(**self.inputs)


def range_grids(shots: Shots, rows: Sequence[Row]) -> Iterator[Grid]:
    """A column for each band, and another wherever a number changes inside one."""

    def column(span: Span) -> tuple[str, tuple[Cell, ...]]:
        cells = [row.cell(each) if each else REFUSED for row, each in zip(rows, span.readings, strict=True)]
        return span.first.band.name, tuple(cells)

    columns = merged([row.shown(shots) for row in rows], column)
    bands = {band for span, (band, _) in columns if span.follows}
    units = [] if all(row.by_band for row in rows) and len(bands) == len(columns) else _units(shots)
    width = ceil(len(columns) / ceil(len(columns) / _MOST_COLUMNS)) if columns else 1
    for start in range(0, len(columns), width):
        chosen = columns[start : start + width]
        lines: list[list[Cell | str]] = [
            [f"Up to ({unit})", *(limit_cell(span, unit) for span, _ in chosen)] for unit in units
        ]
        for row, cells in zip(rows, zip(*(cells for _, (_, cells) in chosen), strict=True), strict=True):
            if not row.brief:
                lines.append([row.label, *cells])
            elif any(cell != REFUSED for cell in cells):
                lines.append([row.label, *(cells[:1] if len(set(cells)) == 1 else cells)])
        yield Grid(["Band" if shots.rules.has_range else "", *(band for _, (band, _) in chosen)], lines)


def grids(
    shots: Shots,
    title: str,
    rows: Mapping[str, Inputs],
    columns: Mapping[str, Inputs],
    cell: Callable[[Reading], Cell],
    note: str = "",
) -> Iterator[Grid]:
    """`cell` for each row's inputs with each column's. If that changes with distance, there is a grid for each span."""

    def cells(span: Span) -> tuple[Cell, ...]:
        return tuple([cell(reading) if reading else REFUSED for reading in span.readings])

    found = merged([shots.given(**{**row, **column}) for row in rows.values() for column in columns.values()], cells)
    everywhere = len({content for _, content in found}) == 1
    for span, content in found[:1] if everywhere else found:
        width = len(columns)
        lines = [[label, *content[at * width : (at + 1) * width]] for at, label in enumerate(rows)]
        heading = title if everywhere else f"{title}, {span_text(span)}"
        yield Grid([heading, *columns], lines, note if everywhere or span is found[-1][0] else "")


def limits(shots: Shots, detail: Callable[[Reading], str] = lambda _: "") -> dict[str, Cell]:
    """How far the shots reach in each band, with a `detail` of the shot there."""
    cells: dict[str, list[Cell]] = {}
    for span, (band, text) in merged([shots], lambda span: (span.first.band.name, detail(span.first))):
        cells.setdefault(band, []).append(limit_cell(span)._replace(detail=text))
    return {band: _joined(each) for band, each in cells.items()}


def limits_grid(rules: rb.Ruleset, title: str, rows: Mapping[str, Mapping[str, Cell]], note: str = "") -> Grid:
    """Several shots' `limits`, with a column for each band that any of them reaches."""
    reached = dict.fromkeys(band for row in rows.values() for band in row)
    bands = [band for band in dict.fromkeys([*rules.bands, *reached]) if band in reached]
    lines = [(Cell(label), *(row.get(band, REFUSED) for band in bands)) for label, row in rows.items()]
    return Grid([f"{title} ({rules.units.default})", *bands], lines, note)


def _joined(cells: Sequence[Cell]) -> Cell:
    if len(cells) == 1:
        return cells[0]
    text = ", ".join(f"{cell.text} ({cell.detail})" if cell.detail else cell.text for cell in cells)
    return Cell(text, stand_ins=tuple(name for cell in cells for name in cell.stand_ins))


def _units(shots: Shots) -> list[str]:
    """The ruleset's first unit, and the hex or square of its map if it has one."""
    rules = shots.rules
    if not rules.has_range:
        return []
    on_the_map = [name for name, unit in rules.data["units"].items() if unit.get("round_down")]
    return list(dict.fromkeys([rules.units.default, *on_the_map[:1]]))
