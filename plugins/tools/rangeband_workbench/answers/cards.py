"""A roster's cards, its units as a form, and a roster to start from."""

import re
from collections.abc import Mapping
from itertools import count, cycle
from typing import Any

import rangeband as rb
from rangeband_cards import cards_html
from rangeband_rosters import parse_roster
from rangeband_workbench.answers.fields import as_typed, field, fits_a_field
from rangeband_workbench.editing import parsed, with_key, with_tables, with_value
from rangeband_workbench.mistakes import mistakes
from rangeband_workbench.question import Question, Reply
from rangeband_workbench.shelf import HOUSE, OnDemand

_ROSTER = "roster"
_FIRST_UNITS = ("Leader", "Trooper")


def roster_bases(question: Question) -> Mapping[str, rb.Ruleset]:
    """The rulesets that a roster may name. The rules in force stand for the chosen one."""
    offered, chosen, in_force = question.shelf.rulesets, question.chosen.name, question.rules
    return OnDemand(offered, lambda name: in_force if name == chosen else offered[name])


def _rules_named(question: Question, data: Mapping[str, Any]) -> rb.Ruleset:
    bases = roster_bases(question)
    named = rb.find_name(str(_get(data, "ruleset", "")), bases)
    return bases[named] if named else question.rules


def cards(question: Question, text: str = "") -> Reply:
    """The form is there whenever the text is TOML, so that it can mend what is wrong with a unit."""
    bases, form = roster_bases(question), {}
    try:
        form = _form(question, text)
        roster = parse_roster(text, bases, _ROSTER, question.chosen.name)
        page = cards_html(roster)
    except (rb.InputError, rb.LimitError) as error:
        return form | {"mistakes": mistakes(error, text, _ROSTER)}
    under = f"your {HOUSE}" if roster.rules.name == HOUSE else roster.rules.name
    return form | {"html": page, "rules": under}


def _form(question: Question, text: str) -> Reply:
    try:
        data = parsed(text)
    except rb.InputError:
        return {}
    rules = _rules_named(question, data)
    fields = _unit_fields(rules)
    units = [{"name": name, "values": _unit_values(fields, table)} for name, table in _units(data).items()]
    return {"fields": fields, "unit": rules.units.default, "units": units}


def edit_unit(question: Question, text: str, act: str, unit: str = "", key: str = "", typed: str = "") -> Reply:
    """The roster after one `act` on a `unit`: `add` a copy of it, `remove` it, `rename` it, or `set` its `key`."""
    data = parsed(text)
    rules, units, keys = _rules_named(question, data), _units(data), ("units", unit)
    if act == "add":
        name = next(name for number in count(len(units) + 1) if not rb.find_name(name := f"Unit {number}", units))
        table = units.get(unit) or ({"weapon": next(iter(rules.weapons))} if rules.weapons else {})
        return {"text": with_tables(text, {("units", name): table}), "unit": name}
    if unit not in units:
        raise rb.InputError(rb.unknown("unit", unit, units))
    if act == "remove":
        return {"text": with_value(text, keys, None)}
    if act == "rename":
        name = typed.strip()
        if not name or rb.find_name(name, units) not in (None, unit):
            raise rb.InputError("Each unit needs a name of its own.", about="name")
        return {"text": with_key(text, keys, name), "unit": name}
    if key == "weapons":
        text = with_value(text, (*keys, "weapon"), None)
        return {"text": with_value(text, (*keys, "weapons"), _armed(units[unit], typed) or None)}
    return {"text": with_value(text, (*keys, key), _as_toml(typed))}


def first_roster(base: rb.Ruleset, rules: rb.Ruleset, shot: Mapping[str, str]) -> str:
    """Two units, each with what `shot` says of its shooter."""
    needed = [name for name in shot if name in rules.inputs and rules.inputs[name].required and name != "distance"]
    units = {unit: {name: _as_toml(shot[name]) for name in needed} for unit in _FIRST_UNITS}
    weapons = list(dict.fromkeys([shot["weapon"], *rules.weapons] if "weapon" in shot else rules.weapons))
    for table, weapon in zip(units.values(), cycle(weapons), strict=False):
        table["weapon"] = weapon
    return rb.toml_text({"ruleset": base.name, "units": units})


def _unit_fields(rules: rb.Ruleset) -> list[Reply]:
    own = {
        "weapons": rb.Input("choice", "What it carries.", choices=tuple(rules.weapons), many=True),
        "side": rb.Input("text", "Units of one side fight together."),
        "ammo": rb.Input("whole", "The rounds in each weapon, if not the ruleset's figure.", min=0),
    }
    if not rules.weapons:
        own = {"side": own["side"]}
    fields = [field(rules, name, spec) | {"of": None} for name, spec in own.items()]
    for name, spec in rules.inputs.items():
        standing = spec.of in ("shooter", "target") or spec.required
        if standing and name not in (*own, "weapon", "distance") and rules.inputs.is_plain(name):
            fields.append(field(rules, name, spec))
    return fields


def _unit_values(fields: list[Reply], table: Mapping[str, Any]) -> dict[str, str]:
    values = {each["name"]: _get(table, each["name"]) for each in fields}
    typed = {name: as_typed(value) for name, value in values.items() if value is not None and fits_a_field(value)}
    return typed | {"weapons": ",".join(map(_weapon_of, _carried(table)))}


def _carried(table: Mapping[str, Any]) -> list[Any]:
    carried = _get(table, "weapons", _get(table, "weapon", []))
    if isinstance(carried, str):
        return [name.strip() for name in carried.split(",")]
    return carried if isinstance(carried, list) else [carried]


def _weapon_of(entry: object) -> str:
    return str(_get(entry, "weapon") if isinstance(entry, Mapping) else entry)


def _armed(table: Mapping[str, Any], typed: str) -> list[Any]:
    """The weapons that are `typed`. One that the unit already has keeps its own load and rounds."""
    had, weapons = _carried(table), []
    for name in filter(None, typed.split(",")):
        entry = next((each for each in had if _weapon_of(each) == name), name)
        if entry in had:
            had.remove(entry)
        weapons.append(entry)
    return weapons


def _as_toml(typed: str) -> Any:
    if re.fullmatch(r"0|-?[1-9][0-9]{0,17}", typed):
        return int(typed)
    return {"": None, "yes": True, "no": False}.get(typed, typed)


def _units(data: Mapping[str, Any]) -> dict[str, Any]:
    units = _get(data, "units")
    if not isinstance(units, Mapping):
        return {}
    return {name: table for name, table in units.items() if isinstance(table, Mapping)}


def _get(table: Mapping[str, Any], key: str, default: Any = None) -> Any:
    return table.get(rb.find_name(key, table) or key, default)
