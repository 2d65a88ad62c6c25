"""Values as text: in a game file's lines, and in what is said of them."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeVar, cast

import attrs

import rangeband as rb

T = TypeVar("T")
Flat = dict[tuple[str, ...], Any]  # Nested tables, as each value under the keys that lead to it. A list is one value.

_TOKENS = re.compile(r'''"""(?:[^\\]|\\.)*?"{3,5}|\'\'\'.*?'{3,5}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|(#[^\n]*)''', re.DOTALL)
_LONGEST = 70  # Of one input in a sentence. The file and --json have it whole.


def storable(value: Any) -> Any:
    """A value as it will read when it comes back from the file."""
    if isinstance(value, Mapping):
        return {storable(str(key)): storable(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [storable(item) for item in value]
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else rb.fraction_text(value)
    if value != value:  # It would never equal itself as it was stored.
        raise rb.InputError("nan cannot be kept in a game file")
    if isinstance(value, int | Decimal | float):
        return Decimal(str(value)) if isinstance(value, float) else value
    raise rb.InputError(f"a {type(value).__name__} cannot be kept in a game file: give text, numbers, lists or tables")


def structured(tables: object, kind: type[T], place: str) -> T:
    """Like `rb.structure`, but a key must be spelt exactly, since actions are added up by their keys as they stand."""
    read = rb.structure(tables, kind, place)
    for *_, key in sorted(set(_paths(tables)) - set(_paths(attrs.asdict(cast(Any, read)))), key=len):
        raise rb.InputError(f"{place}: {key}: expected in lower case, spelt as the rest of the file has it")
    return read


def _paths(value: object, *path: str) -> Iterator[tuple[str, ...]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield (*path, key)
            yield from _paths(item, *path, key)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _paths(item, *path)


def flat(table: Mapping[str, Any], *keys: str) -> Flat:
    values: Flat = {}
    for key, value in table.items():
        values |= flat(value, *keys, key) if isinstance(value, dict) else {(*keys, key): value}
    return values


def nested(values: Flat) -> dict[str, Any]:
    """The tables again, without any `None`. Where a key is both a value and a table, the later stands."""
    table: dict[str, Any] = {}
    for keys, value in ((keys, value) for keys, value in values.items() if value is not None):
        inner = table
        for key in keys[:-1]:
            if not isinstance(inner.get(key), dict):
                inner[key] = {}
            inner = inner[key]
        inner[keys[-1]] = value
    return table


def lines(table: Mapping[str, Any]) -> str:
    """A line for each of the table's keys."""
    return "".join(f"{rb.toml_key(key)} = {rb.toml_value(value)}\n" for key, value in table.items())


def dotted_lines(table: Mapping[str, Any], *keys: str) -> str:
    """A line for each value, however deep."""
    return "".join(f"{rb.toml_key(*path)} = {rb.toml_value(value)}\n" for path, value in flat(table, *keys).items())


def comments(text: str) -> str:
    """Only the comments of some TOML, each on its own line."""
    return "".join(f"{found}\n" for found in _TOKENS.findall(text) if found) if "#" in text else ""


def is_signed(value: object) -> bool:
    """A number with a sign adjusts a count, where one without replaces it."""
    return str(value).lstrip().startswith(("+", "-", "\u2212"))


def counted(number: int, thing: str) -> str:
    return f"1 {thing}" if number == 1 else f"{number:,} {thing}s"


def measures_text(rules: rb.Ruleset, measures: Mapping[str, int]) -> str:
    """`hits 2, wounds 1`, in the ruleset's order and without those that are 0."""
    names = (name for name in rules.measures if measures.get(name))
    return ", ".join(f"{rules.measures[name].label.lower()} {measures[name]:,}" for name in names)


def value_text(value: Any) -> str:
    return value if isinstance(value, str) else rb.toml_value(value)


def typed_text(inputs: Mapping[str, Any], between: str = " ") -> str:
    """Inputs as they would be typed."""
    pairs = (f"{key}={value_text(value)}" for key, value in inputs.items())
    return between.join(pair if len(pair) <= _LONGEST else f"{pair[: _LONGEST - 3]}..." for pair in pairs)
