"""The values of an input that are worth a line."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

import rangeband as rb
from rangeband_cards.shots import Shots

_MOST_CHOICES = 12
WEAPONS_TRIED = 30


def own_inputs(rules: rb.Ruleset) -> list[str]:
    """The inputs that describe a shot, less those that every game has."""
    common = ("weapon", "distance", "modifier")
    return [name for name, spec in rules.inputs.items() if name not in common and spec.table != "weapons"]


def samples(shots: Shots, name: str, steps: Sequence[int]) -> list[Any]:
    """Values of an input besides the one that it has. A number moves by each of `steps`, or else against it."""
    spec, now = shots.rules.inputs[name], shots.value(name)
    if spec.type == "flag":
        return [not now]
    if spec.type == "choice":
        return [choice for choice in spec.choices[:_MOST_CHOICES] if choice != now]
    if spec.type == "distance":
        return [f"{length} {shots.rules.units.default}" for length in (5, 10)]
    if spec.type == "point":
        return ["5,0", "10,0"]
    if spec.type not in ("whole", "number") or not isinstance(now, int) or spec.many:
        return []
    moved = [now + step for step in steps if _allowed(spec, now + step)]
    return moved or [now - step for step in steps if _allowed(spec, now - step)]


def anybody(rules: rb.Ruleset) -> Shots:
    """Shots by nobody in particular and at nobody, with some value for each input that must be given."""
    needed = {name: _any_value(rules, spec) for name, spec in rules.inputs.items() if spec.required}
    return Shots(rules, needed, known={})


def sample_shots(rules: rb.Ruleset) -> Iterator[Mapping[str, Any]]:
    """The inputs of a shot with each weapon, and then of the same with one other input changed."""
    plain = anybody(rules)
    weapons = [plain.given(weapon=name) for name in rules.weapons] or [plain]
    yield from (shots.inputs for shots in weapons)
    for name, shots in product(own_inputs(rules), weapons[:WEAPONS_TRIED]):
        for value in samples(shots, name, (1, 2, 9)) or [_any_value(rules, rules.inputs[name])]:
            yield {**shots.inputs, name: value}


def _any_value(rules: rb.Ruleset, spec: rb.Input) -> Any:
    if spec.type == "choice":
        return spec.choices[0]
    if spec.type == "distance":
        return f"10 {rules.units.default}"
    if spec.type in ("whole", "number"):
        return next(value for value in (1, spec.min, spec.max) if value is not None and _allowed(spec, value))
    return {"flag": False, "point": "0,0"}.get(spec.type, "1")


def _allowed(spec: rb.Input, value: int) -> bool:
    return (spec.min is None or value >= spec.min) and (spec.max is None or value <= spec.max)
