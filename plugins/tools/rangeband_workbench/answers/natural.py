"""Finding a game's natural roll, for a critical or a jam, by watching the game roll."""

from collections.abc import Mapping
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

import rangeband as rb

_ATTACKS_WATCHED = 300


class Natural(NamedTuple):
    """The conditions for the best and the worst roll, the same in words, and any `tables` that they need."""

    best: str
    worst: str
    best_words: str
    worst_words: str
    tables: Mapping[rb.Keys, dict[str, Any]]


def natural_roll(rules: rb.Ruleset, inputs: Mapping[str, Any], spare: str) -> Natural:
    """The attack's first roll, if its total decides the hit. Otherwise a d20 of its own, in a step called `spare`."""
    watched = _first_rolls(rules.prepare(inputs))
    hits = [roll.total for roll, hit in watched if hit and isinstance(roll.total, int)]
    misses = [roll.total for roll, hit in watched if not hit and isinstance(roll.total, int)]
    if hits and misses and (name := _name_of(rules, roll := watched[0][0])):
        lowest, *_, highest = rb.Notation.parse(roll.dice).totals
        best, worst = (highest, lowest) if fmean(hits) > fmean(misses) else (lowest, highest)
        if lowest > 0:  # A roll that was not thrown reads as 0.
            return Natural(f"{name} == {best}", f"{name} == {worst}", f"a natural {best}", f"a natural {worst}", {})
    die: dict[rb.Keys, dict[str, Any]] = {("steps", "roll", spare): {"roll": "d20", "label": "luck"}}
    return Natural(f"{spare} == 20", f"{spare} == 1", "20 on an extra d20", "1 on an extra d20", die)


def _first_rolls(prepared: rb.Prepared) -> list[tuple[rb.Roll, bool]]:
    """Each attack's first roll and whether it hit, or nothing unless they are all the same dice."""
    rng = Random(0)
    actions = max(1, _ATTACKS_WATCHED // max(1, len(prepared.attacks)))
    attacks = [attack for _ in range(actions) for attack in prepared.roll(rng).attacks if attack.rolls]
    watched = [(attack.rolls[0], attack.hit) for attack in attacks]
    return watched if len({(roll.label, roll.dice) for roll, _ in watched}) == 1 else []


def _name_of(rules: rb.Ruleset, roll: rb.Roll) -> str | None:
    """How a formula reads the roll's total. A step that scores its dice, or throws several, has no such total."""
    for name, step in rules.data.get("steps", {}).get("roll", {}).items():
        if isinstance(step, Mapping) and "roll" in step and step.get("label", name) == roll.label:
            return None if "score" in step or "times" in step else str(step.get("sets", name))
    return f"rolled({roll.label!r})"
