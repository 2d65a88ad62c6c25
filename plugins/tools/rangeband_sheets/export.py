"""A ruleset's table as CSV, which `[sheets]` reads back to the same values."""

import csv
import io
import re
from collections.abc import Mapping
from typing import Any

import rangeband as rb
from rangeband_sheets.cells import kept_as_text
from rangeband_sheets.tables import find_table

_PLAIN_ITEM = re.compile(r"\w([\w -]*\w)?")


def table_csv(rules: rb.Ruleset, table: str) -> str:
    """A row for each entry, and a column for each key that any of them has."""
    name = find_table(rules.slots, table)
    rows = {entry: _row(rules, name, entry) for entry in rules.data.get(name, {})}
    columns = _in_order(rules, list({keys: None for row in rows.values() for keys in row}))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["name", *(_cell(_heading(rules, name, keys)) for keys in columns)])
    for entry, row in rows.items():
        writer.writerow([_cell(entry), *(_cell(row[keys]) if keys in row else "" for keys in columns)])
    return text.getvalue()


def _row(rules: rb.Ruleset, table: str, entry: str) -> dict[rb.Keys, Any]:
    values = rules.data[table][entry]
    if not isinstance(values, Mapping):
        raise rb.InputError(f"{table}.{entry}: is one value, and not a row of them")
    row = dict(rb.toml_leaves(values, empty=True))
    if marked := [".".join(keys) for keys in row if rules.origin(table, entry, *keys).stand_in]:
        row["stand_in",] = marked
    return row


def _in_order(rules: rb.Ruleset, columns: list[rb.Keys]) -> list[rb.Keys]:
    """As first written, with the keys of one table together and bands nearest first."""
    tables = list(dict.fromkeys(keys[0] for keys in columns))

    def place(keys: rb.Keys) -> tuple[bool, int, int]:
        band = rules.bands.index(keys[-1]) if len(keys) > 1 and keys[-1] in rules.bands else 0
        return keys == ("stand_in",), tables.index(keys[0]), band

    return sorted(columns, key=place)


def _heading(rules: rb.Ruleset, table: str, keys: rb.Keys) -> str:
    if table == "weapons" and keys[0] == "ranges" and len(keys) == 2:
        taken = ["name", "like", "stand_in", *(rules.slots[table][""].keys or ())]
        if rb.find_name(keys[1], taken) is None:
            return keys[1]
    return ".".join(f'"{key}"' if "." in key else key for key in keys)


def _cell(value: Any) -> str:
    if isinstance(value, list) and value and all(_PLAIN_ITEM.fullmatch(str(item).replace(".", "")) for item in value):
        value = ", ".join(map(str, value))
    if not isinstance(value, str):
        return rb.toml_value(value)
    return kept_as_text(value)
