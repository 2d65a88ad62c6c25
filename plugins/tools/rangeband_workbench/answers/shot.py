"""A shot before the dice: the ruler of its bands, and its sum line by line."""

from typing import Any

import rangeband as rb
from rangeband_workbench.mistakes import failure
from rangeband_workbench.question import Question
from rangeband_workbench.shelf import HOUSE, Shelf

_SUMS_SHOWN = 12
_NOTES_SHOWN = 30


def shot(shelf: Shelf, question: Question) -> dict[str, Any]:
    """A refused shot still has its ruler, which shows where the weapon does reach."""
    rules = question.rules(shelf)
    inputs = question.inputs_for(rules)
    try:
        prepared = rules.prepare(inputs)
    except rb.RangebandError as error:
        return failure(error) | {"ruler": ruler(rules, inputs)}
    first = prepared.attacks[0] if prepared.attacks else None
    found = working(prepared)
    unknown = [name for name in question.inputs if name not in rules.inputs]
    found["notes"] += [f"{name} was not used: these rules have no such input." for name in unknown[:_NOTES_SHOWN]]
    return found | {"ruler": ruler(rules, inputs | ({"weapon": first.weapon} if first else {}), first)}


def ruler(rules: rb.Ruleset, inputs: dict[str, Any], attack: rb.PreparedAttack | None = None) -> dict[str, Any] | None:
    try:
        ranges = rules.ranges(inputs)
    except rb.RangebandError:
        return None
    distance, units = rules.inputs.read(inputs).get("distance"), rules.units
    minimum = [f"Minimum range: {rb.decimal_text(ranges.minimum)} {ranges.unit}."] if ranges.minimum else []
    return {
        "weapon": ranges.weapon,
        "unit": ranges.unit,
        "distance": None if distance is None else float(units.convert(distance)),
        "bands": [
            {
                "name": band.name,
                "limit": float(units.convert(band.limit)),
                "text": units.text(band.limit),
                "modifier": f"{band.modifier:+}" if band.modifier else "0",
                "current": attack is not None and attack.band.name == band.name,
            }
            for band in ranges.bands
        ],
        "notes": [*minimum, *ranges.notes],
        "stand_ins": ranges.stand_ins,
    }


def working(prepared: rb.Prepared) -> dict[str, Any]:
    """Equal attacks are explained once."""
    shown = [[prepared.attacks[index] for index in group] for group in prepared.alike[:_SUMS_SHOWN]]
    notes = list(prepared.notes[:_NOTES_SHOWN])
    if hidden := len(prepared.attacks) - sum(map(len, shown)):
        notes.insert(0, f"{hidden:,} more attacks are counted in the odds, but not explained here.")
    if hidden := len(prepared.notes[_NOTES_SHOWN:]):
        notes.append(f"And {hidden:,} more notes.")
    sums = [_sum(prepared.rules, attacks) for attacks in shown]
    return {"attacks": len(prepared.attacks), "sums": sums, "notes": notes, "stand_ins": prepared.stand_ins}


def _sum(rules: rb.Ruleset, attacks: list[rb.PreparedAttack]) -> dict[str, Any]:
    first, distances = attacks[0], [attack.distance for attack in attacks]
    targets = list(dict.fromkeys(attack.target for attack in attacks if attack.target))
    who = f"{len(targets)} targets" if len(targets) > 6 else ", ".join(targets)
    where = " to ".join(dict.fromkeys(rules.units.text(end(distances)) for end in (min, max)))
    subjects = []
    for name, subject in rules.subjects.items():
        if lines := [line for line in first.modifiers if line.applied and line.subject == name]:
            total = _signed(first.totals[name], any(line.phase == "base" for line in lines))
            subjects.append({"label": subject.label, "total": total, "lines": list(map(_line, lines))})
    return {
        "count": len(attacks),
        "heading": f"{first.weapon} at {', '.join(filter(None, (who, where)))}",
        "band": first.band.name,
        "summary": first.summary,
        "subjects": subjects,
        "void": [_line(line) for line in first.modifiers if not line.applied],
    }


def _line(line: rb.Modifier) -> dict[str, Any]:
    value = _signed(line.value, line.phase == "base")
    return {"value": value, "label": line.label, "note": line.note, "source": line.source, "own": line.source == HOUSE}


def _signed(value: int, based: bool) -> str:
    return str(value) if based or not value else f"{value:+}"
