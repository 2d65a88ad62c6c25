"""Reading what is to be varied, as `--vary` or a program gives it, into axes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain, islice, product
from math import prod
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_balance import limits
from rangeband_balance.axes import Axis, Kind, Value, input_value, own_name, unknown_input
from rangeband_balance.parts import Part, guessed_type, listed_part, typed_parts
from rangeband_balance.spelling import Measured, Steps, in_one_unit, number_text

Vary = Mapping[str, Any] | Iterable[str | tuple[str, Any]]
Units = Mapping[str, Sequence[str]]


class _Draft(NamedTuple):
    """An axis that can be counted, but is not yet spelt out. `takers` are the rulesets that have it."""

    name: str
    kind: Kind
    spec: rb.Input
    takers: Sequence[rb.Ruleset]
    parts: Sequence[Part] = ()

    @property
    def size(self) -> int:
        return sum(part.count if isinstance(part, Steps) else len(part) for part in self.parts) or 1


def read_axis(rulesets: Sequence[rb.Ruleset], name: str, values: Any, *, loose: bool = False) -> Axis:
    """The axis of one input or ruleset key or, if `loose`, of a name that only the caller knows.

    `values` are a list, a `range`, or the text that `--vary` takes.
    """
    draft = _draft(rulesets, name, values, {}, loose)
    limits.check_cells(draft.size, limits.CELLS)
    return _spelt_out(draft)


def read_axes(rulesets: Sequence[rb.Ruleset], vary: Vary, cells: int, units: Units) -> list[Axis]:
    """The axes of `{name: values}`, or of texts such as `aim=0..3`. `units` are a roster's shooters and targets."""
    pairs = pairs_of(vary)
    if len(pairs) > limits.AXES:
        raise rb.LimitError(f"{len(pairs)} varied inputs are past the limit of {limits.AXES}")
    drafts: dict[str, _Draft] = {}
    for typed, values in pairs:
        draft = _draft(rulesets, typed, values, units)
        if rb.find_name(draft.name, drafts):
            raise rb.InputError(f"vary {typed}: is varied twice. Put all its values in one list.", about=typed)
        drafts[draft.name] = draft
    limits.check_cells(len(rulesets) * prod(draft.size for draft in drafts.values()), cells)
    return [_spelt_out(draft) for draft in drafts.values()]


def pairs_of(vary: Vary) -> list[tuple[str, Any]]:
    """Each name with its values. A name alone stands for all its choices."""
    if isinstance(vary, str):
        vary = [vary]
    pairs = []
    for item in vary.items() if isinstance(vary, Mapping) else vary:
        if isinstance(item, str):
            name, equals, text = item.partition("=")
            item = (name.strip(), text if equals else "all")
        elif isinstance(item[1], Iterator):
            item = (item[0], list(islice(item[1], limits.CELLS + 1)))
        pairs.append(item)
    return pairs


def _draft(rulesets: Sequence[rb.Ruleset], typed: str, values: Any, units: Units, loose: bool = False) -> _Draft:
    try:
        draft = None if loose else _known(rulesets, typed, values, units)
        draft = draft or _Draft(typed, "value", guessed_type(values, rulesets[0]), rulesets)
        if not isinstance(values, str):
            return draft._replace(parts=[listed_part(values)])
        return draft._replace(parts=typed_parts(draft.name, values, draft.spec, draft.takers[0]))
    except ValueError as error:
        raise rb.InputError(f"vary {typed}: {error}", about=typed) from None


def _known(rulesets: Sequence[rb.Ruleset], typed: str, values: Any, units: Units) -> _Draft | None:
    """A roster's role, an input or a part of one. It is `None` for a value of the ruleset."""
    if role := rb.find_name(typed, units):
        return _Draft(role, "unit", rb.Input("choice", choices=tuple(units[role])), rulesets)
    if takers := [rules for rules in rulesets if own_name(rules, typed)]:
        name = own_name(takers[0], typed) or typed
        if "." in name:
            return _Draft(name, "input", guessed_type(values, rulesets[0]), takers)
        choices = (choice for rules in takers for choice in rules.inputs[own_name(rules, name) or name].choices)
        spec = takers[0].inputs[name]
        return _Draft(name, "input", rb.Input(spec.type, choices=tuple(dict.fromkeys(choices)), many=spec.many), takers)
    table, dot, _ = typed.partition(".")
    if dot and any(rb.find_name(table, rules.types) for rules in rulesets):
        return None
    if typed.lower() in ("shooter", "target"):
        raise ValueError("needs a roster of units, as in --roster FILE")
    raise ValueError(unknown_input(rulesets, typed))


def _spelt_out(draft: _Draft) -> Axis:
    name, kind, spec, _, parts = draft
    if not parts:
        return Axis(name, by_band=True)
    items = list(chain.from_iterable(parts))
    try:
        if spec.type == "distance" and not spec.many:
            return _distances(draft, items)
        if kind == "unit":
            names = [_unit(str(item), name, spec.choices) for item in items]
            return Axis(name, names, names, kind=kind)
    except ValueError as error:
        raise rb.InputError(f"vary {name}: {error}", about=name) from None
    if kind == "value" or "." in name:
        given = [number_text(item) if isinstance(item, Fraction) else item for item in items]
        return Axis(name, given, list(map(_untyped_value, items)), kind=kind)
    given = [str(item) if isinstance(item, Measured) else item for item in items]
    return Axis(name, given, [_first_reading(draft, item) for item in given])


def _distances(draft: _Draft, items: Sequence[Any]) -> Axis:
    first, *others = draft.takers
    distances = [item if type(item) is Measured else Measured(*first.units.split(str(item))) for item in items]
    amounts, unit = in_one_unit(distances, first)
    for rules, used in product(others, {each.unit for each in distances if each.amount}):
        try:
            rules.units.find(used)
        except ValueError as error:
            raise rb.InputError(f"{rules.name}: vary {draft.name}: {error}", about=draft.name) from None
    given = [str(each) if each.amount else f"0 {unit}" for each in distances]
    return Axis(draft.name, given, amounts, unit, kind=draft.kind)


def _unit(typed: str, role: str, units: Sequence[str]) -> str:
    if (found := rb.find_name(typed, units)) is None:
        raise ValueError(rb.unknown(role, typed, units))
    return found


def _untyped_value(item: Any) -> Value:
    if isinstance(item, bool):
        return item
    with suppress(ValueError):
        return rb.parse_number(str(item))
    return str(item)


def _first_reading(draft: _Draft, item: Any) -> Value:
    """An item as the first ruleset to accept it reads it."""
    errors = []
    for rules in draft.takers:
        try:
            return input_value(rules, own_name(rules, draft.name) or draft.name, item)
        except rb.InputError as error:
            errors.append(error)
    raise rb.InputError(f"vary {errors[0]}", about=draft.name)
