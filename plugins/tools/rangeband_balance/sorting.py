"""Putting a sweep's shots in the order of one column."""

from collections.abc import Callable, Sequence
from typing import Any

import rangeband as rb
from rangeband_balance.axes import is_number
from rangeband_balance.cells import Cell
from rangeband_balance.plan import Plan

Key = Callable[[Cell], Any]


def sort_key(plan: Plan, column: str) -> tuple[Key, bool]:
    """What a cell has in a column, and whether the largest comes first, as the best result does."""
    places = {axis.name: index for index, axis in enumerate(plan.axes)}
    if name := rb.find_name(column, places):
        return lambda cell: _comparable(cell.at[places[name]]), False
    if quantity := plan.find_quantity(column):
        return quantity.of, quantity.kind != "until"
    if rb.find_name(column, ["band"]):
        bands = list(dict.fromkeys(band for rules in plan.rulesets.values() for band in rules.bands))
        return lambda cell: bands.index(cell.band) if cell.band in bands else None, False
    if rb.find_name(column, ["weapon"]):
        return lambda cell: cell.weapon.casefold() or None, False
    raise rb.InputError(f"sort: {rb.unknown('column', column, [*places, 'band', *plan.quantity_names])}")


def order_of(plan: Plan, sides: Sequence[Sequence[Cell]], column: str, reverse: bool) -> list[int]:
    """The indices of the shots, by the first ruleset that has a value for each. Those with none come last."""
    key, largest_first = sort_key(plan, column)
    values = {}
    for cells in sides:
        for index, cell in enumerate(cells):
            if index not in values and (value := key(cell)) is not None:
                values[index] = value
    known = sorted(sorted(values), key=values.__getitem__, reverse=largest_first != reverse)
    return known + [index for index in range(len(sides[0])) if index not in values]


def _comparable(value: Any) -> tuple[bool, Any]:
    """Numbers come before names, on an axis that has both."""
    return (False, value) if is_number(value) else (True, str(value).casefold())
