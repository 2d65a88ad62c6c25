"""Values as people type and read them."""

from collections.abc import Mapping
from typing import Any

import rangeband as rb

_LONGEST = 70  # Of one input in a sentence. The file and --json have it whole.


def is_signed(value: object) -> bool:
    """A number with a sign adjusts a count, where one without replaces it."""
    return str(value).lstrip().startswith(("+", "-", "\u2212"))


def counted(number: int, thing: str) -> str:
    return f"1 {thing}" if number == 1 else f"{number:,} {thing}s"


def measures_text(rules: rb.Ruleset, measures: Mapping[str, int]) -> str:
    """`hits 2, wounds 1`, in the ruleset's order and without those that are 0."""
    names = (name for name in rules.measures if measures.get(name))
    return ", ".join(f"{rules.measures[name].label.lower()} {measures[name]:,}" for name in names)


def value_text(value: Any) -> str:
    return value if isinstance(value, str) else rb.toml_value(value)


def typed_text(inputs: Mapping[str, Any], between: str = " ") -> str:
    """Inputs as they would be typed."""
    pairs = (f"{key}={value_text(value)}" for key, value in inputs.items())
    return between.join(pair if len(pair) <= _LONGEST else f"{pair[: _LONGEST - 3]}..." for pair in pairs)
