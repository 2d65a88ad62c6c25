"""What a ruleset's own measures and subjects add to those of any game under it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import attrs

import rangeband as rb
from rangeband_steps.tables import AMMO_USED, SHORT_FORMS, MeasureRule, SubjectRule, Tables, in_words

T = TypeVar("T", rb.Measure, rb.Subject)

_WEAPONS = {
    "type": "choice",
    "table": "weapons",
    "many": True,
    "of": "shooter",
    "help": "Several weapons, fired in this order at the same target.",
}


def declaration(data: Mapping[str, Any], others: Sequence[rb.Declaration]) -> rb.Declaration:
    """An entry with the name of one of the game's own changes only the keys that it gives."""
    theirs = {"hits": rb.Measure("Hits")} | {name: each for other in others for name, each in other.measures.items()}
    measures = _declared(_table(data, "measures"), MeasureRule, theirs, rb.Measure)
    if "ammo" in _table(_table(data, "columns"), "weapons") and not rb.find_name(AMMO_USED, {**theirs, **measures}):
        measures[AMMO_USED] = rb.Measure("Ammo used", per_target=False)
    their_subjects = {name: each for other in others for name, each in other.subjects.items()}
    subjects = _declared(_table(data, "subjects"), SubjectRule, their_subjects, rb.Subject)

    defaults: dict[str, Any] = {}
    if changed := {name: {"label": theirs[name].label} for name in measures if name in theirs}:
        defaults["measures"] = changed
    inputs = [_table(each, "inputs") for each in (data, *(other.defaults for other in others))]
    # Over a game in Python, only the conclusion can tell several weapons from several actions.
    is_of_use = "conclude" in _table(data, "steps") if their_subjects else "steps" in data
    if is_of_use and "weapons" in data and not any("type" in _table(each, "weapons") for each in inputs):
        defaults["inputs"] = {"weapons": _WEAPONS}
    tools = {"cards": "rangeband_steps.cards"}
    return rb.Declaration(Tables, measures, subjects, defaults, tools=tools, short_forms=SHORT_FORMS)


def fires_several(rules: rb.Rulebook) -> bool:
    """Whether the input `weapons` is this plugin's. A game that has its own gives it its own meaning."""
    return any(_table(defaults, "inputs").get("weapons") is _WEAPONS for defaults in rules.defaults)


def game_measures(rules: rb.Rulebook) -> list[str]:
    """The measures that some other plugin declared."""
    changed = [name for defaults in rules.defaults for name in _table(defaults, "measures")]
    return [
        name for name in rules.measures if name in changed or not rb.find_name(name, _table(rules.data, "measures"))
    ]


def _declared(table: Mapping[str, Any], rule: type, theirs: Mapping[str, T], kind: type[T]) -> dict[str, T]:
    declared = {}
    for typed, entry in table.items():
        name = rb.find_name(typed, theirs) or typed
        declared[name] = theirs.get(name) or kind(in_words(name).capitalize())
        with suppress(rb.InputError):  # Any mistake is reported when the tables are read.
            given = attrs.asdict(rb.structure(entry, rule))
            changes = {key: value for key, value in given.items() if value not in ("", None)}
            declared[name] = attrs.evolve(declared[name], **changes)
    return declared


def _table(data: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    found = data.get(key)
    return found if isinstance(found, Mapping) else {}
