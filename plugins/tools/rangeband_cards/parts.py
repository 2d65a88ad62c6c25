"""What a card is made of. It is all plain text, which the page escapes."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import attrs

import rangeband as rb


class Cell(NamedTuple):
    """A value, with a smaller `detail` beside it. It is starred if it rests on `stand_ins`. Alone, it is a note."""

    text: str
    detail: str = ""
    stand_ins: tuple[str, ...] = ()


def _cells(rows: Iterable[Iterable[Cell | str]]) -> tuple[tuple[Cell, ...], ...]:
    return tuple(tuple([cell if isinstance(cell, Cell) else Cell(str(cell)) for cell in row]) for row in rows)


@attrs.frozen(cache_hash=True)
class Grid:
    """The first of `head` is the title, and the first cell of a row is its label. A short row's last cell spans."""

    head: tuple[str, ...] = attrs.field(converter=tuple[str, ...])
    rows: tuple[tuple[Cell, ...], ...] = attrs.field(converter=_cells)
    note: str = ""


class Boxes(NamedTuple):
    """Boxes to tick or, with no `count`, a space for a tally. `marks` pairs a box's number with what begins there."""

    label: Cell
    count: int | None  # type: ignore[assignment]
    marks: tuple[tuple[int, str], ...] = ()


Part = Grid | Boxes | Cell

REFUSED = Cell("–")


def stand_ins_of(parts: Iterable[Part]) -> Iterator[str]:
    for part in parts:
        if isinstance(part, Grid):
            yield from (name for row in part.rows for cell in row for name in cell.stand_ins)
        else:
            yield from (part if isinstance(part, Cell) else part.label).stand_ins


def value_cell(rules: rb.Ruleset, text: object, *keys: str) -> Cell:
    """A cell that shows the ruleset's value at `keys`, starred if that is a stand-in."""
    return Cell(str(text), stand_ins=rules.stand_ins([keys]))


@lru_cache(maxsize=4096)
def percent(chance: rb.Number) -> str:
    """A chance to the nearest whole per cent, which says 0% or 100% only when that is so."""
    text = rb.decimal_text(100 * chance, 0)
    return (text if chance in (0, 1) else {"0": "<1", "100": ">99"}.get(text, text)) + "%"
