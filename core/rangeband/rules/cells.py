"""A spreadsheet's cell as the TOML value that it stands for."""

import re
from fractions import Fraction
from typing import Any

from rangeband.names import quoted
from rangeband.rules.convert import Reading
from rangeband.rules.fields import bare, mark_of
from rangeband.rules.typed import toml_of

BLANK = ("", "-", "–", "—", "−")

_TICKS = ("x", "✓", "✔", "☑")
_CURRENCY = re.compile(r"\s*[$£€¥₹]\s*")
_DIGITS = re.compile(r"[0-9][0-9.,]*[0-9]")
_DECIMAL_COMMA = re.compile(r"(?:[0-9]+|[1-9][0-9]{0,2}(?:\.[0-9]{3})+),[0-9]+|[1-9][0-9]{0,2}(?:\.[0-9]{3}){2,}")
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
# A spreadsheet would take text that begins so for a formula, unless an apostrophe comes first.
_KEPT_AS_TEXT = re.compile(r"'(?='*(?:[-+=@–—−\s]|$))")


def text_of(cell: str) -> str:
    return cell[1:] if _KEPT_AS_TEXT.match(cell) else cell


def holds_numbers(wanted: Any) -> bool:
    return bare(wanted) in (int, Fraction, float) or holds_distances(wanted)


def holds_distances(wanted: Any) -> bool:
    return mark_of(bare(wanted)) in ("distance", "length")


def has_decimal_comma(cell: str) -> bool:
    digits = _DIGITS.search(cell) if "," in cell else None
    return bool(digits and _DECIMAL_COMMA.fullmatch(digits[0]) and not _EITHER_WAY.fullmatch(digits[0]))


def cell_value(cell: str, wanted: Any, reading: Reading, unit: str, decimal_commas: bool) -> Any:
    """`decimal_commas` says that the sheet may come from where 1,5 is one and a half. Raises `ValueError`."""
    text = text_of(cell)
    if bare(wanted) is bool and text.lower() in _TICKS:
        return True
    if holds_numbers(wanted):
        text = _DIGITS.sub(lambda digits: _with_a_point(digits[0], decimal_commas), _CURRENCY.sub("", text))
    if text[-1:].isdigit() and holds_distances(wanted):
        if not unit and mark_of(bare(wanted)) == "distance" and text.strip("0.") and reading.units:
            example = reading.units.default
            raise ValueError(f"{quoted(cell)} needs a unit: write '{text} {example}', or say unit = '{example}'")
        text = f"{text} {unit}".strip()
    return toml_of(text, wanted, reading)


def _with_a_point(digits: str, decimal_commas: bool) -> str:
    if _EITHER_WAY.fullmatch(digits):
        if decimal_commas:
            whole = re.sub("[.,]", "", digits)
            raise ValueError(f"{digits} may be {whole} or a decimal: format the column without thousands separators")
        return digits
    return digits.replace(".", "").replace(",", ".") if _DECIMAL_COMMA.fullmatch(digits) else digits
