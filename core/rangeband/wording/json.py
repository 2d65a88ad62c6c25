"""Results as plain data. Chances and means are exact fractions, in strings."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from rangeband.dice.throws import Note
from rangeband.engine.distribution import Distribution
from rangeband.engine.estimate import Estimate
from rangeband.engine.odds import Odds
from rangeband.engine.prepared import Prepared
from rangeband.engine.ranges import Ranges, Reach
from rangeband.engine.resolution import Resolution, Step
from rangeband.errors import Refusal
from rangeband.exact import Number, fraction_text
from rangeband.reports.report import as_json

_MODIFIER_KEYS = ("id", "label", "value", "applied", "note", "subject", "phase", "source")


def json_number(value: Number) -> int | float | str:
    """A JSON number where one says it exactly, as with 51.2, and otherwise a fraction in a string."""
    if value.denominator == 1:
        return value.numerator
    return float(value) if Fraction(str(float(value))) == value else fraction_text(value)


@as_json.register
def _refusal(refusal: Refusal) -> dict[str, Any]:
    return {"refused": {"rule": refusal.rule, "reason": refusal.reason}}


@as_json.register
def _prepared(prepared: Prepared) -> dict[str, Any]:
    units, ranged = prepared.rules.units, "distance" in prepared.rules.inputs
    sums: dict[int, list[dict[str, Any]]] = {}
    typed = {attack.distance for attack in prepared.attacks} - {None}
    distances = {each: json_number(units.convert(each)) for each in typed}
    attacks = []
    for attack in prepared.attacks:
        if id(attack.modifiers) not in sums:
            sums[id(attack.modifiers)] = [
                {key: getattr(line, key) for key in _MODIFIER_KEYS} for line in attack.modifiers
            ]
        attacks.append(
            {
                "target": attack.target,
                "weapon": attack.weapon,
                "distance": distances.get(attack.distance),
                "band": attack.band.name if attack.band else None,
                "facts": attack.facts,
                "summary": attack.summary,
                "totals": dict(attack.totals),
                "modifiers": sums[id(attack.modifiers)],
            }
        )
    return {
        "ruleset": prepared.rules.name,
        "unit": units.default if ranged else None,
        "attacks": attacks,
        "notes": list(prepared.notes),
        "stand_ins": list(prepared.stand_ins),
    }


@as_json.register
def _resolution(resolution: Resolution) -> dict[str, Any]:
    data = _prepared(resolution.prepared)
    for entry, rolled in zip(data["attacks"], resolution.attacks, strict=True):
        entry |= {"hit": rolled.hit, "note": rolled.note, "measures": rolled.measures}
    return data | {
        "steps": list(map(_step, resolution.steps)),
        "dice": list(resolution.faces),
        "seed": resolution.seed,
        "targets": {name: {"measures": measures} for name, measures in resolution.targets.items()},
        "measures": resolution.measures,
    }


@as_json.register
def _odds(odds: Odds) -> dict[str, Any]:
    data: dict[str, Any] = _prepared(odds.prepared) | {"exact": odds.exact, **_chances(odds)}
    data["stand_ins"] = list(odds.stand_ins)
    data["targets"] = {name: _chances(each) for name, each in odds.targets.items()}
    data["events"] = [{"event": text, "probability": fraction_text(chance)} for text, chance in odds.events.items()]
    if isinstance(odds, Estimate):
        data |= {"samples": odds.samples, "seed": odds.seed}
        data["intervals"] = {name: odds.mean_interval(name) for name in odds.names}
        for entry, chance in zip(data["events"], odds.events.values(), strict=True):
            entry["interval"] = odds.interval(chance)
    return data


def _chances(odds: Odds) -> dict[str, Any]:
    return {
        "measures": {name: _distribution(found) for name, found in odds.measures.items()},
        "means": {name: fraction_text(mean) for name, mean in odds.means.items()},
    }


def _distribution(found: Distribution) -> Mapping[str, str]:
    return {str(value): fraction_text(weight, found.total) for value, weight in found.weights.items()}


@as_json.register
def _ranges(ranges: Ranges) -> dict[str, Any]:
    return {
        "ruleset": ranges.rules.name,
        "weapon": ranges.weapon,
        "unit": ranges.unit,
        "minimum": json_number(ranges.minimum),
        "bands": [_reach(ranges, reach) for reach in ranges.reaches],
        "notes": list(ranges.notes),
        "unused": list(ranges.unused),
        "stand_ins": list(ranges.stand_ins),
    }


def _reach(ranges: Ranges, reach: Reach) -> dict[str, Any]:
    band, stretch = reach
    limit = None if stretch.end is None else json_number(ranges.rules.units.limit(band.limit, ranges.unit))
    row = {"name": band.name, "limit": limit, "modifier": band.modifier}
    return row if stretch.includes_end or limit is None else row | {"includes_limit": False}


def _step(step: Step) -> dict[str, Any]:
    rolls = [roll._asdict() for roll in step.rolls]
    data = {"hook": step.hook, "attack": step.attack, "rolls": rolls, "note": step.note}
    if worked := [line._asdict() for line in step.lines if isinstance(line, Note)]:
        data["worked"] = worked
    return data
