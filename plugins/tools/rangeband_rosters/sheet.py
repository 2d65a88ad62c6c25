"""A roster's units from a spreadsheet: `[sheets.units]`, whose rows lie under the roster's own tables."""

from collections.abc import Mapping
from typing import Any

import rangeband as rb
from rangeband_rosters.reading import KEYS
from rangeband_sheets import read_sheet

_CARRIED = ("weapon", "weapons")


def sheet_options(sheets: object, roster: str) -> dict[str, Any]:
    """What the roster says of its sheet, with the `file` that it must name."""
    key = rb.find_name("units", sheets) if isinstance(sheets, dict) and len(sheets) == 1 else None
    options = sheets[key] if isinstance(sheets, dict) and key else None
    if not isinstance(options, dict) or not isinstance(file := options.get(rb.find_name("file", options)), str):
        cause = 'expected just [sheets.units], with file = "NAME.csv". Weapons come from the ruleset\'s sheets.'
        raise rb.InputError.of([rb.Problem(roster, ("sheets",), cause)])
    return {**{key: value for key, value in options.items() if not rb.find_name(key, ["file"])}, "file": file}


class UnitSheet:
    """`units` are the sheet's rows with the `written` tables laid over them, and then any other written units."""

    def __init__(self, rules: rb.Ruleset, file: str, options: Mapping[str, Any], written: Mapping[str, Any]) -> None:
        as_text = [*_CARRIED, *(key for key in KEYS if key not in rules.inputs)]
        self._sheet = read_sheet(rules, rb.read_text(file), None, file=file, options=options, more=as_text)
        self._written = {rb.find_name(name, self._sheet.rows) or name: table for name, table in written.items()}
        self.units: dict[str, Any] = {name: counted(row) for name, row in self._sheet.rows.items()}
        for name, table in self._written.items():
            self.units[name] = laid_over(self.units[name], table) if name in self.units else table

    def placed(self, problem: rb.Problem) -> rb.Problem:
        """A mistake at its cell, if that is where it came from."""
        _, name, *keys = problem.keys
        written = self._written.get(name, {})
        if name not in self._sheet.rows or not isinstance(written, dict) or (keys and rb.find_name(keys[0], written)):
            return problem
        if keys and keys[0] in _CARRIED:
            keys = [key for key in _CARRIED if key in self._sheet.rows[name]][:1]
        return self._sheet.problem((name, *keys), problem.message)


def counted(row: Mapping[str, Any]) -> dict[str, Any]:
    """A row with its `ammo` as a number. Any other text there is left to be refused, as it would be in TOML."""
    try:
        return {**row, "ammo": rb.parse_number(row["ammo"])} if isinstance(row.get("ammo"), str) else dict(row)
    except ValueError:
        return dict(row)


def laid_over(row: Mapping[str, Any], table: object) -> object:
    """A unit with the values of that table in place of its own. Any weapon there replaces all of its weapons."""
    if not isinstance(table, dict):
        return table
    replaced = [*table, *_CARRIED] if any(rb.find_name(key, table) for key in _CARRIED) else table
    return {key: value for key, value in row.items() if rb.find_name(key, replaced) is None} | table
