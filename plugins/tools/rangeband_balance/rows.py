"""A sweep as flat rows, for pandas and for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator
from math import inf, nan
from typing import Any

from rangeband_balance.questions import OWN_COLUMNS
from rangeband_balance.results import Results

# What a spreadsheet would run as a formula, or turn into a date or another number.
_NOT_TEXT = re.compile(r"\s*[=+\-@＝＋－＠].*|[\t\r].*|(?![1-9]\d{0,8}$)\d[\d\s.,/:%eE+-]*", re.DOTALL)


def flat_rows(result: Results) -> Iterator[dict[str, Any]]:
    """One flat row for each cell, in floats. A number that a cell lacks is NaN."""
    taken = {*OWN_COLUMNS, *(quantity.key for quantity in result.quantities)}
    columns = [(f"input_{axis.name}" if axis.name in taken else axis.name, axis.unit) for axis in result.axes]
    stand_ins = {names: ", ".join(names) for names in {cell.stand_ins for cell in result.cells}}
    armed = any(cell.weapon for cell in result.cells)
    for cell in result.cells:
        row: dict[str, Any] = {"ruleset": cell.ruleset}
        for (name, unit), value in zip(columns, cell.at, strict=True):
            row[name] = value if value is None or isinstance(value, int | str) else float(value)
            if unit:
                row[f"{name}_unit"] = unit
        if cell.span:
            row["distance_from"], row["distance_to"] = float(cell.span.start), float(cell.span.end)
        if armed:
            row["weapon_used"] = cell.weapon
        row["band"] = cell.band
        for quantity in result.quantities:
            found = quantity.of(cell)
            row[quantity.key] = nan if found is None else found.numerator / found.denominator
            if not result.exact:
                row[f"{quantity.key}_low"], row[f"{quantity.key}_high"] = cell.intervals.get(quantity.key, (nan, nan))
        if not result.exact:
            row["samples"], row["seed"] = result.samples, result.seed
        row["refused"] = cell.refused and cell.refused.reason
        row["stand_ins"] = stand_ins[cell.stand_ins]
        yield row


def csv_text(result: Results) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    for number, row in enumerate(flat_rows(result)):
        if not number:
            writer.writerow(map(_field, row))
        writer.writerow(map(_field, row.values()))
    return text.getvalue()


def _field(value: Any) -> Any:
    if type(value) is str:
        return f"'{value}" if _NOT_TEXT.fullmatch(value) else value
    return None if value is nan or value == inf else value
