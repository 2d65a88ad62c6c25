"""A shot rolled, by the server's dice or by those on the table."""

import re
from typing import Any

import rangeband as rb
from rangeband_workbench.question import Question
from rangeband_workbench.shelf import Shelf

_STEPS_SHOWN = 200


def roll(shelf: Shelf, question: Question) -> dict[str, Any]:
    """With no seed, the dice are physical, and `wanted` says which to throw next."""
    prepared = question.prepared(shelf)
    if not re.fullmatch(r"[0-9]{0,18}", question.seed):
        raise rb.InputError("seed: expected a whole number of up to 18 digits")
    try:
        rolled = prepared.resolve(seed=int(question.seed)) if question.seed else prepared.resolve(dice=question.dice)
    except rb.DiceWanted as wanted:
        return {"wanted": f"{wanted.count}d{wanted.sides} for {wanted.label}"}
    steps = [step for step in rolled.steps if step.rolls or step.note or step.hook == "roll"]
    return {
        "seed": question.seed,
        "hit": rolled.measures["hits"] > 0,
        "measures": _measures(prepared.rules, rolled.measures),
        "targets": [
            {"name": name, "measures": _measures(prepared.rules, each)} for name, each in rolled.targets.items()
        ],
        "steps": [_step(rolled, step) for step in steps[:_STEPS_SHOWN]],
        "more_steps": len(steps[_STEPS_SHOWN:]),
    }


def _measures(rules: rb.Ruleset, values: dict[str, int]) -> list[dict[str, str]]:
    return [
        {"name": name, "label": rules.measures[name].label, "text": f"{value:,}"}
        for name, value in values.items()
        if value or name == "hits"
    ]


def _step(rolled: rb.Resolution, step: rb.Step) -> dict[str, Any]:
    shown: dict[str, Any] = {"rolls": [each._asdict() for each in step.rolls], "note": step.note}
    if step.hook == "roll" and step.attack is not None:
        attack = rolled.attacks[step.attack]
        shown |= {"hit": attack.hit, "note": step.note or ("hit" if attack.hit else "miss")}
        if len(rolled.attacks) > 1:
            shown["attack"] = " at ".join(filter(None, (f"Attack {step.attack + 1}", attack.attack.target)))
    return shown
