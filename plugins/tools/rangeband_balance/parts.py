"""An axis's values as lists and ranges, which can be counted before they are spelt out."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

import rangeband as rb
from rangeband_balance import limits
from rangeband_balance.spelling import Steps, is_range, read_range, split_values

Part = Steps | Sequence[Any]
_NUMBERS = re.compile(r"[-+−\d\s.,:;/]+")


def guessed_type(values: Any, rules: rb.Ruleset) -> rb.Input:
    """The type of a ruleset's value, or of a part of an input, going by how its values are written."""
    text = values[-1] if isinstance(values, list | tuple) and values else values
    if not isinstance(text, str):
        return rb.Input("any")
    if _NUMBERS.fullmatch(text):
        return rb.Input("number")
    with suppress(ValueError):
        rules.units.split(re.split(r"[,;:]|\.\.", text.strip(" ,;"))[-1])
        return rb.Input("distance")
    return rb.Input("any")


def listed_part(values: Any) -> Part:
    if not isinstance(values, Iterable) or isinstance(values, Mapping):
        raise ValueError(f"expected a list, a range or text such as '0..3', got {type(values).__name__}")
    if isinstance(values, range) and values:
        return Steps(values.start, values.step, (values[-1] - values.start) // values.step + 1)  # `len` overflows.
    if not (listed := list(islice(values, limits.CELLS + 1))):
        raise ValueError("has no values")
    return listed


def typed_parts(name: str, text: str, spec: rb.Input, rules: rb.Ruleset) -> list[Part]:
    """The items and ranges of a `--vary`. A distance that goes by band has none."""
    word = text.strip().lower()
    if name == "distance" and word == "bands":
        return []
    if word == "all" and word not in spec.choices:
        if spec.type in ("flag", "choice"):
            return [[False, True] if spec.type == "flag" else spec.choices]
        unit = rules.units.default if spec.type == "distance" else ""
        raise ValueError(f"needs its values, as in {name}=1{unit},2{unit} or 1{unit}..9{unit}")
    parts: list[Part] = []
    for item in split_values(text, spec.type, spec.choices):
        if rb.find_name(item, spec.choices):
            parts.append([item])
        elif spec.type != "text" and is_range(item):
            parts.append(read_range(item, rules if spec.type == "distance" else None))
        else:
            parts.append([item.replace("+", ",") if spec.many else item])
    return parts
