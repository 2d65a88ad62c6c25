"""From merged TOML to typed tables, finding every mistake on the way."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args, get_origin

import attrs

from rangeband import limits
from rangeband.errors import PluginError, RulesetError
from rangeband.model import Declaration
from rangeband.names import Names, suggest, unknown
from rangeband.rules.convert import Reading, structure
from rangeband.rules.layers import Merged
from rangeband.rules.tables import CORE_TABLES
from rangeband.units import Units

_MOST = {"bands": limits.BANDS, **dict.fromkeys(("inputs", "modifiers", "refusals"), limits.RULES)}


def table_types(declarations: Sequence[Declaration]) -> dict[str, Any]:
    """The type of each top-level key: the core's, then the plugins'."""
    types = dict(CORE_TABLES)
    for declared in declarations:
        if declared.tables is None:
            continue
        for field in attrs.fields(attrs.resolve_types(declared.tables)):
            if field.name in types:
                owner = declared.tables.__module__
                raise PluginError(f"plugin {owner!r}, hook declare: another plugin has the table {field.name!r}")
            types[field.name] = field.type
    return types


def read_tables(
    merged: Merged, types: Mapping[str, Any], declarations: Sequence[Declaration]
) -> tuple[dict[str, Any], Reading]:
    """The tables that could be read. The mistakes in the rest join `merged.problems`."""
    names = {key: merged.data.get(key, {}) for key, wanted in types.items() if get_origin(wanted) is dict}
    names = {key: Names(table if isinstance(table, dict) else {}) for key, table in names.items()}
    for key, most in _MOST.items():
        if len(names[key]) > most:
            raise RulesetError([merged.problem((key,), f"more than the limit of {most:,} {key}")])
    names["subjects"] = Names({name: None for declared in declarations for name in declared.subjects})
    reading = Reading(None, names)
    optional = {
        field.name
        for declared in declarations
        if declared.tables
        for field in attrs.fields(declared.tables)
        if field.default is not attrs.NOTHING
    }

    def entries(key: str) -> dict[str, Any]:
        """A table read entry by entry, so that formulas can still be checked against the good ones."""
        key_type, entry_type = get_args(types[key])
        good = {}
        for name, entry in names[key].items():
            try:
                good[structure(name, key_type, reading)] = structure(entry, entry_type, reading)
            except ValueError as error:
                lacking = "is missing" in str(error)
                if not (lacking and (key, name) in merged.incomplete):
                    merged.complain_of(error, key, name)
                    if lacking and (hint := suggest(name, good)):
                        merged.complain((key, name), f"is a new entry.{hint}")
        return good

    for key in [key for key in merged.data if key not in types]:
        merged.complain((key,), unknown("key", key, [*types, "extends", "remove"]))
    tables: dict[str, Any] = {}
    for key, wanted in types.items():
        try:
            if key in optional and key not in merged.data:
                continue
            if get_origin(wanted) is dict and isinstance(merged.data.get(key, {}), dict):
                tables[key] = entries(key)
            elif key in merged.data or attrs.has(wanted):
                tables[key] = structure(merged.data.get(key, {}), wanted, reading)
            elif key not in CORE_TABLES:
                raise ValueError("is missing")
        except ValueError as error:
            merged.complain_of(error, key)
        if get_origin(wanted) is dict:
            tables.setdefault(key, {})
        if key == "units":
            if not tables[key]:
                raise RulesetError([*merged.problems, merged.problem((key,), "needs a unit, such as m.size = 1")])
            reading = Reading(Units(tables[key]), names)
    return tables, reading
