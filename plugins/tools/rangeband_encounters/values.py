"""The values that a game file can hold, and the check of its tables against their classes."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeVar, cast

import attrs

import rangeband as rb

T = TypeVar("T")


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
    if value != value:  # It would never equal itself as it was stored.
        raise rb.InputError("nan cannot be kept in a game file")
    if isinstance(value, int | Decimal | float):
        return Decimal(str(value)) if isinstance(value, float) else value
    raise rb.InputError(f"a {type(value).__name__} cannot be kept in a game file: give text, numbers, lists or tables")


def structured(tables: object, kind: type[T], place: str) -> T:
    """Like `rb.structure`, but a key must be spelt exactly, since actions are added up by their keys as they stand."""
    read = rb.structure(tables, kind, place)
    for *_, key in sorted(set(_paths(tables)) - set(_paths(attrs.asdict(cast(Any, read)))), key=len):
        raise rb.InputError(f"{place}: {key}: expected in lower case, spelt as the rest of the file has it")
    return read


def _paths(value: object, *path: str) -> Iterator[tuple[str, ...]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield (*path, key)
            yield from _paths(item, *path, key)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _paths(item, *path)
