"""What a sweep varies, and the values that each thing takes."""

from collections.abc import Sequence
from typing import Any, Literal

import attrs

import rangeband as rb

Value = rb.Number | bool | str | None
Kind = Literal["input", "value", "unit"]  # An input, a value of the ruleset, or a roster's shooter or target.


def is_number(value: Value) -> bool:
    return isinstance(value, rb.Number) and not isinstance(value, bool)


@attrs.frozen
class Axis:
    """One varied thing. `given` is what the rules are handed; `values` are the same, exact and in `unit`.

    A distance that goes `by_band` has neither, since each shot has stretches of its own.
    """

    name: str
    given: Sequence[Any] = attrs.field(default=(), repr=False)
    values: Sequence[Value] = attrs.field(default=(), repr=False)
    unit: str = ""
    by_band: bool = False
    kind: Kind = "input"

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


def own_name(rules: rb.Ruleset, typed: str) -> str | None:
    """What a ruleset calls an input, or a part of one such as `spray.width`."""
    name = rules.inputs.find(typed)
    _, dot, part = typed.partition(".")
    if name is None or (dot and rules.inputs.is_plain(name)):
        return None
    return name + dot + part


def input_value(rules: rb.Ruleset, name: str, given: Any) -> Value:
    """An input as the ruleset reads it. A list, a point or dice become text. Raises `InputError`."""
    exact: object = rules.inputs.read({name: given}).get(name)
    if isinstance(exact, Value):
        return exact
    return (rules.inputs.text(name, exact) or "none") if rules.inputs.is_plain(name) else str(given)


def unknown_input(rulesets: Sequence[rb.Ruleset], typed: str) -> str:
    if "." in typed and (whole := rulesets[0].inputs.find(typed)):
        return f"{whole} has no parts: give it whole"
    return rb.unknown("input", typed, dict.fromkeys(name for rules in rulesets for name in rules.inputs))


def depth_in(rules: rb.Ruleset, key: str) -> int:
    """How many steps of a key such as `weapons.rifle.damage` the ruleset has."""
    table: Any = rules.data
    steps = key.split(".")
    for depth, step in enumerate(steps):
        if not isinstance(table, dict) or (found := rb.find_name(step.strip("'\""), table)) is None:
            return depth
        table = table[found]
    return len(steps)
