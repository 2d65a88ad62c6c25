"""The tables of the reference sheet that every game has."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import rangeband as rb
from rangeband_cards.gauge import Gauge
from rangeband_cards.model import Cell, Table

_WEAPONS_TRIED = 30


def weapon_ranges(gauges: Sequence[Gauge]) -> Table:
    rules = gauges[0].rules
    reached = {name for gauge in gauges for name in gauge.names}
    names = [name for name in rules.bands if name in reached] + sorted(reached - set(rules.bands))
    return Table([f"Up to ({rules.units.default})", *names], [[each.weapon, *each.limits(names)] for each in gauges])


def band_modifiers(rules: rb.Ruleset) -> Table:
    cells = [
        Cell(f"{rules.data['bands'][name].get('modifier', 0):+}", "", rules.stand_ins([("bands", name, "modifier")]))
        for name in rules.bands
    ]
    return Table(["Range", *rules.bands], [[next(iter(rules.subjects.values())).label, *cells]])


def modifiers(gauges: Sequence[Gauge], situations: Sequence[Mapping[str, Any]]) -> Table:
    """What each situation changes, found by working the shot with it and without."""
    rows = []
    for inputs in situations:
        for gauge in gauges[:_WEAPONS_TRIED]:
            if effect := _effect(gauge, inputs):
                said = ", ".join(f"{name}={gauge.rules.inputs.text('', value)}" for name, value in inputs.items())
                rows.append([Cell(said, "" if gauge is gauges[0] else gauge.weapon), effect])
                break
    return Table(["Modifier", "Effect"], rows, f"Worked for the {gauges[0].weapon}, unless another weapon is named.")


def _effect(gauge: Gauge, inputs: Mapping[str, Any]) -> Cell | None:
    changed = gauge.given(**inputs)
    by_band: dict[str, list[str]] = {}
    uses: list[rb.Keys] = []
    farther = {band.name: band for band in changed.bands}
    for band in (band for band in gauge.bands if band.name in farther):
        before, after = gauge.read(band), changed.read(farther[band.name])
        if before and after:
            steps = {name: total - before.attack.totals[name] for name, total in after.attack.totals.items()}
            text = ", ".join(f"{gauge.rules.subjects[name].label} {step:+}" for name, step in steps.items() if step)
            by_band.setdefault(text, []).append(band.name)
            lines = set(before.attack.modifiers) ^ set(after.attack.modifiers)
            uses += sorted(keys for line in lines if line.applied for keys in line.uses)
    if not any(by_band):
        return None
    texts = (text + f" ({', '.join(bands)})" * (len(by_band) > 1) for text, bands in by_band.items() if text)
    return Cell("; ".join(texts), "", gauge.rules.stand_ins(uses))


def house_rules(rules: rb.Ruleset) -> Table:
    """The modifiers and refusals that a user's own files touch, with their conditions as written."""
    own = [layer.data for layer in rules.layers if layer.own and "plugins" not in layer.data]
    rows = []
    for table, describe in (("modifiers", _modifier), ("refusals", _refusal)):
        for typed in dict.fromkeys(name for data in own for name in data.get(table, ())):
            if name := rb.find_name(typed, rules.data.get(table, ())):
                rule = rules.data[table][name]
                text = " ".join(describe(rule)) if rule.get("enabled", True) else "switched off"
                label = rule.get("label", name) if "{" not in rule.get("label", "") else name
                rows.append([Cell(label), Cell(text, "", rules.stand_ins([(table, name)]))])
    return Table(["House rule", "As written"], rows)


def _modifier(rule: Mapping[str, Any]) -> Iterator[str]:
    if "value" in rule:
        yield f"{rule['value']:+}" if isinstance(rule["value"], int) else str(rule["value"])
    for key, words in (("subject", "to"), ("cap", "capped at"), ("when", "when"), ("only_if", "if")):
        if key in rule:
            yield f"{words} {rule[key]}"
    if "group" in rule:
        yield f"(only one of {rule['group']} counts)"
    yield from (f"unless {condition}" for condition in rule.get("unless", {}).values())


def _refusal(rule: Mapping[str, Any]) -> Iterator[str]:
    yield f"no shot when {rule['when']}"
