"""What each hook may answer. A wrong answer is caught here, while its plugin can still be named."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from itertools import repeat
from types import GeneratorType
from typing import Any, get_args

import attrs

from rangeband import model
from rangeband.exact import Number
from rangeband.names import quoted, unknown

RETURNS: dict[str, type] = {
    "declare": model.Declaration,
    "volleys": dict,
    "plan": model.Action,
    "range_bands": model.Band,
    "classify_range": model.Band,
    "modifiers": model.Modifier,
    "set_up": model.Setup,
    "opening_roll": model.Opening,
    "shared_roll": model.Shared,
    "roll": model.Outcome,
    "damage": model.Effect,
    "conclude": model.Effect,
}
_SEVERAL = ("volleys", "range_bands", "modifiers")
_REPORTING = {"plan", "opening_roll", "shared_roll", "roll", "damage", "conclude"}  # These give measures.


class Contract:
    """Checks answers against their types, and against the measures and subjects that were declared."""

    def __init__(self) -> None:
        self._measures = {"hits": None}
        self._subjects: dict[str, None] = {}

    def check(self, plugin: str, hook: str) -> Callable[[Any], Any]:
        """What gives an answer as the engine keeps it, or raises `TypeError` or `ValueError`."""
        one = partial(self._one, plugin, hook, RETURNS[hook])

        def several(result: Any) -> tuple[Any, ...]:
            if not isinstance(result, Iterable):
                raise TypeError(f"expected a list of {RETURNS[hook].__name__}, got {quoted(result)}")
            return tuple(map(one, result))

        if hook == "shared_roll":
            return lambda result: one(result._rolled() if type(result) is model.Deal else result)
        return several if hook in _SEVERAL else one

    def _one(self, plugin: str, hook: str, wanted: Any, value: Any) -> Any:
        if value.__class__ is not wanted:
            _require(not isinstance(value, GeneratorType), "a hook that yields needs @hookimpl(wrapper=True)")
            raise TypeError(f"expected {wanted.__name__}, got {quoted(value)}")
        if further := _FURTHER.get(hook):
            further(value)
        if hook in _REPORTING:
            check_measures(value.measures, self._measures)
            if value.kept:
                hash(tuple(value.kept.values()))
            _require(hook == "plan" or isinstance(value.note, str), "a note is text")
            if hook == "conclude":
                check_measures(value.totals, self._measures)
        elif hook == "declare":
            self._measures |= dict.fromkeys(value.measures)
            self._subjects |= dict.fromkeys(value.subjects)
        elif hook == "modifiers":
            if value.subject and value.subject not in self._subjects:
                raise ValueError(unknown("subject", value.subject, self._subjects))
            uses = tuple(map(tuple, value.uses))  # They may come as lists.
            return attrs.evolve(value, source=value.source or f"plugin {plugin}", uses=uses)
        return value


def check_measures(measures: Mapping[str, int], declared: Collection[str]) -> None:
    for name, amount in measures.items():
        if name not in declared:
            raise ValueError(unknown("measure", name, declared))
        if not isinstance(amount, int):
            raise TypeError(f"the measure {name} must be a whole number, got {quoted(amount)}")


def _require(holds: bool, what: str) -> None:
    if not holds:
        raise TypeError(what)


def _all_are(values: Iterable[object], kind: type | tuple[type, ...]) -> bool:
    return all(map(isinstance, values, repeat(kind)))


def _check_declaration(declared: model.Declaration) -> None:
    for field, kind in (("measures", model.Measure), ("subjects", model.Subject), ("values", model.Input)):
        shape = f"{field} maps each name to a rangeband.{kind.__name__}(...)"
        _require(_all_are(getattr(declared, field).values(), kind), shape)
    _require(
        all(each.combine in ("sum", "min", "max") for each in declared.measures.values()), "combine is sum, min or max"
    )
    _require(declared.tables is None or attrs.has(declared.tables), "tables is an attrs class")
    _require(isinstance(declared.defaults, Mapping), "defaults is a mapping, shaped as the TOML is")
    _require(set(declared.facts) <= declared.values.keys(), "each of facts is one of its values")


def _check_setup(setup: model.Setup) -> None:
    hash((setup.to_hit, setup.on_hit, *setup.kept.values()))
    _require(_all_are(setup.facts.values(), (int, str)), "a fact is a whole number, a flag or text")
    _require(isinstance(setup.summary, str), "a summary is text")
    _require(_all_are(setup.uses, tuple), "each of uses is a tuple of keys")


def _check_outcome(outcome: model.Outcome) -> None:
    hash(outcome.detail)
    _require(isinstance(outcome.hit, bool), "an Outcome's hit is True or False")


def _check_action(action: model.Action) -> None:
    hash(action.opening)
    _require(
        isinstance(action.attacks, Sequence) and set(map(type, action.attacks)) <= {model.Attack},
        "attacks is a list of Attack",
    )
    _require(not isinstance(action.notes, str) and _all_are(action.notes, str), "notes is a list of text")


def _check_modifier(line: model.Modifier) -> None:
    _require(isinstance(line.value, int), f"the value of the modifier {line.id} must be a whole number")
    _require(
        isinstance(line.label, str) and line.phase in get_args(model.Phase),
        "a modifier needs a label and a known phase",
    )
    _require(isinstance(line.note, str), "a note is text")


def _check_band(band: model.Band) -> None:
    _require(isinstance(band.limit, Number), "a band's limit is an int or a Fraction")


def _check_damage(effect: model.Effect) -> None:
    _require(not (effect.totals or effect.kept or effect.then), "totals, kept and then are for conclude")


_FURTHER: dict[str, Callable[[Any], object]] = {
    "declare": _check_declaration,
    "plan": _check_action,
    "range_bands": _check_band,
    "classify_range": _check_band,
    "modifiers": _check_modifier,
    "set_up": _check_setup,
    "opening_roll": lambda opening: _require(isinstance(opening.attacks, int | None), "attacks is a whole number"),
    "shared_roll": lambda shared: hash(tuple(shared.parts)),
    "roll": _check_outcome,
    "damage": _check_damage,
}
