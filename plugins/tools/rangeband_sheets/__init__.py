"""Spreadsheets as rows of a ruleset's tables. The plugin is active in any ruleset that has `[sheets]`."""

import rangeband as rb
from rangeband_sheets.export import table_csv
from rangeband_sheets.sheet import Sheet, read_sheet
from rangeband_sheets.stack import sheets_as_read, with_sheets
from rangeband_sheets.tables import Tables, tables_of_rows

__all__ = ["Sheet", "read_sheet", "sheets_as_read", "table_csv", "tables_of_rows"]


@rb.hookimpl
def declare() -> rb.Declaration:
    return rb.Declaration(tables=Tables, layers=with_sheets)
