"""CSV text as a spreadsheet shows it: a row of headings, and rows of cells under it."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import rangeband as rb
from rangeband_sheets import limits

_SEPARATORS = ",;\t|"
_SAID_SEPARATOR = re.compile(r'"?sep=(.)"?\s*?\n', re.IGNORECASE)


class Row(NamedTuple):
    number: int  # As the spreadsheet numbers it.
    cells: list[str]


class Grid(NamedTuple):
    separator: str
    headings: Row
    rows: list[Row]


def sheet_error(file: str, cause: str, row: int | None = None) -> rb.InputError:
    return rb.InputError.of([rb.Problem(file, (), cause, row)])


def read_grid(text: str, file: str, is_heading: Callable[[str], bool]) -> Grid:
    """The headings are the first row with the most cells that are such. Raises `InputError`."""
    text = text.removeprefix("\ufeff")
    if kind := rb.kind_of_text(text):
        raise sheet_error(file, f"is {kind}, not CSV")
    said = _SAID_SEPARATOR.match(text)
    text = text[said.end() :] if said else text
    best, separator, headings = (0, False), ",", None
    for candidate in said[1] if said and said[1] in _SEPARATORS else _SEPARATORS:
        with suppress(rb.InputError):
            for row in islice(_rows(text, file, candidate), limits.TITLE_ROWS):
                # The first cell is over the names, and may say anything or nothing.
                score = (sum(map(is_heading, row.cells[1:])), any(row.cells[1:]))
                if score > best:
                    best, separator, headings = score, candidate, row
    rows = list(_rows(text, file, separator))
    if not rows:
        raise sheet_error(file, "is empty: expected a row of headings, and a row for each entry")
    headings = headings or rows[0]
    # Headings may come again, as at the top of each printed page.
    below = [row for row in rows if row.number > headings.number and row.cells != headings.cells]
    return Grid(separator, headings, below)


def _rows(text: str, file: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            cells = [cell.strip() for cell in cells]
            if any(cells) and not cells[0].startswith("```"):  # A table copied from a chat is fenced so.
                yield Row(number, cells)
    except csv.Error:
        cause = f"row {number + 1}: a cell begins with a quote, but does not end with one"
        raise sheet_error(file, cause, number + 1) from None
