"""A roster's text as its top-level tables."""

import re
from typing import Any

import rangeband as rb

_KEYS = ("ruleset", "title", "units", "sheets")
_UNIT_HEADER = re.compile(r'^[ \t]*\[[ \t]*units\.([^"\]\n]+)\]', re.MULTILINE)
_BARE_OR_QUOTED = re.compile(r"[A-Za-z0-9_.-]+|'.*")


def top_level(text: str, name: str) -> dict[str, Any]:
    """Each key under its own spelling."""
    data: dict[str, Any] = {}
    for key, value in _parsed(text, name).items():
        if (found := rb.find_name(key, _KEYS)) is None:
            raise mistake(name, text, (), rb.unknown("key", key, _KEYS))
        if found in data:
            raise mistake(name, text, (key,), "given twice, in two spellings")
        if found in ("ruleset", "title") and not (isinstance(value, str) and value.strip()):
            raise mistake(name, text, (key,), "expected text in quotes")
        data[found] = value
    if not isinstance(data.setdefault("units", {}), dict) or not (data["units"] or "sheets" in data):
        raise mistake(name, text, ("units",), "expected at least one, each in a table such as [units.NAME]")
    return data


def mistake(name: str, text: str, keys: rb.Keys, message: str) -> rb.InputError:
    return rb.InputError.of([rb.Problem(name, keys, message, rb.line_of(text, keys))])


def _parsed(text: str, name: str) -> dict[str, Any]:
    try:
        return rb.parse_toml(text, name)
    except rb.InputError:
        for header in _UNIT_HEADER.finditer(text):
            if not _BARE_OR_QUOTED.fullmatch(unit := header[1].strip()):
                line, quoted = text.count("\n", 0, header.start()) + 1, rb.toml_key("units", unit.strip("“”‘’")[:70])
                cause = f"line {line}: a name with a space, an accent or a sign needs straight quotes: write [{quoted}]"
                raise rb.InputError.of([rb.Problem(name, (), cause, line)]) from None
        raise
