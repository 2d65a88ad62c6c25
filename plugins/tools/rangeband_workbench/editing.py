"""Changing values in someone's TOML, and leaving their comments and layout as they are."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import rangeband as rb

MEND_FIRST = "First mend the mistake that is marked in the text."
_NO_SURE_PLACE = "The way that the text is laid out leaves no sure place for this. Change it in the text."
_IN_A_HEADER = r"^[ \t]*\[[^\n.]*\.[ \t]*"
_IN_ANY_KEY = r"(?:^|[.{,])[ \t]*"


def parsed(text: str) -> dict[str, Any]:
    try:
        return rb.parse_toml(text, "the text")
    except rb.InputError:
        raise rb.InputError(MEND_FIRST) from None


def with_tables(text: str, tables: Mapping[rb.Keys, Mapping[str, Any]], comment: str = "") -> str:
    """The text with these tables' values. Tables that it lacks go at its end, under the `comment`."""
    data = parsed(text)
    lines: list[str] = []
    others: list[tuple[rb.Keys, Any]] = []
    for keys, table in tables.items():
        header = _as_written(data, keys)
        if not header or header[-1] in _table_at(data, header[:-1]):
            others += rb.toml_leaves(table, header)
        else:
            _table_at(data, header).update(table)
            lines += [f"[{rb.toml_key(*header)}]", *lines_of(table), ""]
    appended = with_lines(text, lines[:-1], comment) if lines else text
    if not _gives(appended, data):
        # They belong inside a table that is written in braces.
        appended, others = text, [leaf for keys, table in tables.items() for leaf in rb.toml_leaves(table, keys)]
    return _with_values(appended, others) if others else appended


def with_value(text: str, keys: Sequence[str], value: Any) -> str:
    """The text with a value set or, for `None`, removed."""
    if value is None:
        return _with_values(text, [(tuple(keys), None)])
    return with_tables(text, {tuple(keys[:-1]): {keys[-1]: value}})


def with_key(text: str, keys: Sequence[str], name: str) -> str:
    """The text with the last of `keys` renamed, in the same place among its fellows."""
    wanted = parsed(text)
    *path, old = _as_written(wanted, keys)
    table = _table_at(wanted, path)
    table[name] = table.pop(old)
    # tomlkit cannot rename a key without moving it.
    spellings = "|".join(map(re.escape, (old, rb.toml_value(old), f"'{old}'")))
    for before in (_IN_A_HEADER, _IN_ANY_KEY):
        pattern = rf"({before})(?:{spellings})(?=[ \t]*[.=\]])"
        renamed = re.sub(pattern, lambda found: found[1] + rb.toml_key(name), text, flags=re.MULTILINE)
        if _gives(renamed, wanted):
            return renamed
    raise rb.InputError(_NO_SURE_PLACE)


def lines_of(table: Mapping[str, Any]) -> list[str]:
    return [f"{rb.toml_key(key)} = {rb.toml_value(value)}" for key, value in table.items()]


def with_lines(text: str, lines: Sequence[str], comment: str = "") -> str:
    """The text with a paragraph at its end. Two marks keep On/off from taking the comment for a rule."""
    paragraph = [f"## {comment}", *lines] if comment else lines
    return "\n".join([text.rstrip(), "", *paragraph, ""]).lstrip("\n")


def _with_values(text: str, values: Sequence[tuple[rb.Keys, Any]]) -> str:
    """tomlkit can misplace a key in a table that is written in parts, so its work is held against the plain data."""
    import tomlkit

    wanted = parsed(text)
    for keys, value in values:
        _put(wanted, keys, value)
    with suppress(tomlkit.exceptions.TOMLKitError, LookupError):
        document = tomlkit.parse(text)
        for keys, value in values:
            _put(document, keys, None if value is None else tomlkit.value(rb.toml_value(value)))
        if _gives(rewritten := tomlkit.dumps(document), wanted):
            return rewritten
    raise rb.InputError(_NO_SURE_PLACE)


def _put(root: Any, keys: rb.Keys, value: Any) -> None:
    *path, last = _as_written(root, keys)
    table = _table_at(root, path)
    if value is None:
        table.pop(last, None)
    else:
        table[last] = value


def _as_written(table: Mapping[str, Any], keys: Sequence[str]) -> rb.Keys:
    """The keys as the text already spells them, which may be in another case."""
    spelled = []
    for key in keys:
        spelled.append(rb.find_name(key, table) or key)
        inner = table.get(spelled[-1])
        table = inner if isinstance(inner, Mapping) else {}
    return tuple(spelled)


def _table_at(table: Any, path: Sequence[str]) -> Any:
    for key in path:
        if key not in table:
            table[key] = {}
        table = table[key]
        if not isinstance(table, Mapping):
            raise rb.InputError(f"{key} is written as a value in the text, so nothing can be put inside it.")
    return table


def _gives(text: str, wanted: Mapping[str, Any]) -> bool:
    try:
        return rb.parse_toml(text, "the text") == wanted
    except rb.InputError:
        return False
