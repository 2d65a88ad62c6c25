"""A ruleset's inputs: their definitions checked, and what people type read against them."""

import keyword
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import attrs

from rangeband.dice.notation import Notation
from rangeband.errors import InputError, Problem
from rangeband.exact import Number, decimal_text
from rangeband.followed import Followed, plain
from rangeband.model import Input
from rangeband.names import find_name, fold, identifier, listed, match_name, quoted, unknown
from rangeband.rules.convert import Mistakes, convert, mistakes_in
from rangeband.rules.fields import Between, Distance, Point
from rangeband.rules.scalars import Reading, read_name, split_list
from rangeband.toml_files import parse_value
from rangeband.units import Units

INPUT_TYPES: dict[str, Any] = {
    "flag": bool,
    "whole": int,
    "number": Fraction,
    "distance": Distance,
    "choice": str,
    "text": str,
    "point": Point,
    "dice": Notation,
}
_UNSAID = {"flag": False, "whole": 0, "number": 0, "distance": 0, "point": (0, 0)}
_RESERVED = ("band", "settings", "subtotal", "true", "false")
_SIMPLE = {str, int, bool}
_SHOWN = 20
_REMEMBERED = 10_000


class Inputs(Mapping[str, Input]):
    """The inputs of one ruleset, by name, with each one's choices filled in and its default read."""

    def __init__(self, reading: Reading, types: Mapping[str, Any]) -> None:
        assert reading.units is not None
        self._units: Units = reading.units
        self._reading = reading._replace(typed=True)
        self._types = {**INPUT_TYPES, **types}
        self._inputs: dict[str, Input] = {}
        self._read: dict[tuple[str, type, Any], Any] = {}
        self.defaults: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Input:
        return self._inputs[name]

    def __iter__(self) -> Any:
        return iter(self._inputs)

    def __len__(self) -> int:
        return len(self._inputs)

    @property
    def types(self) -> dict[str, Any]:
        """Each input's type, for `Slot.of_type`."""
        return {name: input_type(spec.type, spec.choices, spec.many) for name, spec in self.items()}

    def define(self, key: str, spec: Input, taken: Iterable[str] = ()) -> None:
        """Raises `ValueError` or `Mistakes`."""
        name = identifier(key)
        if not name.isidentifier() or keyword.iskeyword(name) or name in (*_RESERVED, *taken):
            raise ValueError("this name is taken or cannot be used in a formula: choose another")
        self._inputs[name] = self.checked(spec)
        self.defaults[name] = self._inputs[name].default

    def checked(self, spec: Input) -> Input:
        """The definition with its choices filled in and its default read. Raises `Mistakes`."""
        step = "type"
        try:
            spec = attrs.evolve(spec, type=match_name("type", spec.type, self._types))
            step = "table"
            if spec.table:
                table = match_name("table", spec.table, self._reading.tables)
                spec = attrs.evolve(spec, table=table, choices=tuple(self._reading.tables[table]))
            step = "choices"
            if spec.type == "choice" and not spec.choices and not spec.table:
                raise ValueError("is missing: list the choices, or name their table")
            if spec.choices and spec.type not in ("choice", "whole"):
                raise ValueError("only a choice has choices")
            step = "min" if spec.min is not None else "max"
            if (spec.min, spec.max) != (None, None) and spec.type not in ("whole", "number"):
                raise ValueError("only a number has bounds")
            if spec.min is not None and spec.max is not None and spec.min > spec.max:
                raise ValueError("is above max")
            step = "default"
            if spec.default is not None:
                default = self._value(spec, spec.default, self._reading._replace(typed=False))
            elif spec.optional or spec.required:
                default = None
            else:
                default = () if spec.many else _UNSAID.get(spec.type)
                if default == 0 and not (spec.min or 0) <= 0 <= (spec.max or 0):
                    raise ValueError("is missing, and 0 is out of bounds: give one, or say required = true")
        except ValueError as error:
            raise Mistakes(mistakes_in(error, step)) from None
        return attrs.evolve(spec, default=default)

    def find(self, typed: str) -> str | None:
        """The input that `typed` names, if there is one. `spray.width` names `spray`."""
        return find_name(typed.partition(".")[0], self._inputs)

    def read(self, typed: Mapping[str, Any]) -> dict[str, Any]:
        """The given inputs under their own names, as exact values. `None`, or an optional "none", is not given."""
        values: dict[str, Any] = {}
        for key, raw in (typed if self._inputs.keys() >= typed.keys() else self._gathered(typed)).items():
            seen = (key, type(raw), raw) if type(raw) in _SIMPLE else None
            value = self._read.get(seen) if seen else None
            if value is None:
                if raw is None or (type(raw) is str and raw in ("none", "None") and self._inputs[key].optional):
                    continue
                try:
                    value = raw if type(raw) is Followed else self._value(self._inputs[key], raw, self._reading)
                except ValueError as error:
                    found = mistakes_in(error, key)[:_SHOWN]
                    raise InputError.of((Problem(_file(typed, key), *each) for each in found), key) from None
                if seen and len(self._read) < _REMEMBERED:
                    self._read[seen] = value
            values[key] = value
        return values

    def is_plain(self, name: str) -> bool:
        """Whether an input has one of the core's types, and not a plugin's, such as a scene's tables."""
        return self._inputs[name].type in INPUT_TYPES

    def missing(self, name: str) -> InputError:
        return InputError(f"{name}: is missing. Expected {self.expected(name)}.", about=name)

    def expected(self, name: str) -> str:
        """What may be typed for an input, in words."""
        spec = self._inputs[name]
        if spec.type == "choice":
            return f"{'any' if spec.many else 'one'} of: {listed(spec.choices)}"
        words = {
            "flag": "yes or no",
            "whole": "a whole number",
            "number": "a number",
            "distance": f"a distance with its unit ({listed(self._units.names)})",
            "text": "text",
            "dice": "dice such as 2d6+1, or a number",
            "point": "two numbers, as x,y",
        }.get(spec.type, "TOML, best kept in a situation file")
        return ", ".join(filter(None, (words, str(Between(spec.min, spec.max)), *(f"or {w}" for w in spec.choices))))

    def text(self, name: str, value: Any) -> str:
        """An exact value as a person would write it."""
        distance = name in self._inputs and self._inputs[name].type == "distance"
        return value_text(value, self._units if distance else None)

    def _gathered(self, typed: Mapping[str, Any]) -> dict[str, Any]:
        """The inputs under their own names, with `spray.width=2` put inside `spray`."""
        gathered: dict[str, Any] = {}
        for key in sorted(typed, key=lambda key: "." in key):
            name, part = self.find(key), key.partition(".")[2]
            if name is None:
                raise InputError.of([Problem(_file(typed, key), (), unknown("input", key, self._inputs))], key)
            if part:
                whole = gathered.get(name) or {}
                if not isinstance(whole, Mapping):
                    raise InputError(f"{key}: {name} is already given whole", about=name)
                gathered[name] = {k: v for k, v in whole.items() if fold(k) != fold(part)} | {part: typed[key]}
            elif gathered.get(name) is not None:
                raise InputError.of([Problem(_file(typed, key), (key,), "given twice, in two spellings")], name)
            else:
                gathered[name] = typed[key]
        return gathered

    def _value(self, spec: Input, raw: Any, reading: Reading) -> Any:
        if not spec.many:
            return self._item(spec, raw, reading)
        items = split_list(raw)
        if not isinstance(items, list | tuple):
            raise ValueError(f"expected a list, got {quoted(raw)}")
        if list(items) == ["none"] and "none" not in spec.choices:
            return ()
        return tuple(self._item(spec, item, reading) for item in items)

    def _item(self, spec: Input, raw: Any, reading: Reading) -> Any:
        if spec.type == "choice":
            choices = self._reading.tables[spec.table] if spec.table else spec.choices
            return match_name("choice", read_name(raw), choices)
        if isinstance(raw, Notation) and spec.type == "dice":
            return raw
        if isinstance(raw, str) and (word := find_name(raw, spec.choices)):
            return word
        if isinstance(raw, str) and spec.type not in INPUT_TYPES:
            raw = parse_value(raw)
        return Between(spec.min, spec.max).check(convert(raw, self._types[spec.type], reading))


def input_type(name: str, choices: object, many: object) -> Any:
    """The type of an input's value, from those three keys of its definition."""
    wanted = INPUT_TYPES.get(find_name(name, INPUT_TYPES) or "", Any)
    if wanted is int and choices:
        wanted = Any
    return tuple[wanted, ...] if many else wanted  # type: ignore[valid-type]


def value_text(value: Any, units: Units | None) -> str:
    """An exact value as a person would write it. With `units`, a number is a distance."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ",".join(value_text(item, units) for item in value)
    if isinstance(value, Number):
        return units.text(value) if units else decimal_text(plain(value))
    return "" if value is None else str(value)


def _file(typed: Mapping[str, Any], key: str) -> str:
    """The situation file that gave an input, if one did."""
    files = getattr(typed, "files", {})
    found = find_name(key, files)
    return "" if found is None else str(files[found])
