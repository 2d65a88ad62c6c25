"""The inputs that a sweep varies, and the values that each takes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice
from math import prod
from typing import Any, NamedTuple

import attrs

import rangeband as rb
from rangeband_balance import limits
from rangeband_balance.spelling import (
    Measured,
    Steps,
    in_one_unit,
    is_range,
    read_range,
    split_values,
)

Value = rb.Number | bool | str | None
Vary = Mapping[str, Any] | Iterable[str | tuple[str, Any]]


def is_number(value: Value) -> bool:
    return isinstance(value, rb.Number) and not isinstance(value, bool)


@attrs.frozen
class Axis:
    """One varied input. `given` is what the rules are handed; `values` are the same, exact and in `unit`.

    A distance that goes `by_band` has neither, since each weapon has bands of its own. Its `covers` says, for each
    cell's `at`, where the stretch that the cell stands for begins and ends.
    """

    name: str
    given: Sequence[Any] = attrs.field(default=(), repr=False)
    values: Sequence[Value] = attrs.field(default=(), repr=False)
    unit: str = ""
    by_band: bool = False
    covers: dict[tuple[Value, ...], tuple[str, str]] = attrs.field(factory=dict, repr=False)

    @property
    def numeric(self) -> bool:
        return all(map(is_number, self.values))

    def text(self, value: Value) -> str:
        """A value as a person would write it."""
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, rb.Number):
            return f"{rb.decimal_text(value)} {self.unit}".strip()
        return "none" if value is None else value


class _Draft(NamedTuple):
    """An axis that can be counted, but is not yet spelt out."""

    name: str
    spec: rb.Input
    takers: Sequence[rb.Ruleset]
    parts: Sequence[Steps | Sequence[Any]]

    @property
    def size(self) -> int:
        return sum(part.count if isinstance(part, Steps) else len(part) for part in self.parts) or 1


def own_name(rules: rb.Ruleset, typed: str) -> str | None:
    """What a ruleset calls an input, or a part of one such as `spray.width`."""
    name, (_, dot, part) = rules.inputs.find(typed), typed.partition(".")
    return name and name + dot + part


def unknown_input(rulesets: Sequence[rb.Ruleset], typed: str) -> str:
    return rb.unknown("input", typed, dict.fromkeys(name for rules in rulesets for name in rules.inputs))


def read_axes(rulesets: Sequence[rb.Ruleset], vary: Vary, cells: int) -> list[Axis]:
    """The axes of `{name: values}`, or of texts such as `aim=0..3`."""
    pairs, cells = pairs_of(vary), min(cells, limits.CELLS)
    if len(pairs) > limits.AXES:
        raise rb.LimitError(f"{len(pairs)} varied inputs are past the limit of {limits.AXES}")
    drafts: list[_Draft] = []
    for typed, values in pairs:
        try:
            draft = _draft(rulesets, typed, values)
        except ValueError as error:
            raise rb.InputError(f"vary {typed}: {error}") from None
        if rb.find_name(draft.name, [each.name for each in drafts]):
            raise rb.InputError(f"vary {typed}: is varied twice. Put all its values in one list.")
        drafts.append(draft)
    limits.check_cells(len(rulesets) * prod(draft.size for draft in drafts), cells)
    return [_axis(draft) for draft in drafts]


def pairs_of(vary: Vary) -> list[tuple[str, Any]]:
    items = [vary] if isinstance(vary, str) else vary.items() if isinstance(vary, Mapping) else vary
    pairs = [_pair(item) if isinstance(item, str) else item for item in items]
    return [(name, list(islice(v, limits.CELLS + 1)) if isinstance(v, Iterator) else v) for name, v in pairs]


def _pair(text: str) -> tuple[str, str]:
    name, equals, values = text.partition("=")
    return name.strip(), values if equals else "all"


def _draft(rulesets: Sequence[rb.Ruleset], typed: str, values: Any) -> _Draft:
    takers = [rules for rules in rulesets if own_name(rules, typed)]
    if not takers:
        raise ValueError(unknown_input(rulesets, typed))
    name = own_name(takers[0], typed) or typed
    whole = name.partition(".")[0]
    spec = takers[0].inputs[whole]
    if "." in name:
        if takers[0].inputs.is_plain(whole):
            raise ValueError(f"{whole} has no parts: vary it whole")
        spec = rb.Input("distance" if _is_measured(values, takers[0]) else "part")
    if isinstance(values, str):
        return _Draft(name, spec, takers, _typed_parts(name, spec, takers, values))
    if not isinstance(values, Iterable) or isinstance(values, Mapping):
        raise ValueError(f"expected a list, a range or text such as '0..3', got {type(values).__name__}")
    if isinstance(values, range):
        count = max(0, -((values.start - values.stop) // values.step))  # `len` overflows.
        listed: Steps | list[Any] = Steps(values.start, values.step, count)
    else:
        count = len(listed := list(islice(values, limits.CELLS + 1)))
    if not count:
        raise ValueError("has no values")
    if isinstance(listed, list) and count > limits.CELLS:
        raise rb.LimitError(f"vary {typed}: its values are past the limit of {limits.CELLS:,} cells")
    return _Draft(name, spec, takers, [listed])


def _is_measured(values: Any, rules: rb.Ruleset) -> bool:
    """Whether the values for a part of an input, whose type only its game knows, are typed as distances."""
    first = values[0] if isinstance(values, list | tuple) and values else values
    with suppress(ValueError):
        last = split_values(first, "part")[-1].rpartition("..")[2].partition(":")[0] if isinstance(first, str) else ""
        return rules.units.split(last)[0] > 0
    return False


def _typed_parts(name: str, spec: rb.Input, takers: Sequence[rb.Ruleset], text: str) -> list[Steps | Sequence[Any]]:
    word = text.strip().lower()
    if name == "distance" and word == "bands":
        return []
    if word == "all" and word not in spec.choices:
        if spec.type not in ("flag", "choice"):
            example = f"10{takers[0].units.default}..50{takers[0].units.default}:10{takers[0].units.default}"
            raise ValueError(f"needs its values, as in {name}={example if spec.type == 'distance' else '1,2,3'}")
        choices = (choice for rules in takers for choice in rules.inputs[own_name(rules, name) or name].choices)
        return [[False, True] if spec.type == "flag" else list(dict.fromkeys(choices))]
    parts: list[Steps | Sequence[Any]] = []
    for item in split_values(text, spec.type):
        if spec.type != "text" and is_range(item):
            parts.append(read_range(item, takers[0] if spec.type == "distance" else None))
        elif spec.many and not rb.find_name(item, spec.choices):
            parts.append([item.replace("+", ",")])
        else:
            parts.append([item])
    return parts


def _axis(draft: _Draft) -> Axis:
    name, spec, takers, parts = draft
    if not parts:
        return Axis(name, by_band=True)
    items = list(chain.from_iterable(parts))
    if spec.type == "part":
        return Axis(name, items, [_part_value(item) for item in items])
    if spec.type != "distance" or spec.many:
        given = [str(item) if isinstance(item, Measured) else item for item in items]
        return Axis(name, given, [_value(name, takers, item) for item in given])
    try:
        distances = [item if type(item) is Measured else Measured(*takers[0].units.split(str(item))) for item in items]
    except ValueError as error:
        raise rb.InputError(f"vary {name}: {error}") from None
    amounts, unit = in_one_unit(distances, takers[0])
    for rules in takers[1:]:
        for used in {each.unit for each in distances if each.amount}:
            try:
                rules.units.find(used)
            except ValueError as error:
                raise rb.InputError(f"{rules.name}: vary {name}: {error}") from None
    return Axis(name, [str(each) if each.amount else f"0 {unit}" for each in distances], amounts, unit)


def _part_value(item: Any) -> Value:
    with suppress(ValueError):
        return rb.parse_number(str(item))
    return str(item)


def _value(name: str, takers: Sequence[rb.Ruleset], item: Any) -> Value:
    """An item as the first ruleset to accept it reads it."""
    errors = []
    for rules in takers:
        own = own_name(rules, name) or name
        try:
            exact: Value | tuple[Any, ...] = rules.inputs.read({own: item}).get(own)
        except rb.InputError as error:
            errors.append(error)
            continue
        if isinstance(exact, Value):
            return exact
        return (rules.inputs.text(own, exact) or "none") if rules.inputs.is_plain(own) else str(item)
    raise rb.InputError(f"vary {errors[0]}")
