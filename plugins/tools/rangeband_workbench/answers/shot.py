"""A shot before the dice: the ruler of its bands, and its sum line by line."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import rangeband as rb
from rangeband_workbench.mistakes import failure
from rangeband_workbench.question import Question, Reply

_UNKNOWN_SHOWN = 30


def working(question: Question) -> Reply:
    """A refused shot still has its ruler, which shows where the weapon does reach."""
    rules = question.rules
    inputs = question.inputs_for(rules)
    try:
        prepared = rules.prepare(inputs)
    except (rb.InputError, rb.Refusal) as error:
        return failure(error) | {"ruler": ruler(rules, inputs)}
    unknown = [name for name in question.inputs if name not in rules.inputs][:_UNKNOWN_SHOWN]
    notes = [rb.blocks.Text(f"{name} was not used: these rules have no such input.", role="note") for name in unknown]
    first = prepared.attacks[0] if prepared.attacks else None
    return {"report": rb.as_json(rb.report(prepared) + rb.Report(notes)), "ruler": ruler(rules, inputs, first)}


def ruler(rules: rb.Ruleset, inputs: Mapping[str, Any], attack: rb.PreparedAttack | None = None) -> Reply | None:
    """The weapon's bands. Of several weapons, the one that reaches least far sets the shot's limit."""
    if not rules.has_range:
        return None
    readable = {}
    for name, value in inputs.items():
        with suppress(rb.InputError):  # One half-typed input should not take the ruler away.
            rules.inputs.read({name: value})
            readable[name] = value
    try:
        each_weapon = [rules.ranges({}, defaults=shot) for shot in _each_weapon(rules, readable)]
    except (rb.InputError, rb.Refusal):
        return None
    ranges = min(each_weapon, key=lambda each: each.bands[-1].limit)
    distance = rules.inputs.read(readable).get("distance")
    _, *notes = rb.report(ranges).sections
    current = next((reach for reach in ranges.reaches if attack and attack.distance <= reach.band.limit), None)
    return {
        "weapon": ranges.weapon,
        "unit": ranges.unit,
        "distance": None if distance is None else float(rules.units.convert(distance)),
        "bands": [_band(rules, reach.band) | {"current": reach is current} for reach in ranges.reaches],
        "notes": rb.as_json(rb.Report(*notes)),
    }


def _each_weapon(rules: rb.Ruleset, inputs: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    """The shot with each of its weapons alone."""
    values = rules.inputs.read(inputs)
    lists = [name for name in values if rules.inputs[name].table == "weapons" and rules.inputs[name].many]
    weapons = dict.fromkeys(weapon for name in lists for weapon in values[name])
    rest = {name: value for name, value in inputs.items() if name not in lists}
    return [rest | {"weapon": weapon} for weapon in weapons] or [inputs]


def _band(rules: rb.Ruleset, band: rb.Band) -> Reply:
    """`limit` is in the unit shown, and `reach` in a map's."""
    endless = band.limit == rb.NO_LIMIT
    return {
        "name": band.name,
        "limit": None if endless else float(rules.units.convert(band.limit)),
        "reach": None if endless else float(band.limit),
        "text": rules.units.text(band.limit),
        "modifier": f"{band.modifier:+}" if band.modifier else "0",
    }
