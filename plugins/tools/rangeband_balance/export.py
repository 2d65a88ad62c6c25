"""A sweep as JSON."""

from collections.abc import Mapping
from typing import Any

import rangeband as rb
from rangeband_balance import limits
from rangeband_balance.axes import Axis, Value, input_value, is_number
from rangeband_balance.cells import HIT, Cell, Quantity
from rangeband_balance.findings import Findings
from rangeband_balance.results import Results
from rangeband_balance.roles import ROLES
from rangeband_balance.spans import Span
from rangeband_balance.spelling import Measured


def sweep_json(result: Results) -> dict[str, Any]:
    data: dict[str, Any] = {}
    if result.findings:
        data["findings"] = [_findings_json(each, result.axes) for each in result.findings]
    data |= {"rulesets": list(result.rulesets), "exact": result.exact}
    if not result.exact:
        data |= {"samples": result.samples, "seed": result.seed}
    data |= {"vary": [axis.name for axis in result.axes], "notes": list(result.notes)}
    data["stand_ins"], data["rows"] = list(result.stand_ins), []
    for label, rules in result.rulesets.items():
        fixed = _fixed(rules, result.fixed[label])
        taken = [(index, axis) for index, axis in enumerate(result.axes) if label in result.plan.takers[axis.name]]
        for cell in result.cells_of(label):
            inputs = fixed | {axis.name: _json_value(cell.at[index], axis.unit) for index, axis in taken}
            data["rows"].append(_row(cell, inputs, result))
    return data


def _fixed(rules: rb.Ruleset, inputs: Mapping[str, Any]) -> dict[str, Any]:
    """The fixed inputs, spelt as varied ones are. A scene's tables are too large to repeat in every row."""
    fixed = {}
    for name, value in inputs.items():
        if name not in rules.inputs or (name in ROLES and isinstance(value, str)):
            fixed[name] = str(value)
        elif rules.inputs.is_plain(name):
            fixed[name] = _fixed_value(rules, name, value)
    return fixed


def _fixed_value(rules: rb.Ruleset, name: str, given: Any) -> Any:
    try:
        value = input_value(rules, name, given)
    except rb.InputError:
        return str(given)  # Only another ruleset has it.
    if rules.inputs[name].type == "distance" and is_number(value):
        return _json_value(*rules.units.split(str(given)))
    return _json_value(value)


def _json_value(value: Value, unit: str = "") -> Any:
    if value is None or isinstance(value, bool | str):
        return value
    return str(Measured(value, unit)) if unit else rb.json_number(value)


def _row(cell: Cell, inputs: Mapping[str, Any], result: Results) -> dict[str, Any]:
    chances: list[dict[str, Any]] = [
        {"event": event, "probability": _fraction(cell.events.get(event))}
        for event in (() if cell.refused else result.events)
    ]
    row: dict[str, Any] = {
        "ruleset": cell.ruleset,
        "inputs": inputs,
        "band": cell.band or None,
        "hit_chance": _fraction(cell.hit),
        "means": {name: rb.fraction_text(mean) for name, mean in cell.means.items()},
        "events": chances,
        "refused": cell.refused and cell.refused._asdict(),
        "notes": cell.notes,
    }
    if cell.span:
        row["stretch"] = _span_json(cell.span, result.axes[-1].unit)
    if cell.weapon:
        row["weapon"] = cell.weapon
    if show := result.plan.question.show:
        row["shown"] = {label: _fraction(cell.shown.get(label)) for label in show}
    if event := result.plan.question.until:
        until = cell.until
        row["until"] = until and {"event": event, "mean": _fraction(until.mean), "never": _fraction(until.never)}
    if cell.intervals:
        row["hit_interval"] = cell.intervals[HIT.key]
        row["intervals"] = {name: cell.intervals[Quantity.mean(name).key] for name in cell.means}
        for entry in chances:
            entry["interval"] = cell.intervals.get(Quantity.chance(entry["event"]).key)
    return row


def _fraction(number: rb.Number | None) -> str | None:
    return None if number is None else rb.fraction_text(number)


def _span_json(span: Span, unit: str) -> dict[str, Any]:
    end = None if isinstance(span.end, float) else _json_value(span.end, unit)
    ends = {"start": _json_value(span.start, unit), "end": end}
    return ends | {"includes_start": span.includes_start, "includes_end": span.includes_end, "followed": span.followed}


def _findings_json(findings: Findings, axes: tuple[Axis, ...]) -> dict[str, Any]:
    def place(where: str, spans: Mapping[str, list[Value]]) -> dict[str, Any]:
        inputs = {axis.name: [_json_value(value, axis.unit) for value in spans[axis.name]] for axis in axes}
        return {"where": where, "inputs": inputs}

    data = findings._asdict() | {"differences": [each._asdict() for each in findings.differences]}
    data["moves"] = [
        {"quantity": move.quantity.key}
        | {side: rb.fraction_text(getattr(move, side)) for side in ("before", "after", "change")}
        | place(move.where, move.spans)
        for quantity in dict.fromkeys(move.quantity for move in findings.moves)
        for move in findings.biggest(quantity, limits.MOVES_IN_JSON)
    ]
    data["spreads"] = [
        {"measure": each.measure, "deviation": {"before": each.before, "after": each.after}}
        | {"widest_gap": each.gap and each.gap._asdict(), **place(each.where, each.spans)}
        for each in findings.spreads[: limits.MOVES_IN_JSON]
    ]
    for key in ("newly_legal", "newly_illegal"):
        data[key] = [{"rule": r.rule, "reason": r.reason, **place(r.where, r.spans)} for r in getattr(findings, key)]
    return data
