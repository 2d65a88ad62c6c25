"""A sweep as a folded table, for a terminal or a notebook."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from rangeband_balance.cells import Cell, Quantity
from rangeband_balance.folding import Run, fold, refusal_key, span_texts

if TYPE_CHECKING:
    from rangeband_balance.results import Sweep


class Row(NamedTuple):
    """`place` is the axes, the rulesets and the band. A refused row has a reason for its numbers."""

    place: list[str]
    numbers: list[str]
    reason: str = ""


class Table(NamedTuple):
    """`left_out` says which rows did not fit, if any."""

    head: Row
    rows: list[Row]
    left_out: str


def worth_showing(result: "Sweep") -> tuple[list[Quantity], list[str]]:
    """The quantities that deserve a column, and in words the means that are one whole number throughout."""
    legal = [cell for cell in result.cells if not cell.refused]
    shown, constant = [], []
    for quantity in result.quantities:
        first = next((value for cell in legal if (value := quantity.of(cell)) is not None), None)
        if first is None or (quantity.measure == "hits" and all(quantity.of(cell) == cell.hit for cell in legal)):
            continue
        if quantity.measure and first.denominator == 1 and all(quantity.of(cell) in (first, None) for cell in legal):
            constant.append(f"{quantity.label} {first}")
        else:
            shown.append(quantity)
    return shown, constant


def tabulate(result: "Sweep", quantities: Sequence[Quantity], most: int | None) -> Table:
    """At most about `most` rows. Rulesets that agree share a row, and those rows are the first to go."""
    sides = [result.cells_of(label) for label in result.rulesets]
    banded = len({cell.band for cell in result.cells} - {""}) > 1

    def key(cell: Cell) -> Any:
        return refusal_key(cell) or (cell.band, *[quantity.of(cell) for quantity in quantities])

    runs = fold(sides[0], lambda index: [key(cells[index]) for cells in sides])
    left_out = []
    if most and len(runs) > most // 2 and len(sides) > 1:
        differing = [run for run in runs if not _agreed(run)]
        left_out += [f"{len(runs) - len(differing):,} rows where the rulesets agree"] * (len(differing) < len(runs))
        runs = differing
    if most and len(runs) > (kept := max(1, most // len(sides))) + 2:
        left_out.append(f"{(len(runs) - kept) * len(sides):,} further rows")
        runs = runs[:kept]
    places, cells = [], []
    for run in runs:
        spans = span_texts(result.axes, run)
        for side in sides[:1] if _agreed(run) else sides:
            cells.append(cell := side[run.first])
            whose = ("both" if len(sides) == 2 else "all") if _agreed(run) else cell.ruleset
            places.append([*spans, *[whose] * (len(sides) > 1), *[cell.band] * banded])
    columns = [_column(quantity, cells) for quantity in quantities]
    rows = [
        Row(place, [], cell.refused.reason) if cell.refused else Row(place, [column[i] for column in columns])
        for i, (place, cell) in enumerate(zip(places, cells, strict=True))
    ]
    head = [*(axis.name for axis in result.axes), *["ruleset"] * (len(sides) > 1), *["band"] * banded]
    return Table(Row(head, [quantity.label for quantity in quantities]), rows, ", and ".join(left_out))


def _agreed(run: Run) -> bool:
    return all(key == run.key[0] for key in run.key)


def _column(quantity: Quantity, cells: Sequence[Cell]) -> list[str]:
    values = [quantity.of(cell) for cell in cells]
    whole = all(value.denominator == 1 for value in values if value)

    def text(value: Fraction, cell: Cell) -> str:
        number = quantity.text(value) if whole or not quantity.measure else f"{Decimal(quantity.text(value)):.2f}"
        if not cell.intervals:
            return number
        margin = max(abs(float(value) - end) for end in cell.intervals[quantity.key])
        return f"{number} +/-{margin:.2f}" if quantity.measure else f"{number} +/-{100 * margin:.1f}"

    return ["-" if value is None else text(value, cell) for value, cell in zip(values, cells, strict=True)]
