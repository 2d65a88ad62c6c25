"""The values that a chart runs across, where the user has listed none."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor
from typing import Any

import rangeband as rb
from rangeband_workbench import limits

_LEAST_REACH = 15
_WHOLE_RUN = 30
_STEPS = 20


def varies(rules: rb.Ruleset, name: str) -> bool:
    spec = rules.inputs[name]
    return spec.type in ("choice", "flag", "whole", "number", "distance", "dice") and not spec.many


def input_values(rules: rb.Ruleset, name: str, inputs: Mapping[str, Any]) -> str | Sequence[str]:
    """Every choice, or a run of numbers around the shot's own, as `--vary` would take them."""
    spec = rules.inputs[name]
    if spec.type == "flag":
        return ["no", "yes"]
    if spec.type == "choice":
        return spec.choices[: limits.CELLS // 2]
    now = rules.inputs.read(inputs).get(name, spec.default)
    if spec.type == "dice":
        return _dice(str(now or "d6"))
    if spec.type == "distance":
        return _distances(rules.units.convert(now or 0), rules.units.default)
    return _numbers(now if isinstance(now, rb.Number) else 0, spec.min, spec.max)


def ruleset_values(rules: rb.Ruleset, value: object) -> str | Sequence[str]:
    """Some values around one of the ruleset's."""
    if isinstance(value, bool):
        return ["false", "true"]
    if isinstance(value, int | Decimal):
        return _numbers(Fraction(value), None if value <= 0 else 0, None)
    try:
        return _distances(*rules.units.split(str(value)))
    except ValueError:
        return _dice(str(value))


def _numbers(now: rb.Number, least: rb.Number | None, most: rb.Number | None) -> str:
    """From the least to the most, but no further from `now` than is useful: a `max` is often only a safeguard."""
    reach = max(_LEAST_REACH, ceil(now), ceil(-now))
    first = ceil(now - reach if least is None else least)
    last = ceil(now + reach)
    if most is not None:
        last = min(floor(most), max(last, first + _WHOLE_RUN))
    step = max(1, ceil((last - first) / limits.COLUMNS))
    return f"{first}..{last}" if step == 1 else f"{first}..{last}:{step}"


def _distances(now: rb.Number, unit: str) -> str:
    step = max(1, ceil(2 * now / _STEPS))
    return f"0{unit}..{step * _STEPS}{unit}:{step}{unit}"


def _dice(now: str) -> list[str]:
    """The same dice with a little more and a little less. A value of any other kind stands alone."""
    try:
        dice = rb.Notation.parse(now)
    except ValueError:
        return [now]
    return [str(dice.plus(bonus)) for bonus in range(-3, 4)]
