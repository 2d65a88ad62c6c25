"""Nested tables as one flat table, in which they are easy to compare and to change."""

from collections.abc import Mapping
from typing import Any

import rangeband as rb

Flat = dict[tuple[str, ...], Any]  # Each value under the keys that lead to it. A list is one value.


def flat(table: Mapping[str, Any], *keys: str) -> Flat:
    return dict(rb.toml_leaves(table, keys))


def nested(values: Flat) -> dict[str, Any]:
    """The tables again, without any `None`. Where a key is both a value and a table, the later stands."""
    table: dict[str, Any] = {}
    for keys, value in ((keys, value) for keys, value in values.items() if value is not None):
        inner = table
        for key in keys[:-1]:
            if not isinstance(inner.get(key), dict):
                inner[key] = {}
            inner = inner[key]
        inner[keys[-1]] = value
    return table
