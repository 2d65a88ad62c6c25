"""The line on which a TOML text gives a value. tomllib keeps no positions."""

import re
from functools import lru_cache
from typing import Any

from rangeband.errors import Keys
from rangeband.names import find_name

_PART = r"""[\w-]++|"[^"\n]*+"|'[^'\n]*+'"""
_KEY = rf"(?:{_PART})(?:\s*+\.\s*+(?:{_PART}))*+"
_HEADER = rf"\s*+(\[\[?)\s*+({_KEY})\s*+\]"
_ASSIGNMENT = rf"\s*+({_KEY})\s*+="
_LONG_QUOTES = "\"\"\"|'''"

_Lines = dict[str, tuple[int, Any]]  # Each key's line, and the keys inside it.


def line_of(text: str, keys: Keys) -> int | None:
    """The line of the value at `keys`, or else of the nearest table around it. The first `[[item]]` is "1"."""
    line, table = None, _lines(text)
    for key in keys:
        if (name := find_name(key, table)) is None:
            break
        line, table = table[name]
    return line


@lru_cache(maxsize=4)
def _lines(text: str) -> _Lines:
    root: _Lines = {}
    table = root
    in_long_text = False
    for number, line in enumerate(text.removeprefix("\ufeff").split("\n"), 1):
        if in_long_text:
            pass
        elif header := re.match(_HEADER, line):
            table = _enter(root, header[2], number)
            if header[1] == "[[":
                table = _enter(table, str(len(table) + 1), number)
        elif assignment := re.match(_ASSIGNMENT, line):
            _enter(table, assignment[1], number)
        in_long_text ^= len(re.findall(_LONG_QUOTES, line)) % 2 == 1
    return root


def _enter(table: _Lines, dotted: str, line: int) -> _Lines:
    for part in re.findall(_PART, dotted):
        table = table.setdefault(part.strip("\"'"), (line, {}))[1]
    return table
