"""A sweep as a folded table."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from string import ascii_uppercase
from typing import Any

import rangeband as rb
from rangeband_balance.cells import Cell, Quantity, places_for
from rangeband_balance.folding import Run, fold, place_texts, refusal_key
from rangeband_balance.results import Results
from rangeband_balance.sorting import sort_key

_WIDTH = 80  # In a wider table, the rulesets go by letters.


def table_of(
    result: Results, quantities: Sequence[Quantity], most: int | None, chosen: bool
) -> tuple[list[rb.blocks.Block], list[str]]:
    """A table of about `most` rows, and what it left out. Rulesets that agree share a row, and those go first."""
    sides, runs = len(result.rulesets), _runs(result, quantities)
    left_out = []
    if most and len(runs) > most // 2 and sides > 1 and (agreed := sum(map(_agreed, runs))):
        left_out.append(f"{agreed:,} rows where the rulesets agree")
        runs = [run for run in runs if not _agreed(run)]
    if most and len(runs) > (kept := max(1, most // sides)) + 2:
        left_out.append(f"{(len(runs) - kept) * sides:,} further rows")
        runs = runs[:kept]
    if not runs:
        return [], left_out
    if left_out and not chosen:
        # A measure that only the rows left out have, such as a flamer's fires, needs no column.
        cells = [side[run.first] for side in result.as_varied.values() for run in runs]
        quantities = [each for each in quantities if each.kind != "mean" or any(map(each.of, cells))]
    table = _table(result, runs, quantities, {label: label for label in result.rulesets})
    if all(map(_agreed, runs)) or sum(max(map(len, column)) + 2 for column in _full_columns(table)) <= _WIDTH:
        return [table], left_out
    letters = dict(zip(result.rulesets, ascii_uppercase, strict=False))
    key = ", ".join(f"{letter} is {label}" for label, letter in letters.items())
    return [_table(result, runs, quantities, letters)._replace(title=f"{key}.")], left_out


def _full_columns(table: rb.blocks.Table) -> Iterator[tuple[str, ...]]:
    """The columns of the rows that no refusal spans. A heading can wrap, so only its longest word counts."""
    head = [max(heading.split() or [""], key=len) for heading in table.head]
    return zip(head, *(row for row in table.rows if len(row) == len(head)), strict=True)


def _runs(result: Results, quantities: Sequence[Quantity]) -> list[Run]:
    sides = list(result.as_varied.values())
    # Rows that differ in the column that they are sorted by must not fold.
    place = sort_key(result.plan, result.sorted_by)[0] if result.sorted_by else lambda _: None

    def key(cell: Cell) -> Any:
        if cell.refused:
            return refusal_key(cell), place(cell)
        spreads = [cell.spreads.get(each.name) for each in quantities if each.kind == "mean" and cell.spreads]
        return cell.band, cell.weapon, place(cell), cell.until, spreads, [each.of(cell) for each in quantities]

    runs = fold(sides[0], lambda index: [key(cells[index]) for cells in sides])
    if result.order is not None:
        ranks = {index: rank for rank, index in enumerate(result.order)}
        runs.sort(key=lambda run: ranks[run.first])
    return runs


def _agreed(run: Run) -> bool:
    return all(key == run.key[0] for key in run.key)


def _table(
    result: Results, runs: Sequence[Run], quantities: Sequence[Quantity], labels: dict[str, str]
) -> rb.blocks.Table:
    sides = list(result.as_varied.values())
    places, cells = [], []
    for run in runs:
        texts = place_texts(result.axes, run)
        for side in sides[:1] if _agreed(run) else sides:
            cells.append(cell := side[run.first])
            whose = ("both" if len(sides) == 2 else "all") if _agreed(run) else labels[cell.ruleset]
            places.append([*texts, whose] if len(sides) > 1 else texts)
    words = _word_columns(result)
    numbers = [_column(quantity, cells) for quantity in quantities]
    rows = []
    for number, cell in enumerate(cells):
        above = places[number - 1] if number and result.order is None else []
        row = _without_repeats(places[number], above[: len(result.axes)])
        if cell.refused:
            rows.append([*row, f"Refused: {cell.refused.reason}"])
        else:
            rows.append([*row, *(word(cell) for word in words.values()), *(column[number] for column in numbers)])
    head = [axis.name for axis in result.axes] + (["ruleset"] if len(sides) > 1 else []) + list(words)
    titles = [quantity.label for quantity in quantities]
    # A refusal needs two columns to span.
    spare = [""] if len(words) + len(titles) < 2 and any(cell.refused for cell in cells) else []
    rows = [row if cell.refused else row + spare for row, cell in zip(rows, cells, strict=True)]
    return rb.blocks.Table(head + titles + spare, rows, "<" * len(head) + ">" * len(titles + spare))


def _word_columns(result: Results) -> dict[str, Callable[[Cell], str]]:
    """The weapon that a roster's shooter used, and the band, where they are not the same throughout."""
    columns: dict[str, Callable[[Cell], str]] = {"weapon": lambda cell: cell.weapon, "band": lambda cell: cell.band}
    varied = [axis.name for axis in result.axes]
    return {
        name: word
        for name, word in columns.items()
        if name not in varied and len({*map(word, result.cells)} - {""}) > 1
    }


def _without_repeats(row: Sequence[str], above: Sequence[str]) -> list[str]:
    same = 0
    while same < len(above) and row[same] == above[same]:
        same += 1
    return [""] * same + list(row[same:])


def _column(quantity: Quantity, cells: Sequence[Cell]) -> list[str]:
    """Numbers with their points in line, and an estimate's margins."""
    values = [quantity.of(cell) for cell in cells]
    known = [abs(Fraction(value)) for value in values if value]
    places = places_for(max(known)) if any(value.denominator > 1 for value in known) else 0
    texts = []
    for value, cell in zip(values, cells, strict=True):
        if value is None:
            texts.append(_endless(cell) if quantity.kind == "until" else "-")
            continue
        text = rb.percent_text(value) if quantity.is_chance else f"{Decimal(rb.decimal_text(value, places)):.{places}f}"
        if quantity.key in cell.intervals:
            margin = max(abs(float(value) - end) for end in cell.intervals[quantity.key])
            text += f" +/-{100 * margin:.1f}" if quantity.is_chance else f" +/-{margin:.2f}"
        texts.append(text)
    return texts


def _endless(cell: Cell) -> str:
    if cell.until is None:
        return "-"
    return "never" if cell.until.never == 1 else f"{rb.percent_text(cell.until.never)} never"
