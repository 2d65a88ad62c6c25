"""The text of a game file: one line for each value, and the comments among them."""

import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

import rangeband as rb
from rangeband_encounters.changes import leaves

_TOKENS = re.compile(r'''"""(?:[^\\]|\\.)*?"{3,5}|\'\'\'.*?'{3,5}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|(#[^\n]*)''', re.DOTALL)


def storable(value: Any) -> Any:
    """A value as it will read when it comes back from the file."""
    if isinstance(value, Mapping):
        return {storable(str(key)): storable(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [storable(item) for item in value]
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else rb.fraction_text(value)
    if isinstance(value, int | Decimal | float):
        return Decimal(str(value)) if isinstance(value, float) else value
    raise rb.InputError(f"a {type(value).__name__} cannot be kept in a game file: give text, numbers, lists or tables")


def lines(table: Mapping[str, Any]) -> str:
    """A line for each of the table's keys."""
    return "".join(f"{rb.toml_key(key)} = {rb.toml_value(value)}\n" for key, value in table.items())


def dotted_lines(table: Mapping[str, Any], *keys: str) -> str:
    """A line for each value, however deep."""
    return "".join(f"{rb.toml_key(*path)} = {rb.toml_value(value)}\n" for path, value in leaves(table, *keys))


def comments(text: str) -> str:
    """Only the comments of some TOML, each on its own line."""
    return "".join(f"{found}\n" for found in _TOKENS.findall(text) if found) if "#" in text else ""
