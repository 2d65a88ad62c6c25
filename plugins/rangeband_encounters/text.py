"""TOML with one line for each value. tomli-w spells the keys and values, but would spread an action over a page."""

import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

import tomli_w

import rangeband as rb
from rangeband_encounters.changes import leaves

# tomli-w leaves these as they are, and they would command a terminal that shows the file.
_CONTROLS = re.compile("[\x80-\x9f\u2028-\u202e\u2066-\u2069]")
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


def key_text(*keys: str) -> str:
    return ".".join(key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else value_text(key) for key in keys)


def value_text(value: Any) -> str:
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{key_text(key)} = {value_text(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(value_text, value))}]"
    text = tomli_w.dumps({"a": value}).removeprefix("a = ").removesuffix("\n")
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def lines(table: Mapping[str, Any]) -> str:
    """A line for each of the table's keys."""
    return "".join(f"{key_text(key)} = {value_text(value)}\n" for key, value in table.items())


def dotted_lines(table: Mapping[str, Any], *keys: str) -> str:
    """A line for each value, however deep."""
    return "".join(f"{key_text(*path)} = {value_text(value)}\n" for path, value in leaves(table, *keys))


def comments(text: str) -> str:
    """Only the comments of some TOML, each on its own line."""
    return "".join(f"{found}\n" for found in _TOKENS.findall(text) if found) if "#" in text else ""
