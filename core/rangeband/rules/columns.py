"""The type of each top-level table: the core's, the plugins', and those that `[columns]` makes or adds to."""

import keyword
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any, Literal

import attrs

from rangeband.errors import PluginError
from rangeband.model import Declaration, Input
from rangeband.names import find_name, identifier
from rangeband.rules.convert import Mistakes, convert
from rangeband.rules.fields import Between, NameIn, entry_type, fields_of
from rangeband.rules.inputs import INPUT_TYPES, Inputs
from rangeband.rules.layers import table_at
from rangeband.rules.merge import Merged
from rangeband.rules.scalars import Reading
from rangeband.rules.tables import CORE_TABLES, OPEN_TABLES, Weapon

_FOR_INPUTS = ("of", "applies", "otherwise", "refuse")
_Field = tuple[str, Any, Any]  # Name, type and default.


def declared_types(declarations: Sequence[Declaration]) -> dict[str, Any]:
    """The type of each table that a plugin declares."""
    types: dict[str, Any] = {}
    for tables in filter(None, (declared.tables for declared in declarations)):
        blame = f"plugin {tables.__module__!r}, hook declare"
        for name, field in fields_of(tables).items():
            if name in types or (name in CORE_TABLES and name not in OPEN_TABLES):
                raise PluginError(f"{blame}: another plugin has the table {name!r}")
            types[name] = field.type
            row = entry_type(field.type)
            if name == "weapons" and not (isinstance(row, type) and issubclass(row, Weapon)):
                raise PluginError(f"{blame}: weapons must extend Weapon")
    return types


def with_columns(types: Mapping[str, Any], merged: Merged, reading: Reading, rough: bool) -> dict[str, Any]:
    """`types`, with a field for each of the ruleset's columns."""
    widened = dict(types)
    for table, columns in table_at(merged.data, "columns").items():
        name = find_name(table, types) or table
        row = entry_type(types[name]) if name in types else _Row
        if not attrs.has(row) or (name in CORE_TABLES and name not in ("weapons", "bands")):
            merged.complain(("columns", table), "is not a table of rows that can have columns: choose another name")
        elif name in ("extends", "remove", "stand_in") or not isinstance(columns, dict):
            merged.complain(("columns", table), "expected a table's name, and under it a column for each key")
        else:
            fields: list[_Field] = []
            for key, column in columns.items():
                try:
                    # If its definition is wrong, the rows and formulas that use it are not wrong too.
                    fields.append((_column_name(key, row), Annotated[Any, "broken"], None))
                    fields[-1] = _field(fields[-1][0], column, reading, rough)
                except ValueError as error:
                    merged.complain_of(error, "columns", table, key)
            widened[name] = dict[str, _row_class(row, tuple(fields))]  # type: ignore[misc]
    return widened


@attrs.frozen
class _Row:
    """A row of a table that a ruleset makes."""


def _column_name(key: str, row: Any) -> str:
    name = identifier(key)
    if not name.isidentifier() or keyword.iskeyword(name) or name[0] == "_" or name in ("like", "stand_in", "self"):
        raise ValueError("this name cannot be used in a formula: choose another")
    if find_name(name, fields_of(row)) or hasattr(row, name):
        raise ValueError("the table has this column already")
    return name


def _field(name: str, column: Any, reading: Reading, rough: bool) -> _Field:
    if isinstance(column, str):
        raise ValueError(f"expected a table, as in {name}.type = {column!r}")
    spec = convert(column, Input, reading)
    if idle := [key for key in column if find_name(key, _FOR_INPUTS)]:
        raise Mistakes([((key,), "only an input has this key") for key in idle])
    spec = Inputs(reading, {}).checked(attrs.evolve(spec, default=None, optional=True) if rough else spec)
    if spec.type == "whole" and spec.choices:
        raise Mistakes([(("choices",), "only a choice has choices")])
    wanted = INPUT_TYPES[spec.type]
    if spec.type == "choice":
        wanted = Annotated[str, NameIn(spec.table)] if spec.table else Literal[spec.choices]
    elif (spec.min, spec.max) != (None, None):
        wanted = Annotated[wanted, Between(spec.min, spec.max)]
    if spec.many:
        wanted = tuple[wanted, ...]  # type: ignore[valid-type]
    return name, wanted, attrs.NOTHING if spec.required and spec.default is None else spec.default


def _row_class(base: type, fields: tuple[_Field, ...]) -> type:
    # Types that are equal may list their choices in another order, and the order matters to a formula.
    return _made_class(base, fields, repr(fields))


@lru_cache(maxsize=64)
def _made_class(base: type, fields: tuple[_Field, ...], _spelled: str) -> type:
    added = {name: attrs.field(type=wanted, default=default, kw_only=True) for name, wanted, default in fields}
    made = attrs.make_class(base.__name__, added, bases=(attrs.resolve_types(base),), slots=True)
    made.__doc__ = base.__doc__
    return made
