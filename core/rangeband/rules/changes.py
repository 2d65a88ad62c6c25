"""Values that are changed for one question, as in `weapons.rifle.damage=2d6`."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from rangeband.errors import InputError, Keys, Problem
from rangeband.names import find_name, name_key, unknown
from rangeband.rules.convert import mistakes_in
from rangeband.rules.inputs import input_type
from rangeband.rules.layers import Layer
from rangeband.rules.slots import Slot
from rangeband.rules.structure import Shape

CHANGED = "changed value"  # What stands for the name of a file.


class _Place(NamedTuple):
    keys: Keys
    slot: Slot
    value: Any  # What the ruleset has there now.


class Changes:
    """Finds the places that dotted keys name. A change may set any value, but adds no entry to a table."""

    def __init__(self, shape: Shape, data: Mapping[str, Any], stock_modifiers: Collection[str]) -> None:
        self._root = _Place((), shape.slots, data)
        self._entries = shape.reading.tables
        self._stock_modifiers = stock_modifiers

    def layer(self, changes: Mapping[str, Any]) -> Layer:
        """The changes as a last file. Raises `InputError`."""
        data: dict[str, Any] = {}
        for dotted, typed in changes.items():
            try:
                for keys, value in self._values(self._root, dotted, typed):
                    table = data
                    for key in keys[:-1]:
                        table = table.setdefault(key, {})
                        if not isinstance(table, dict):
                            raise ValueError(f"is a part of {key}, which is given whole as well")
                    if table.setdefault(keys[-1], value) != value:
                        raise ValueError("is given twice")
            except ValueError as error:
                raise InputError.of((Problem("", *each) for each in mistakes_in(error, dotted)), dotted) from None
        return Layer(CHANGED, data)

    def _values(self, place: _Place, dotted: str, typed: Any) -> Iterator[tuple[Keys, Any]]:
        parts = dotted.split(".")
        while parts:
            place, parts = self._step(place, parts)
        if place.keys == ("plugins",):
            raise ValueError("only a ruleset's own file can change that")
        if typed is None:
            raise ValueError("expected a value, got nothing")
        value = place.slot.read(typed.strip() if isinstance(typed, str) else typed)
        if isinstance(value, Mapping):
            for key, inner in value.items():
                yield from self._values(place, key, inner)
        elif place.slot.kind == "table":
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
            if key is not None and name_key(key) == name_key(typed):
                value = held.get(find_name(key, held) or key)
                return _Place((*place.keys, key), _slot(place, key, value), value), parts[count:]
        # A plugin that reads a table in its own way also checks its keys.
        if len(parts) == 1 and place.slot.kind == "any" and place.slot.keys is None and place.keys[0] != "lookups":
            return _Place((*place.keys, parts[0]), place.slot, None), []
        raise ValueError(unknown("key", parts[0], known))

    def _known(self, place: _Place, held: Mapping[str, Any]) -> Collection[str]:
        if (keys := place.slot.keys) is not None:
            return keys
        if place.keys == ("modifiers",):
            return [*held, *self._stock_modifiers]
        return self._entries.get(place.keys[0], held) if len(place.keys) == 1 else held


def _slot(holder: _Place, key: str, value: Any) -> Slot:
    slot = holder.slot[key]
    if slot.kind != "any":
        return slot
    if key == "default" and holder.keys[0] in ("inputs", "columns"):
        spec = {name_key(name): given for name, given in holder.value.items()}
        return slot.of_type(input_type(spec["type"], spec.get("choices"), spec.get("many")))
    return slot.of_type(bool) if isinstance(value, bool) and slot.keys is None else slot
