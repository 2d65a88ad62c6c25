"""Values that are changed for one question, as in `weapons.rifle.damage=2d6`."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple, get_args

import attrs

from rangeband.dice.notation import Notation
from rangeband.errors import InputError, Keys, Problem
from rangeband.names import find_name, unknown
from rangeband.rules.convert import mistakes_in
from rangeband.rules.fields import NameIn, bare, entry_type, fields_of, mark_of
from rangeband.rules.layers import Layer, spelling
from rangeband.rules.short_steps import is_step
from rangeband.rules.structure import Shape
from rangeband.rules.typed import input_type, toml_of

CHANGED = "changed value"  # What stands for the name of a file.


class _Place(NamedTuple):
    keys: Keys
    wanted: Any
    value: Any  # What the ruleset has there now.


class Changes:
    """Finds the places that dotted keys name. A change may set any value, but adds no entry to a table."""

    def __init__(self, shape: Shape, data: Mapping[str, Any], stock_modifiers: Collection[str]) -> None:
        self._shape = shape
        self._data = data
        self._stock_modifiers = stock_modifiers

    def layer(self, changes: Mapping[str, Any]) -> Layer:
        """The changes as a last file. Raises `InputError`."""
        data: dict[str, Any] = {}
        for dotted, typed in changes.items():
            try:
                for keys, value in self._values(_Place((), None, self._data), dotted, typed):
                    table = data
                    for key in keys[:-1]:
                        table = table.setdefault(key, {})
                    if table.setdefault(keys[-1], value) != value:
                        raise ValueError("is given twice, in two spellings")
            except ValueError as error:
                raise InputError.of((Problem("", *each) for each in mistakes_in(error, dotted)), dotted) from None
        return Layer(CHANGED, data)

    def _values(self, place: _Place, dotted: str, typed: Any) -> Iterator[tuple[Keys, Any]]:
        parts = dotted.split(".")
        while parts:
            place, parts = self._step(place, parts)
        if place.keys == ("plugins",) or (place.keys[0] == "sheets" and place.keys[2:] in ((), ("file",))):
            raise ValueError("only a ruleset's own file can change that")
        if typed is None:
            raise ValueError("expected a value, got nothing")
        value = toml_of(typed.strip() if isinstance(typed, str) else typed, place.wanted, self._shape.reading)
        if isinstance(value, Mapping):
            for key, inner in value.items():
                yield from self._values(place, key, inner)
        elif isinstance(place.value, dict) and bare(place.wanted) is not Any:
            raise ValueError("is a whole table: say which of its values")
        else:
            yield place.keys, value

    def _step(self, place: _Place, parts: list[str]) -> tuple[_Place, list[str]]:
        """The place that the first parts name, and the parts that are left. A name may have a dot in it."""
        held = place.value if isinstance(place.value, dict) else {}
        known = self._known(place, held)
        for count in range(len(parts), 0, -1):
            typed = ".".join(parts[:count]).strip("\"' ")
            key = find_name(typed, known)
            if key is not None and spelling(key) == spelling(typed):
                value = held.get(find_name(key, held) or key)
                return _Place((*place.keys, key), self._type(place, key, value), value), parts[count:]
        # A plugin that reads a table in its own way also checks its keys.
        if is_step(place.keys) or (held and bare(place.wanted) is Any and place.keys[0] != "lookups"):
            return _Place((*place.keys, parts[0]), Any, None), parts[1:]
        raise ValueError(unknown("key", parts[0], known))

    def _known(self, place: _Place, held: Mapping[str, Any]) -> Collection[str]:
        wanted = bare(place.wanted)
        if not place.keys:
            return self._shape.types
        if place.keys == ("modifiers",):
            return [*held, *self._stock_modifiers]
        if entry_type(wanted):
            mark = mark_of(get_args(wanted)[0])
            if isinstance(mark, NameIn):
                return self._shape.reading.tables.get(mark.table, ())
            return self._shape.reading.tables[place.keys[0]] if len(place.keys) == 1 else held
        return fields_of(wanted) if attrs.has(wanted) and wanted is not Notation else held

    def _type(self, holder: _Place, key: str, value: Any) -> Any:
        wanted = bare(holder.wanted)
        if not holder.keys:
            return self._shape.types[key]
        if key == "default" and holder.keys[0] in ("inputs", "columns") and attrs.has(wanted):
            return input_type(holder.value["type"], holder.value.get("choices"), holder.value.get("many"))
        found = fields_of(wanted)[key].type if attrs.has(wanted) else entry_type(wanted) or Any
        return bool if found is Any and isinstance(value, bool) else found
