"""Nested tables, read as the values at their ends."""

from collections.abc import Iterator, Mapping
from typing import Any

from rangeband.errors import Keys


def toml_leaves(table: Mapping[str, Any], keys: Keys = (), *, empty: bool = False) -> Iterator[tuple[Keys, Any]]:
    """Each value, under `keys` and those that lead to it. A list counts as one, as with `empty` does `{}`."""
    for key, value in table.items():
        if isinstance(value, dict) and (value or not empty):
            yield from toml_leaves(value, (*keys, key), empty=empty)
        else:
            yield (*keys, key), value
