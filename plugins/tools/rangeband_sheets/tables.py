"""`[sheets]` as it is written, and the tables that a sheet can fill."""

import attrs

import rangeband as rb

_NEEDED_FIRST = ("units", "columns", "sheets")  # No sheet can be read without these, so none can give them.


@attrs.frozen
class SheetRule:
    """A CSV file whose rows join a table. `unit` is for distances that are bare numbers."""

    file: str
    unit: str = ""
    rename: dict[str, str] = attrs.Factory(dict)
    skip: tuple[str, ...] = ()


@attrs.frozen
class Tables:
    sheets: dict[str, SheetRule]


def tables_of_rows(slots: rb.Slot) -> list[str]:
    """The tables whose entries the user names, and which are tables in their turn."""
    named = [table for table in slots.keys or () if slots[table].kind == "table" and slots[table].keys is None]
    return [table for table in named if slots[table][""].kind in ("table", "any") and table not in _NEEDED_FIRST]


def find_table(slots: rb.Slot, typed: str) -> str:
    """Raises `InputError`."""
    tables = tables_of_rows(slots)
    if (table := rb.find_name(typed, tables)) is None:
        raise rb.InputError(f"{rb.unknown('table of rows', typed, tables)} [columns.NAME] makes a new one.")
    return table
