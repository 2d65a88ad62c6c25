"""The types that a table's fields may have, beyond Python's own."""

from collections.abc import Collection, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin

import attrs

from rangeband.exact import Number

Distance = Annotated[Number, "distance"]
Length = Annotated[Number, "length"]  # A distance whose unit may be left out, as on a map.
Point = Annotated[tuple[Number, Number], "point"]
FormulaText = Annotated[str, "formula"]
DistanceFormula = Annotated[str, "formula", "distance"]
Face = Annotated[int | str, "face"]  # A physical die's number or symbol.

TableNames = Mapping[str, Collection[str]]  # The names of each table's entries.


class Between(NamedTuple):
    """Bounds on a number: `Annotated[int, Between(0, 100)]`."""

    least: int | None = None
    most: int | None = None

    def check(self, value: Any) -> Any:
        if (self.least is not None and value < self.least) or (self.most is not None and value > self.most):
            raise ValueError(f"expected {self}, got {value}")
        return value

    def __str__(self) -> str:
        if self.least is None:
            return "" if self.most is None else f"{self.most} or less"
        return f"{self.least} or more" if self.most is None else f"{self.least} to {self.most}"


class NameIn(NamedTuple):
    """The name of an entry in another table: `Annotated[str, NameIn("armours")]`."""

    table: str


def bare(wanted: Any) -> Any:
    """The type without its `| None` and its bounds."""
    if get_origin(wanted) in (Union, UnionType):
        options = [option for option in get_args(wanted) if option is not NoneType]
        return bare(options[0]) if len(options) == 1 else Any
    return bare(get_args(wanted)[0]) if isinstance(mark_of(wanted), Between) else wanted


def long_form(wanted: Any) -> Any:
    """The bare type or, if that is a table that may be written for short as something plainer, the table."""
    return get_args(wanted)[0] if has_a_short_form(wanted) else bare(wanted)


def has_a_short_form(wanted: Any) -> bool:
    options = get_args(wanted) if get_origin(wanted) in (Union, UnionType) else ()
    return len(options) == 2 and NoneType not in options and (attrs.has(options[0]) or get_origin(options[0]) is dict)


def mark_of(wanted: Any) -> Any:
    """What an `Annotated` type is marked with."""
    return get_args(wanted)[1] if get_origin(wanted) is Annotated else None


def entry_type(wanted: Any) -> Any:
    """The type of each entry, if `wanted` is a table of entries."""
    return get_args(wanted)[1] if get_origin(wanted) is dict else None


@cache
def fields_of(cls: Any) -> Mapping[str, "attrs.Attribute[Any]"]:
    """An attrs class's fields, by the keys that TOML gives them."""
    return {field.alias: field for field in attrs.fields(attrs.resolve_types(cls)) if field.init}
