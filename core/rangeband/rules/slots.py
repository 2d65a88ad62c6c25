"""The places in a ruleset: the keys that each has, and what text that is typed for it stands for in TOML."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, get_args, get_origin

import attrs

from rangeband.dice.notation import Notation
from rangeband.exact import Number, decimal_text, parse_number
from rangeband.rules.convert import convert
from rangeband.rules.fields import (
    Distance,
    DistanceFormula,
    FormulaText,
    Length,
    NameIn,
    bare,
    entry_type,
    fields_of,
    long_form,
    mark_of,
)
from rangeband.rules.scalars import Reading, item_types, split_list
from rangeband.toml_files import parse_value
from rangeband.units import Units

_PLACES = 12
_KINDS: dict[Any, str] = {
    bool: "flag",
    int: "whole",
    Fraction: "number",
    float: "number",
    Distance: "distance",
    Length: "length",
    FormulaText: "formula",
    DistanceFormula: "distance formula",
    Notation: "dice",
    Any: "any",
}


class Slot:
    """A place for a value. `rules.slots["weapons"]["bow"]["damage"].read("2D6")` gives that as TOML would."""

    def __init__(self, wanted: Any, reading: Reading) -> None:
        self._wanted = wanted  # A type, or a mapping from each key to its type.
        self._reading = reading

    @property
    def kind(self) -> str:
        """Such as `flag`, `whole`, `distance`, `formula` or `table`, or else `other`."""
        if isinstance(self._wanted, Mapping):
            return "table"
        wanted = bare(self._wanted)
        return _KINDS.get(wanted) or ("table" if attrs.has(wanted) or entry_type(wanted) else "other")

    @property
    def keys(self) -> Collection[str] | None:
        """The keys that a table here may have, or `None` if their names are the user's."""
        if isinstance(self._wanted, Mapping):
            return self._wanted.keys()
        wanted = long_form(self._wanted)
        if entry_type(wanted):
            key = get_args(wanted)[0]
            if isinstance(mark := mark_of(key), NameIn):
                return self._reading.tables.get(mark.table, ())
            return get_args(key) if get_origin(key) is Literal else None
        if attrs.has(wanted) and wanted is not Notation:
            return fields_of(wanted).keys()
        return None if wanted is Any else ()

    @property
    def units(self) -> Units:
        assert self._reading.units is not None
        return self._reading.units

    def __getitem__(self, key: str) -> "Slot":
        if isinstance(self._wanted, Mapping):
            return self.of_type(self._wanted[key])
        wanted = long_form(self._wanted)
        return self.of_type(fields_of(wanted)[key].type if attrs.has(wanted) else entry_type(wanted) or Any)

    def of_type(self, wanted: Any) -> "Slot":
        """A place in the same ruleset for any type that a table's field may have."""
        return Slot(wanted, self._reading)

    def read(self, value: Any) -> Any:
        """Typed text, or a plain Python value, as TOML would give it. Raises `ValueError`."""
        wanted = bare(self._wanted)
        mark = mark_of(wanted)
        typed = self._reading._replace(typed=True)
        if isinstance(value, Notation):
            value = str(value)
        if wanted is Any or mark in ("formula", "face"):
            return _guessed(value)
        if mark == "point":
            convert(value, wanted, typed)
            return [self.of_type(Length).read(item) for item in split_list(value)]
        if get_origin(wanted) in (tuple, list):
            items = _items(value)
            return [self.of_type(each).read(item) for item, each in zip(items, item_types(items, wanted), strict=True)]
        if self.kind == "table":
            return parse_value(value) if isinstance(value, str) and value.startswith("{") else value
        if isinstance(mark, NameIn):  # The name is checked once every table has its rows.
            return convert(value, str, typed)
        exact = convert(value, self._wanted, typed)
        if wanted in (bool, str) or get_origin(wanted) is Literal:
            return exact
        return _number(Fraction(str(exact))) if wanted in (int, Fraction, float) else _guessed(value)


def _items(value: Any) -> list[Any]:
    if isinstance(value, str) and value.startswith("["):
        with suppress(ValueError):
            value = parse_value(value)
    items = split_list(value)
    return list(items) if isinstance(items, list | tuple) else [items]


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
            return parse_value(value)
        if "/" not in value:
            return _number(parse_number(value))
    return value


def _number(number: Number) -> int | Decimal | str:
    if number.denominator == 1:
        return int(number)
    return str(number) if 10**_PLACES % number.denominator else Decimal(decimal_text(number, _PLACES))
