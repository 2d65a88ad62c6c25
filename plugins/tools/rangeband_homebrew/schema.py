"""A JSON Schema of a ruleset's TOML, derived from its attrs classes, for completion in an editor."""

import inspect
from contextlib import suppress
from fractions import Fraction
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import attrs

import rangeband as rb

_NAMES = {"type": "array", "items": {"type": "string"}}
_STAND_IN = {"description": "Keys whose values are stand-ins, or true for all.", "anyOf": [{"type": "boolean"}, _NAMES]}
_LIKE = {"description": "Another entry of this table to start from.", "type": "string"}
_PLAIN: dict[Any, dict[str, Any]] = {
    bool: {"type": "boolean"},
    int: {"type": "integer"},
    float: {"type": ["number", "string"]},
    Fraction: {"type": ["number", "string"]},
    str: {"type": ["string", "integer"]},
    rb.Notation: {"type": ["string", "integer"], "description": "Dice, such as 2d6+1."},
}
_MARKED: dict[str, dict[str, Any]] = {
    "distance": {"type": "string", "description": "A distance with its unit."},
    "length": {"type": ["number", "string"], "description": "A distance; a bare number is in the base unit."},
    "point": {"type": "array", "minItems": 2, "maxItems": 2},
    "face": {"type": ["integer", "string"]},
    "formula": {"type": ["string", "number", "boolean"], "description": "A number or a formula."},
}


def json_schema(rules: rb.Ruleset) -> dict[str, Any]:
    """The schema of any file that extends `rules`. No key is required, since a base may give it."""
    tables = {key: _schema(wanted, rules) for key, wanted in _types(rules).items()}
    for key, table in tables.items():
        if isinstance(entry := table.get("additionalProperties"), dict):
            table["properties"] |= {
                name: {"$ref": f"#/properties/{key}/additionalProperties"} for name in rules.data.get(key, ())
            }
            if "properties" in entry:
                entry["properties"]["like"] = _LIKE
    extends = {"description": "An installed ruleset, or a path relative to this file.", "type": "string"}
    remove = {"description": "Dotted keys to take out of the base.", **_NAMES}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"A rangeband ruleset that extends {rules.name}",
        **_table({"extends": extends, "remove": remove, **tables}, others=False),
    }


def _types(rules: rb.Ruleset) -> dict[str, Any]:
    """Each table's type. A house rule may add one, such as `[steps]`, that calls for a plugin of its own."""
    types = dict(rules.types)
    for table in rb.installed("rangeband.tables"):
        if table not in types:
            types[table] = Any
            with suppress(rb.RulesetError):
                types[table] = rb.parse_ruleset(f"extends = 'base'\n[{table}]", {"base": rules}).types[table]
    return types


def _table(properties: dict[str, Any], others: Any) -> dict[str, Any]:
    return {"type": "object", "properties": {**properties, "stand_in": _STAND_IN}, "additionalProperties": others}


def _schema(wanted: Any, rules: rb.Ruleset) -> dict[str, Any]:
    origin, inside = get_origin(wanted), get_args(wanted)
    if origin is Annotated:
        mark = inside[1]
        if isinstance(mark, rb.Between):
            bounds = {"minimum": mark.least, "maximum": mark.most}
            return _schema(inside[0], rules) | {key: bound for key, bound in bounds.items() if bound is not None}
        if isinstance(mark, rb.NameIn):
            known = rules.subjects if mark.table == "subjects" else rules.data.get(mark.table, ())
            return _PLAIN[str] | {"examples": list(known)}
        return dict(_MARKED.get(mark) or _schema(inside[0], rules))
    if origin in (Union, UnionType):
        options = [_schema(option, rules) for option in inside if option is not NoneType]
        return options[0] if len(options) == 1 else {"anyOf": options}
    if origin is Literal:
        return {"enum": list(inside)}
    if origin is tuple and inside[-1] is not ...:
        items = [_schema(item, rules) for item in inside]
        return {"type": "array", "items": items, "minItems": len(items), "maxItems": len(items)}
    if origin in (tuple, list):
        return {"type": "array", "items": _schema(inside[0], rules)}
    if origin is dict:
        return _table({}, _schema(inside[1], rules))
    if wanted not in _PLAIN and attrs.has(wanted):
        fields = {field.alias: _schema(field.type, rules) for field in attrs.fields(attrs.resolve_types(wanted))}
        return _table(fields, others=False) | {"description": inspect.cleandoc(wanted.__doc__ or "")}
    return dict(_PLAIN.get(wanted, {}))
