"""Changes to nested tables. A list is one value, and is replaced whole."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from typing import Any


def merged(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    """`under` with the changes in `over`. Neither is altered."""
    result = dict(under)
    for key, value in over.items():
        both = isinstance(value, Mapping) and isinstance(under.get(key), Mapping)
        result[key] = merged(under[key], value) if both else value
    return result


def without(table: Mapping[str, Any], gone: Mapping[str, Any]) -> dict[str, Any]:
    """`table` less each value that `gone` has, and any table which that empties."""
    result = dict(table)
    for key, value in gone.items():
        if isinstance(value, Mapping) and isinstance(table.get(key), Mapping):
            result[key] = without(table[key], value)
            if result[key]:
                continue
        result.pop(key, None)
    return result


def value_at(table: Any, keys: Iterable[str]) -> Any:
    """The value that those keys lead to, or `None`."""
    for key in keys:
        table = table.get(key) if isinstance(table, Mapping) else None
    return table


def nested(values: Iterable[tuple[Sequence[str], Any]]) -> dict[str, Any]:
    """The table whose `leaves` these are. A value of `None` is left out."""
    table: dict[str, Any] = {}
    for keys, value in values:
        if value is not None:
            inner = reduce(lambda outer, key: outer.setdefault(key, {}), keys[:-1], table)
            inner[keys[-1]] = value
    return table


def changed(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    """The least that must be merged into `before` to give it the values of `after`."""
    changes = {}
    for key, value in after.items():
        if isinstance(value, Mapping):
            old = before.get(key)
            if inner := changed(old if isinstance(old, Mapping) else {}, value):
                changes[key] = inner
        elif key not in before or before[key] != value:
            changes[key] = value
    return changes


def leaves(table: Mapping[str, Any], *keys: str) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Every value that is not a table, with the keys that lead to it."""
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from leaves(value, *keys, key)
        else:
            yield (*keys, key), value


def differences(one: Mapping[str, Any], other: Mapping[str, Any]) -> list[tuple[str, Any, Any]]:
    """Each dotted key at which the two differ, with both values. One that is absent is `None`."""
    ours, theirs = dict(leaves(one)), dict(leaves(other))
    pairs = ((".".join(keys), ours.get(keys), theirs.get(keys)) for keys in ours | theirs)
    return [(key, this, that) for key, this, that in pairs if this != that]
