"""A spreadsheet's cell as the TOML value that it stands for."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import rangeband as rb

BLANK = ("", "-", "–", "—", "−")
DISTANCES = ("distance", "length")
NUMBERS = ("whole", "number", *DISTANCES)
DATE = re.compile(r"[0-9]+-(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|[0-9]+[-/.][0-9]+[-/.]20[0-9]{2}")

# A spreadsheet saves a tick box in the language of its user.
FALSE = ("false", "falsch", "faux", "falso", "onwaar", "falskt", "falsk", "usann", "epätosi", "fałsz", "ложь")
_TRUE = ("wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "sant", "sand", "sann", "tosi", "prawda", "истина")
_FLAGS = dict.fromkeys(FALSE, False) | dict.fromkeys((*_TRUE, "x", "✓", "✔", "☑"), True)
_CURRENCY = re.compile(r"\s*(?:[A-Z]{0,2}\$|[£€¥₹₽]|CHF|kr\b\.?|zł|Kč)\s*")
_GROUP_MARK = re.compile(r"(?<=[0-9])[\s'’](?=[0-9]{3}(?![0-9/]))")  # As in 1 250,5 and 1'250.5.
_BARE_NUMBER = re.compile(r"[-+−]?[0-9][0-9.,\s'’]*")
_AS_A_NUMBER = {"any": "number", "formula": "number", "distance formula": "distance"}
_WIDE = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # East Asian keyboards type these for ASCII.
_EXPONENT = re.compile(r"[0-9]+(?:\.[0-9]+)?[eE][-+]?[0-9]{1,2}(?![0-9])")
_DIGITS = re.compile(r"[0-9][0-9.,]*[0-9]")
_WITH_DECIMAL_MARK = {
    ",": re.compile(r"(?:[0-9]+|[1-9][0-9]{0,2}(?:\.[0-9]{3})+),[0-9]+|[1-9][0-9]{0,2}(?:\.[0-9]{3}){2,}"),
    ".": re.compile(r"(?:[0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+)\.[0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3}){2,}"),
}
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
# A spreadsheet would take such text for a formula, a date or a decimal, unless an apostrophe comes first.
_MISREAD = re.compile(r"'*(?:[-+=@–—−\s]|[0-9]+(?:[-/.][0-9]+)+$|$)")


def kept_as_text(text: str) -> str:
    return f"'{text}" if _MISREAD.match(text) else text


def text_of(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _MISREAD.match(cell) else cell


def kind_of(cell: str, kind: str) -> str:
    """What a cell of this `kind` of column holds. Where a formula may stand, so may a plain number."""
    return _AS_A_NUMBER[kind] if kind in _AS_A_NUMBER and _BARE_NUMBER.fullmatch(cell) else kind


def decimal_mark(numbers: Iterable[str], separator: str) -> str | None:
    """Whether a sheet writes one and a half with a point or with a comma, if its cells show that."""
    marks: set[str] = set()
    for cell in numbers:
        digits = _DIGITS.search(_GROUP_MARK.sub("", cell)) if "." in cell or "," in cell else None
        if digits and not _EITHER_WAY.fullmatch(digits[0]):
            marks.update(mark for mark, form in _WITH_DECIMAL_MARK.items() if form.fullmatch(digits[0]))
    if not marks and separator == ",":
        return "."
    return marks.pop() if len(marks) == 1 else None


def cell_value(cell: str, slot: rb.Slot, unit: str, mark: str | None) -> Any:
    """`mark` is the sheet's `decimal_mark`. Raises `ValueError`."""
    text, kind = text_of(cell), kind_of(cell, slot.kind)
    if kind == "flag" and text.lower() in _FLAGS:
        return _FLAGS[text.lower()]
    if kind in NUMBERS:
        text = _GROUP_MARK.sub("", _CURRENCY.sub("", text.translate(_WIDE)))
        text = _DIGITS.sub(lambda digits: _with_a_point(digits[0], mark, kind == "whole"), text)
        text = _EXPONENT.sub(lambda number: format(Decimal(number[0]), "f"), text)
    if kind in DISTANCES and text[-1:].isdigit():
        if not unit and kind == "distance" and text.strip("0."):
            example = slot.units.default
            raise ValueError(f"{cell[:50]!r} needs a unit: write '{text} {example}', or say unit = '{example}'")
        text = f"{text} {unit}".strip()
    return slot.read(text)


def _with_a_point(digits: str, mark: str | None, whole: bool) -> str:
    if not _EITHER_WAY.fullmatch(digits):
        mark = "," if _WITH_DECIMAL_MARK[","].fullmatch(digits) else "."
    elif mark is None:
        thousands = re.sub("[.,]", "", digits)
        if whole:  # Nobody gives a whole number three decimals.
            return thousands
        raise ValueError(f"{digits} may be {thousands} or a decimal: save the column with no thousands separator")
    return digits.replace(".", "").replace(",", ".") if mark == "," else digits
