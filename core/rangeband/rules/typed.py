"""A value as people type it, on a command line or in a cell, as the TOML value that it stands for."""

from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, get_args, get_origin

import attrs

from rangeband.dice.notation import Notation
from rangeband.errors import InputError
from rangeband.exact import Number, decimal_text, parse_number
from rangeband.names import find_name, quoted
from rangeband.rules.convert import convert
from rangeband.rules.fields import Length, NameIn, bare, mark_of
from rangeband.rules.inputs import INPUT_TYPES
from rangeband.rules.scalars import Reading, split_list
from rangeband.toml_files import parse_toml

_PLACES = 12


def toml_of(value: Any, wanted: Any, reading: Reading) -> Any:
    """Typed text, or a plain Python value, for a field of the type `wanted`. Raises `ValueError`."""
    kind = bare(wanted)
    mark = mark_of(kind)
    typed = reading._replace(typed=True)
    if isinstance(value, Notation):
        value = str(value)
    if kind is Any:
        return _guessed(value)
    if mark == "point":
        convert(value, kind, typed)
        return [toml_of(item, Length, reading) for item in split_list(value)]
    if get_origin(kind) in (tuple, list):
        return _list(value, kind, reading)
    if kind is not Notation and (attrs.has(kind) or get_origin(kind) is dict):
        return inline_toml(value) if isinstance(value, str) else value
    if mark in ("formula", "face"):
        return _guessed(value)
    if isinstance(mark, NameIn):  # The name is checked once every table has its rows.
        return convert(value, str, typed)
    exact = convert(value, wanted, typed)
    if kind in (bool, str) or get_origin(kind) is Literal:
        return exact
    if kind in (int, Fraction, float):
        return _number(Fraction(str(exact)))
    return _guessed(value)


def input_type(name: str, choices: object, many: object) -> Any:
    """The type for `toml_of` of an input's value, from those three keys of its definition."""
    wanted = INPUT_TYPES.get(find_name(name, INPUT_TYPES) or "", Any)
    if wanted is int and choices:
        wanted = Any
    return tuple[wanted, ...] if many else wanted  # type: ignore[valid-type]


def inline_toml(text: str) -> Any:
    try:
        return parse_toml(f"value = {text}", quoted(text))["value"]
    except InputError:
        raise ValueError(f"expected a table or a list as TOML writes it, got {quoted(text)}") from None


def _list(value: Any, wanted: Any, reading: Reading) -> list[Any]:
    if isinstance(value, str) and value.startswith("["):
        with suppress(ValueError):
            value = inline_toml(value)
    items = split_list(value)
    if not isinstance(items, list | tuple):
        items = [items]
    types = get_args(wanted)
    if types[-1] is ... or get_origin(wanted) is list:
        types = types[:1] * len(items)
    elif len(types) != len(items):
        raise ValueError(f"expected a list of {len(types)}, got {quoted(items)}")
    return [toml_of(item, each, reading) for item, each in zip(items, types, strict=True)]


def _guessed(value: Any) -> Any:
    """Where any kind of value may stand, what is written as a whole number, a flag or a list is one."""
    if isinstance(value, Fraction | float):
        return _number(Fraction(str(value)))
    if isinstance(value, tuple):
        return list(map(_guessed, value))
    if not isinstance(value, str):
        return value
    if value.lower() in ("true", "false"):
        return value.lower() == "true"
    with suppress(ValueError):
        if value.startswith(("[", "{")):
            return inline_toml(value)
        if "/" not in value:
            return _number(parse_number(value))
    return value


def _number(number: Number) -> int | Decimal | str:
    if number.denominator == 1:
        return int(number)
    return str(number) if 10**_PLACES % number.denominator else Decimal(decimal_text(number, _PLACES))
