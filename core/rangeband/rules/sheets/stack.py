"""`[sheets]`: each spreadsheet's rows become a layer, under the TOML of the file that names it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import attrs

from rangeband.errors import InputError, RulesetError
from rangeband.model import Declaration
from rangeband.names import find_name, unknown
from rangeband.rules.convert import MISSING, convert
from rangeband.rules.draft import merged_only
from rangeband.rules.fields import bare, entry_type
from rangeband.rules.layers import Layer
from rangeband.rules.scalars import Reading
from rangeband.rules.structure import Shape
from rangeband.rules.tables import SheetRule

_NEEDED_FIRST = ("units", "columns", "sheets")  # No sheet can be read without these, so none can give them.
_NOT_TRUSTED = "these rules did not come from a file, so they read none: write the rows out in TOML"


def sheet_files(layer: Layer) -> dict[str, str]:
    """The file that a layer names for each table. Anything else that it says is checked later."""
    sheets = layer.data.get("sheets")
    files = {}
    for table, rule in sheets.items() if isinstance(sheets, dict) else ():
        if isinstance(rule, dict) and isinstance(file := rule.get(find_name("file", rule)), str):
            files[table] = file
    return files


def row_type(types: Mapping[str, Any], table: str) -> Any:
    """The type of a table's rows, or `None` if a sheet cannot fill it."""
    row: Any = None if table in _NEEDED_FIRST else entry_type(types.get(table))
    return row if bare(row) is Any or entry_type(row) or attrs.has(row) else None


def no_rows(types: Mapping[str, Any], table: str) -> str:
    tables = [name for name in types if row_type(types, name)]
    return f"{unknown('table of rows', table, tables)} [columns.NAME] makes a new one."


def with_sheets(layers: Sequence[Layer], defaults: Sequence[Layer], declarations: Sequence[Declaration]) -> list[Layer]:
    """The layers, with their sheets' rows. Raises `RulesetError`."""
    rules = [dict(_rules_of(layers, place)) for place in range(len(layers))]
    _require_files(layers, {table for each in rules for table in each})
    rows: list[list[Layer]] = [[] for _ in layers]
    # The bands come first, since other sheets have their names for headings.
    for of_bands in (True, False):
        merged = merged_only(("units", "columns", "bands"), [*defaults, *_stacked(layers, rows)])
        shape = Shape(merged, declarations, rough=True)
        if not of_bands:
            merged.check()
        for layer, own_rules, own_rows in zip(layers, rules, rows, strict=True):
            for table, rule in own_rules.items():
                if (table == "bands") == of_bands:
                    own_rows.append(_rows(layer, table, rule, shape))
    return _stacked(layers, rows)


def _rules_of(layers: Sequence[Layer], place: int) -> Iterator[tuple[str, SheetRule]]:
    """How to read each sheet of one layer. Later files may change that or remove it, until one names its own."""
    for table in sheet_files(layers[place]):
        said = list(layers[: place + 1])
        for later in layers[place + 1 :]:
            if table in sheet_files(later):
                said.append(later._replace(data={"remove": later.data.get("remove")}))
                break
            said.append(later)
        merged = merged_only(["sheets"], said)
        sheets = merged.data.get("sheets")
        if isinstance(sheets, dict) and (key := find_name(table, sheets)):
            try:
                yield table, convert(sheets[key], SheetRule, Reading(None, {}))
            except ValueError as error:
                merged.complain_of(error, "sheets", key)
                merged.check()


def _require_files(layers: Sequence[Layer], named: Collection[str]) -> None:
    merged = merged_only(["sheets"], layers)
    sheets = merged.data.get("sheets")
    for table in sheets if isinstance(sheets, dict) else ():
        if find_name(table, named) is None:
            merged.complain(("sheets", table, "file"), f"{MISSING}: give the name of a CSV file, in quotes")
    merged.check()


def _rows(layer: Layer, typed: str, rule: SheetRule, shape: Shape) -> Layer:
    from rangeband.rules.sheets.sheet import Sheet  # Most rulesets have none, and start sooner without it.

    table = find_name(typed, shape.types) or typed
    if typed not in layer.sheets:
        raise RulesetError([layer.problem(("sheets", typed, "file"), _NOT_TRUSTED)])
    if (row := row_type(shape.types, table)) is None:
        raise RulesetError([layer.problem(("sheets", typed), no_rows(shape.types, table))])
    try:
        if rule.unit:
            shape.units.find(rule.unit)
    except ValueError as error:
        raise RulesetError([layer.problem(("sheets", typed, "unit"), str(error))]) from None
    file, text = layer.sheets[typed]
    try:
        sheet = Sheet(file, text, row, rule, shape.reading)
    except InputError as error:
        raise RulesetError(error.problems) from None
    return Layer(file, {table: sheet.rows}, layer.own, cells=sheet.problem)


def _stacked(layers: Sequence[Layer], rows: Sequence[Sequence[Layer]]) -> list[Layer]:
    """A file's `remove` acts on its base, so it comes before the file's sheets."""
    stack = []
    for layer, sheets in zip(layers, rows, strict=True):
        first = {key: value for key, value in layer.data.items() if key in ("extends", "remove")}
        rest = {key: value for key, value in layer.data.items() if key not in first}
        stack += [layer._replace(data=first), *sheets, layer._replace(data=rest)]
    return stack
