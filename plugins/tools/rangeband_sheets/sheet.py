"""One spreadsheet as the rows of a table."""

from collections.abc import Collection, Mapping
from itertools import zip_longest
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_sheets import limits
from rangeband_sheets.cells import BLANK, DATE, FALSE, NUMBERS, cell_value, decimal_mark, kind_of, text_of
from rangeband_sheets.grid import Row, read_grid, sheet_error
from rangeband_sheets.headings import NAME, SKIPPED, Heading, Headings
from rangeband_sheets.tables import SheetRule, find_table

_A_DATE = "the spreadsheet has made a date of it, {!r}: format the cell as text, and type it again"
_UNUSED = (*BLANK, *FALSE)  # A column of tick boxes is saved as FALSE in every row below the last.


def read_sheet(
    rules: rb.Rulebook,
    text: str,
    table: str | None,
    *,
    file: str = "the table",
    options: Mapping[str, Any] | None = None,
    more: Collection[str] = (),
) -> "Sheet":
    """CSV, or cells pasted from a spreadsheet, as rows for `table`. `options` are those of `[sheets]`.

    With no table the headings are the inputs, and `more` whose cells stay text. Raises `InputError`.
    """
    rule = rb.structure({**(options or {}), "file": file}, SheetRule, file)
    if table is not None:
        return Sheet(file, text, rules.slots[find_table(rules.slots, table)][""], rule)
    row = rules.slots.of_type(rules.inputs.types | dict.fromkeys(more, str))
    return Sheet(file, text, row, rule, entries=False)


class _Column(NamedTuple):
    place: int
    written: str
    heading: Heading
    cells: tuple[str, ...]


class Sheet:
    """`rows` maps each name to its values, as TOML would give them. Making one raises `InputError`."""

    def __init__(self, file: str, text: str, row: rb.Slot, rule: SheetRule, entries: bool = True) -> None:
        self.file = file
        self.rows: dict[str, dict[str, Any]] = {}
        self._problems: list[rb.Problem] = []
        self._numbers: dict[str, int] = {}
        headings = Headings(row, rule, entries)
        self._grid = read_grid(text, file, lambda cell: headings.find(cell) is not None)
        self.separator = self._grid.separator
        self._columns = self._read_headings(headings)
        self._raise_problems()
        rows = self._named_rows()
        valued = [(column, column.heading.slot) for column in self._columns if column.heading.slot]
        numbers = [cell for column, slot in valued for cell in _numbers(column.cells, slot.kind)]
        mark = decimal_mark(numbers, self._grid.separator)
        for column, slot in valued:
            self._fill(rows, column, slot, mark)
        self._raise_problems()

    def columns_read(self) -> dict[int, tuple[str, ...]]:
        """Each column that is not skipped, by its place: its heading, and then its cells."""
        return {column.place: (column.written, *column.cells) for column in self._columns}

    def problem(self, keys: rb.Keys, message: str) -> rb.Problem:
        """A mistake at its cell. `keys` are a row's name, and then the keys within the row."""
        number = self._numbers.get(keys[0]) if keys else None
        if number is None:
            return rb.Problem(self.file, (), message)
        at = [each.written for each in self._columns if each.heading.keys == keys[1 : len(each.heading.keys) + 1]]
        return self._at(number, keys[0], at[0] if at else ".".join(keys[1:]), message)

    def _at(self, number: int, name: str, column: str, message: str) -> rb.Problem:
        place = f"row {number} ({name[:50]})" if name else f"row {number}"
        if column:
            place += f", column {' '.join(column.split())[:50]}"
        return rb.Problem(self.file, (), f"{place}: {message}", number)

    def _complain(self, problem: rb.Problem) -> None:
        self._problems.append(problem)
        if len(self._problems) >= rb.limits.MISTAKES:
            self._raise_problems()

    def _raise_problems(self) -> None:
        if self._problems:
            raise rb.InputError.of(sorted(self._problems, key=lambda problem: problem.line or 0))

    def _read_headings(self, headings: Headings) -> list[_Column]:
        top, rows = self._grid.headings, self._grid.rows
        if max(len(row.cells) for row in (top, *rows)) * len(rows) > limits.CELLS:
            raise sheet_error(self.file, f"more than the limit of {limits.CELLS:,} cells")
        down = zip_longest(top.cells, *(row.cells for row in rows), fillvalue="")
        used = [(place, cells[0], cells[1:]) for place, cells in enumerate(down, 1) if any(cells)]
        used = [column for column in used if headings.find(column[1]) is not SKIPPED]
        names = next((place for place, written, _ in used if headings.find(written) is NAME), used[0][0] if used else 0)
        columns: dict[rb.Keys | None, _Column] = {}
        for place, written, cells in used:
            heading = NAME if place == names else headings.find(written, names=False)
            if heading is None and not written:
                if not _counts_rows(cells):
                    self._complain(self._no_heading(place, cells))
            elif DATE.fullmatch(written):
                self._complain(self._at(top.number, "", str(place), _A_DATE.format(written)))
            elif heading is None:
                self._complain(self._at(top.number, "", "", headings.unknown(written)))
            elif twin := columns.get(heading.keys):
                self._complain(self._at(top.number, "", written, f"gives the same key as {twin.written[:50]!r}"))
            else:
                columns[None if heading is NAME else heading.keys] = _Column(place, written, heading, cells)
        if None not in columns:
            self._complain(self._at(top.number, "", "", "every column is skipped, so none names the rows"))
        return list(columns.values())

    def _no_heading(self, place: int, cells: tuple[str, ...]) -> rb.Problem:
        number, cell = next((row.number, cell) for row, cell in zip(self._grid.rows, cells, strict=True) if cell)
        advice = f"Give it one, or put quotes around a cell that holds {self._grid.separator!r}."
        return self._at(number, "", str(place), f"{cell[:50]!r} has no heading. {advice}")

    def _named_rows(self) -> list[tuple[Row, str]]:
        """Each row with its name, or with none if it is to be passed over."""
        names = next(column for column in self._columns if column.heading is NAME)
        first: dict[str, int] = {}
        rows = []
        for place, row in enumerate(self._grid.rows):
            name = "" if names.cells[place] in BLANK else " ".join(text_of(names.cells[place]).split())
            if not name:
                if any(column.cells[place].lower() not in _UNUSED for column in self._columns):
                    self._complain(self._at(row.number, "", names.written, "has values, but no name"))
            elif (number := first.setdefault(rb.name_key(name), row.number)) != row.number:
                self._complain(self._at(row.number, name, "", f"has the same name as row {number}"))
                name = ""
            else:
                self.rows[name], self._numbers[name] = {}, row.number
            rows.append((row, name))
        return rows

    def _fill(self, rows: list[tuple[Row, str]], column: _Column, slot: rb.Slot, mark: str | None) -> None:
        *tables, key = column.heading.keys
        values: dict[str, Any] = {}
        for (row, name), cell in zip(rows, column.cells, strict=True):
            if not name or cell in BLANK:
                continue
            try:
                if cell not in values:
                    values[cell] = cell_value(cell, slot, column.heading.unit, mark)
                _put(self.rows[name], tables, key, values[cell])
            except ValueError as error:
                cause = _A_DATE.format(cell) if DATE.fullmatch(cell) else str(error)
                self._complain(self._at(row.number, name, column.written, cause))


def _numbers(cells: tuple[str, ...], kind: str) -> list[str]:
    return [cell for cell in set(cells) if kind_of(cell, kind) in NUMBERS]


def _put(row: dict[str, Any], tables: list[str], key: str, value: Any) -> None:
    for table in tables:
        row = row.setdefault(table, {})
        if not isinstance(row, dict):
            raise ValueError(f"another column gives {table} whole")
    if key in row:
        raise ValueError(f"another column gives a part of {key}")
    row[key] = dict(value) if isinstance(value, dict) else value


def _counts_rows(cells: tuple[str, ...]) -> bool:
    """Whether a column only numbers the rows, as the one that a data frame writes does."""
    return len(cells) > 1 and any(cells == tuple(map(str, range(start, start + len(cells)))) for start in (0, 1))
