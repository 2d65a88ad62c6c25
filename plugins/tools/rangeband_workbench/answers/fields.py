"""Inputs as the fields of a form, and values as they would be typed into one."""

from collections.abc import Mapping
from typing import Any

import rangeband as rb


def field(rules: rb.Ruleset, name: str, spec: rb.Input) -> dict[str, Any]:
    return {
        "name": name,
        "label": label(name),
        "help": spec.help,
        "type": spec.type,
        "of": spec.of,
        "many": spec.many,
        "required": spec.required,
        "choices": spec.choices,
        "min": None if spec.min is None else float(spec.min),
        "max": None if spec.max is None else float(spec.max),
        "default": rules.inputs.text(name, spec.default),
        "stand_in": spec.default is not None and rules.origin("inputs", name, "default").stand_in,
    }


def label(name: str) -> str:
    return name.replace("_", " ").capitalize()


def fits_a_field(value: object) -> bool:
    items = value if isinstance(value, list) else [value]
    return not any(isinstance(item, Mapping | list) for item in items)


def as_typed(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ",".join(map(as_typed, value))
    return str(value)
