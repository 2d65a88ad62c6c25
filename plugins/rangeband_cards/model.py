"""What a card is made of. It is all plain text, which the page escapes."""

from collections.abc import Iterable, Sequence

import attrs


@attrs.frozen
class Cell:
    """A value, with a smaller `detail` beside it. It is marked if it rests on `stand_ins`."""

    text: str
    detail: str = ""
    stand_ins: tuple[str, ...] = ()


def _cells(rows: Iterable[Iterable[Cell | str]]) -> tuple[tuple[Cell, ...], ...]:
    return tuple(tuple(cell if isinstance(cell, Cell) else Cell(cell) for cell in row) for row in rows)


@attrs.frozen
class Table:
    """The first of `head` is the table's title, and the first cell of a row is its label."""

    head: Sequence[str]
    rows: tuple[tuple[Cell, ...], ...] = attrs.field(converter=_cells)
    note: str = ""


@attrs.frozen
class Boxes:
    """Boxes to tick."""

    label: Cell
    count: int


REFUSED = Cell("–")
