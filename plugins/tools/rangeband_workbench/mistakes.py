"""Errors as the page shows them: beside the input, or on the line, that they are about."""

import re
from typing import Any

import rangeband as rb
from rangeband_workbench.shelf import HOUSE

_SHOWN = 30
_PART = r"""[\w-]++|"[^"\n]*+"|'[^'\n]*+'"""
_KEY = rf"(?:{_PART})(?:\s*+\.\s*+(?:{_PART}))*+"
_HEADER = re.compile(rf"\s*+(\[\[?)\s*+({_KEY})\s*+\]")
_ASSIGNMENT = re.compile(rf"\s*+({_KEY})\s*+=")


def failure(error: rb.RangebandError) -> dict[str, Any]:
    """`about` is the input that an error names, if it names one."""
    if isinstance(error, rb.Refusal):
        return rb.as_json(error) | {"about": error.rule}
    text = "\n".join(str(error).split("\n")[:_SHOWN])
    in_house = text.startswith(f"{HOUSE}: ")
    return {"error": text, "about": "" if in_house else re.split(r"[:. ]", text)[0], "in_house": in_house}


def mistakes(error: rb.RangebandError, text: str, name: str) -> list[dict[str, Any]]:
    """Each mistake in `text`, the file called `name`, with its line where that can be told."""
    lines = _lines_by_keys(text)
    found: list[dict[str, Any]] = []
    for told in str(error).split("\n")[:_SHOWN]:
        message = told.removeprefix(f"{name}: ")
        if place := re.match(r"not valid TOML: .*?\(at (?:line (\d+)|end of document)", message):
            line: int | None = int(place[1] or text.rstrip().count("\n") + 1)
        else:
            line = _line_of(re.split(r"\.|: ", message), lines)  # A message begins with its keys.
        found.append({"line": line, "message": message})
    return sorted(found, key=lambda each: each["line"] or 0)


def _lines_by_keys(text: str) -> dict[str, Any]:
    """A tree of the keys that begin lines, each as (line, the keys inside it). tomllib keeps no positions."""
    root: dict[str, Any] = {}
    table = root
    for number, line in enumerate(text.split("\n"), 1):
        if header := _HEADER.match(line):
            table = _enter(root, header[2], number)
            if header[1] == "[[":
                table = _enter(table, str(len(table) + 1), number)
        elif assignment := _ASSIGNMENT.match(line):
            _enter(table, assignment[1], number)
    return root


def _enter(table: dict[str, Any], dotted: str, line: int) -> dict[str, Any]:
    for part in re.findall(_PART, dotted):
        table = table.setdefault(part.strip("\"'"), (line, {}))[1]
    return table


def _line_of(keys: list[str], table: dict[str, Any]) -> int | None:
    """The line of the value at `keys`, or else of the nearest table around it."""
    line = None
    for key in keys:
        if (name := rb.find_name(key, table)) is None:
            break
        line, table = table[name]
    return line
