"""The text of a game file: one line for each value, and the comments among them."""

import re
from collections.abc import Mapping
from typing import Any

import rangeband as rb
from rangeband_encounters.flat import flat

_TOKENS = re.compile(r'''"""(?:[^\\]|\\.)*?"{3,5}|\'\'\'.*?'{3,5}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|(#[^\n]*)''', re.DOTALL)


def lines(table: Mapping[str, Any]) -> str:
    """A line for each of the table's keys."""
    return "".join(f"{rb.toml_key(key)} = {rb.toml_value(value)}\n" for key, value in table.items())


def dotted_lines(table: Mapping[str, Any], *keys: str) -> str:
    """A line for each value, however deep."""
    return "".join(f"{rb.toml_key(*path)} = {rb.toml_value(value)}\n" for path, value in flat(table, *keys).items())


def comments(text: str) -> str:
    """Only the comments of some TOML, each on its own line."""
    return "".join(f"{found}\n" for found in _TOKENS.findall(text) if found) if "#" in text else ""
