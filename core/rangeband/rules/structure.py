"""From merged TOML to typed tables, finding every mistake on the way."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import Any, get_args

import attrs

from rangeband import limits
from rangeband.errors import Keys, RulesetError
from rangeband.model import Declaration
from rangeband.names import Names, find_name, quoted, suggest, unknown
from rangeband.rules.columns import declared_types, with_columns
from rangeband.rules.convert import MISSING, convert, mistakes_in
from rangeband.rules.fields import entry_type, fields_of
from rangeband.rules.layers import table_at
from rangeband.rules.merge import Merged
from rangeband.rules.scalars import Reading
from rangeband.rules.slots import Slot
from rangeband.rules.tables import CORE_TABLES
from rangeband.units import Unit, Units

_MOST = {"bands": limits.BANDS, **dict.fromkeys(("inputs", "modifiers", "refusals"), limits.RULES)}


class Shape:
    """What a ruleset's values must be: each table's type, the names of their entries, and the units.

    A `rough` one is made before every table has its rows, so it leaves out the columns' defaults, which may name some.
    """

    def __init__(self, merged: Merged, declarations: Sequence[Declaration], rough: bool = False) -> None:
        self.declared = declared_types(declarations)
        self.types = CORE_TABLES | self.declared
        self._needed = {
            name
            for each in declarations
            if each.tables
            for name, field in fields_of(each.tables).items()
            if field.default is attrs.NOTHING
        }
        columns = {} if "columns" in self.declared else table_at(merged.data, "columns")
        of_rows = [key for key, wanted in self.types.items() if entry_type(wanted)]
        of_rows += [key for key in columns if find_name(key, self.types) is None]
        names = {key: Names(dict.fromkeys(table_at(merged.data, key))) for key in of_rows}
        names["subjects"] = Names({name: None for declared in declarations for name in declared.subjects})
        for key, most in _MOST.items():
            if len(names[key]) > most:
                raise RulesetError([merged.problem((key,), f"more than the limit of {most:,} {key}")])
        self.reading = Reading(None, names)
        units = self._entries(merged, "units", {}, {})
        if not units and ("units" in merged.data or names["bands"]):
            merged.complain(("units",), "needs a unit, such as m.size = 1")
            merged.check()
        self.units = Units(units or {"m": Unit(Fraction(1))})
        self.reading = Reading(self.units, names)
        if columns:
            self.types = with_columns(self.types, merged, self.reading, rough)
        self.slots = Slot(self.types, self.reading)

    def read(self, merged: Merged, data: Mapping[str, Any], tables: Mapping[str, Any]) -> dict[str, Any]:
        """The tables that could be read. The mistakes in the rest join `merged.problems`.

        `data` and `tables` are those of a ruleset of this shape: what `merged` shares with it is not read again.
        """
        for key in [key for key in merged.data if key not in self.types]:
            merged.complain((key,), self._stranger(key, merged.data[key]))
        found: dict[str, Any] = {}
        for key, wanted in self.types.items():
            value = merged.data.get(key)
            if key in tables and value is data.get(key):
                found[key] = tables[key]
            elif value is None and key in self.declared and key not in self._needed:
                continue
            elif entry_type(wanted):
                found[key] = self._entries(merged, key, table_at(data, key), tables.get(key, {}))
            elif value is not None or attrs.has(wanted):
                try:
                    found[key] = convert({} if value is None else value, wanted, self.reading)
                except ValueError as error:
                    merged.complain_of(error, key)
            elif key in self._needed:
                merged.complain((key,), MISSING)
        return found

    def _entries(self, merged: Merged, key: str, before: Mapping[str, Any], read: Mapping[str, Any]) -> dict[str, Any]:
        """A table read entry by entry, so that formulas can still be checked against the good ones."""
        key_type, row_type = get_args(self.types[key])
        table, good = merged.data.get(key, {}), {}
        if not isinstance(table, dict):
            merged.complain((key,), f"expected a table, got {quoted(table)}")
            return {}
        for name, entry in table.items():
            try:
                if entry is before.get(name) and name in read:
                    good[name] = read[name]
                else:
                    good[convert(name, key_type, self.reading)] = convert(entry, row_type, self.reading)
            except ValueError as error:
                _complain_of_entry(merged, error, (key, name), good)
        return good

    def _stranger(self, key: str, value: Any) -> str:
        message = unknown("key", key, [*self.types, "extends", "remove"])
        rows = isinstance(value, dict) and all(isinstance(row, dict) for row in value.values())
        if rows and not suggest(key, self.types, nearness=0.85):
            message += f" A table of your own needs [columns.{key}]."
        return message


def _complain_of_entry(merged: Merged, error: ValueError, keys: Keys, others: Collection[str]) -> None:
    lacking = any(text == MISSING or not inner for inner, text in mistakes_in(error))
    if lacking and keys in merged.incomplete:
        return
    merged.complain_of(error, *keys)
    in_toml = merged.layers[merged.origin(keys).order].locate is None
    if lacking and in_toml and (hint := suggest(keys[-1], others)):
        merged.complain(keys, f"is a new entry.{hint}")
