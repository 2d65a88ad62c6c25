"""What a card is made of. It is all plain text, which the page escapes."""

from collections.abc import Iterable, Sequence

import attrs

import rangeband as rb

_LETTERS_ACROSS_A_CARD = 40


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

    @property
    def broad(self) -> bool:
        """Whether it needs the whole width of the page."""
        return sum(max(len(text), 4) for text in self.head[1:]) > _LETTERS_ACROSS_A_CARD


@attrs.frozen
class Boxes:
    """Boxes to tick or, with no `count`, a space for a tally."""

    label: Cell
    count: int | None


REFUSED = Cell("–")


def percent(chance: rb.Number) -> str:
    """A chance to the nearest whole per cent, which says 0% or 100% only when that is so."""
    text = rb.decimal_text(100 * chance, 0)
    return (text if chance in (0, 1) else {"0": "<1", "100": ">99"}.get(text, text)) + "%"
