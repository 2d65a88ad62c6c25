"""The rules as they stand, a table at a time, for a page that lets each value be changed."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

import rangeband as rb
from rangeband_workbench import limits
from rangeband_workbench.answers.fields import as_typed, fits_a_field
from rangeband_workbench.question import Reply
from rangeband_workbench.shelf import HOUSE

_FIRST = ("weapons", "bands", "modifiers", "steps")
_SWITCHED = ("modifiers", "refusals")


def stock(rules: rb.Ruleset, wanted: str, find: str, first: str) -> Reply:
    """The `wanted` table's entries, or those of them with `find` in their names. The one called `first` leads."""
    filled = [name for name, table in rules.data.items() if isinstance(table, Mapping) and table]
    tables = list(dict.fromkeys([*(name for name in _FIRST if name in filled), *filled]))
    chosen = wanted if wanted in tables else tables[0]
    table = rules.data[chosen]
    names = [name for name in table if find.strip().casefold() in name.casefold()]
    names.sort(key=lambda name: name != first)
    rows = [name for name in names if isinstance(table[name], Mapping)]
    loose = {name: table[name] for name in names if not isinstance(table[name], Mapping)}
    entries = [_entry(rules, (chosen,), loose)] if loose else []
    entries += [_entry(rules, (chosen, name), table[name]) for name in rows[: limits.ENTRIES]]
    return {"tables": tables, "table": chosen, "entries": entries, "more": len(rows[limits.ENTRIES :])}


def _entry(rules: rb.Ruleset, keys: rb.Keys, table: Mapping[str, Any]) -> Reply:
    if keys[0] in _SWITCHED:
        table = {**table, "enabled": table.get("enabled", True)}
    leaves = islice(rb.toml_leaves(table), limits.ENTRIES)
    return {"name": " ".join(keys[1:]), "values": [_value(rules, keys, inner, value) for inner, value in leaves]}


def _value(rules: rb.Ruleset, entry: rb.Keys, inner: rb.Keys, value: Any) -> Reply:
    origin = rules.origin(*entry, *inner)
    return {
        "keys": [*entry, *inner],
        "label": " ".join(inner).replace("_", " "),
        "typed": _typed(value),
        "kind": type(value).__name__,
        "own": origin.file == HOUSE,
        "stand_in": origin.stand_in,
    }


def _typed(value: Any) -> str:
    if not isinstance(value, list):
        return as_typed(value)
    items = list(map(as_typed, value))
    # A list is shown bare only where it would be read back as the same list.
    plain = fits_a_field(value) and all(isinstance(each, int) or str(each).replace(" ", "").isalpha() for each in value)
    return ", ".join(items) if plain and not any(isinstance(each, bool) for each in value) else rb.toml_value(value)
