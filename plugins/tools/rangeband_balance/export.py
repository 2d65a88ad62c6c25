"""A sweep as rows for pandas, as CSV and as JSON."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from math import nan
from typing import TYPE_CHECKING, Any

import rangeband as rb
from rangeband_balance import limits
from rangeband_balance.axes import Axis, Value, own_name
from rangeband_balance.cells import HIT, Cell, Quantity
from rangeband_balance.findings import Findings
from rangeband_balance.spelling import Measured

if TYPE_CHECKING:
    from rangeband_balance.results import Sweep

_OWN_COLUMNS = ("ruleset", "band", "refused", "stand_ins", "samples", "seed")
# What a spreadsheet would run as a formula, or turn into a date or another number.
_NOT_TEXT = re.compile(r"\s*[=+\-@＝＋－＠].*|[\t\r].*|(?![1-9]\d{0,8}$)\d[\d\s.,/:%eE+-]*", re.DOTALL)


def flat_rows(result: "Sweep") -> Iterator[dict[str, Any]]:
    """One flat row for each cell, in floats. A number that a cell lacks is NaN."""
    taken = {*_OWN_COLUMNS, *(quantity.key for quantity in result.quantities)}
    columns = [(f"input_{axis.name}" if axis.name in taken else axis.name, axis.unit) for axis in result.axes]
    stand_ins = {names: ", ".join(names) for names in {cell.stand_ins for cell in result.cells}}
    for cell in result.cells:
        row: dict[str, Any] = {"ruleset": cell.ruleset}
        for (name, unit), value in zip(columns, cell.at, strict=True):
            row[name] = value if value is None or isinstance(value, int | str) else float(value)
            if unit:
                row[f"{name}_unit"] = unit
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


def csv_text(result: "Sweep") -> str:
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
    return None if value is nan else value


def sweep_json(result: "Sweep") -> dict[str, Any]:
    data: dict[str, Any] = {"rulesets": list(result.rulesets), "exact": result.exact}
    if not result.exact:
        data |= {"samples": result.samples, "seed": result.seed}
    data |= {"vary": [axis.name for axis in result.axes], "notes": list(result.notes)}
    data["stand_ins"], data["rows"] = list(result.stand_ins), []
    for label, rules in result.rulesets.items():
        fixed = _fixed(rules, result.fixed[label])
        taken = [(index, axis) for index, axis in enumerate(result.axes) if own_name(rules, axis.name)]
        for cell in result.cells_of(label):
            inputs = fixed | {axis.name: _json_value(axis, cell.at[index]) for index, axis in taken}
            data["rows"].append(_row(cell, inputs, result.events))
    return data


def _fixed(rules: rb.Ruleset, inputs: Mapping[str, Any]) -> dict[str, Any]:
    """The fixed inputs, spelt as varied ones are. A scene's tables are too large to repeat in every row."""
    fixed = {}
    for name, value in inputs.items():
        if name not in rules.inputs or not rules.inputs.is_plain(name):
            continue
        try:
            exact = rules.inputs.read({name: value}).get(name)
        except rb.InputError:
            exact = str(value)  # Only another ruleset has it.
        if isinstance(exact, tuple):
            fixed[name] = rules.inputs.text(name, exact) or "none"
        elif rules.inputs[name].type == "distance" and exact is not None:
            fixed[name] = str(Measured(*rules.units.split(str(value))))
        else:
            fixed[name] = _json_value(Axis(name), exact)
    return fixed


def _json_value(axis: Axis, value: Value) -> Any:
    if value is None or isinstance(value, bool | str):
        return value
    return str(Measured(value, axis.unit)) if axis.unit else rb.json_number(value)


def _row(cell: Cell, inputs: Mapping[str, Any], events: tuple[str, ...]) -> dict[str, Any]:
    chances: list[dict[str, Any]] = [
        {"event": event, "probability": rb.fraction_text(cell.events[event]) if event in cell.events else None}
        for event in (() if cell.refused else events)
    ]
    row: dict[str, Any] = {
        "ruleset": cell.ruleset,
        "inputs": inputs,
        "band": cell.band or None,
        "hit_chance": None if cell.hit is None else rb.fraction_text(cell.hit),
        "means": {name: rb.fraction_text(mean) for name, mean in cell.means.items()},
        "events": chances,
        "refused": cell.refused and cell.refused._asdict(),
        "notes": cell.notes,
    }
    if cell.intervals:
        row["hit_interval"] = cell.intervals[HIT.key]
        row["intervals"] = {name: cell.intervals[Quantity.mean(name).key] for name in cell.means}
        for entry in chances:
            entry["interval"] = cell.intervals.get(Quantity.chance(entry["event"]).key)
    return row


def findings_json(findings: Findings, axes: tuple[Axis, ...]) -> dict[str, Any]:
    def place(where: str, spans: Mapping[str, list[Value]]) -> dict[str, Any]:
        return {"where": where, "inputs": {a.name: [_json_value(a, value) for value in spans[a.name]] for a in axes}}

    data = findings._asdict() | {"differences": [each._asdict() for each in findings.differences]}
    data["moves"] = [
        {"quantity": move.quantity.key}
        | {side: rb.fraction_text(getattr(move, side)) for side in ("before", "after", "change")}
        | place(move.where, move.spans)
        for quantity in dict.fromkeys(move.quantity for move in findings.moves)
        for move in findings.biggest(quantity, limits.MOVES_IN_JSON)
    ]
    for key in ("newly_legal", "newly_illegal"):
        data[key] = [{"rule": r.rule, "reason": r.reason, **place(r.where, r.spans)} for r in getattr(findings, key)]
    return data
