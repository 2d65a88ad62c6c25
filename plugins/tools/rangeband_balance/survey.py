"""What `compare` covers when it is given no weapon or no distance."""

from collections.abc import Mapping, Sequence
from itertools import islice, product
from math import prod
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_balance.axes import Vary, own_name, pairs_of, read_axes
from rangeband_balance.bands import names_a_weapon

_PROBES = 200


class Survey(NamedTuple):
    inputs: Mapping[str, Any]
    vary: list[tuple[str, Any]]
    notes: list[str]


def survey(rulesets: Sequence[rb.Ruleset], inputs: Mapping[str, Any], vary: Vary, cells: int) -> Survey:
    """The question with every shared weapon and every band filled in, where it names none."""
    pairs, notes = pairs_of(vary), list[str]()
    typed = [*(name for name, value in inputs.items() if value is not None), *(name for name, _ in pairs)]
    said = {name for rules in rulesets for each in typed if (name := rules.inputs.find(each))}
    has_weapon = any(names_a_weapon(rules, name) for rules in rulesets for name in said)
    if has_weapon and "distance" in said:
        return Survey(inputs, pairs, notes)
    filled = inputs.copy() if isinstance(inputs, rb.Situation) else dict(inputs)
    for rules in rulesets:
        for name, spec in rules.inputs.items():
            if spec.required and name not in (*said, "weapon", "distance") and (shown := _examples_give(rules, name)):
                said.add(name)
                filled[name] = shown[0]
                notes.append(f"{name} was not given, so it is {shown[0]}, as in an example of {rules.name}.")
    if not has_weapon:
        shared = _shared_weapons(rulesets)
        pairs.insert(0, ("weapon", shared))
        others = {name: None for rules in rulesets for name in rules.weapons if not rb.find_name(name, shared)}
        if others:
            named = ", ".join(islice(others, 10)) + f" and {len(others) - 10} more" * (len(others) > 10)
            notes.append(f"Left out, as not in every ruleset: {named}.")
    if "distance" not in said and _needs_a_distance(rulesets, filled, pairs, cells):
        pairs.append(("distance", "bands"))
    return Survey(filled, pairs, notes)


def _examples_give(rules: rb.Ruleset, name: str) -> list[Any]:
    """An input's values in the examples of a ruleset and of those that it extends."""
    shots = (example.get("inputs", {}) for layer in rules.layers for example in layer.data.get("examples", ()))
    return [value for shot in shots for typed, value in shot.items() if own_name(rules, typed) == name]


def _shared_weapons(rulesets: Sequence[rb.Ruleset]) -> list[str]:
    shared = [name for name in rulesets[0].weapons if all(rb.find_name(name, each.weapons) for each in rulesets)]
    if not shared:
        raise rb.InputError("these rulesets share no weapon. Name some, as in --vary weapon=A,B.")
    return shared


def _needs_a_distance(rulesets: Sequence[rb.Ruleset], inputs: Mapping[str, Any], vary: Vary, cells: int) -> bool:
    """A game may measure its own distances, as in a scene. It then prepares a shot that has none."""
    axes = read_axes(rulesets, vary, cells)
    lacking = False
    for given in islice(product(*(axis.given for axis in axes)), _PROBES):
        shot = {**inputs, **{axis.name: value for axis, value in zip(axes, given, strict=True)}}
        for rules in rulesets:
            try:
                rules.prepare({name: value for name, value in shot.items() if own_name(rules, name)})
            except rb.Refusal:
                continue
            except (rb.InputError, rb.LimitError):
                lacking = True
            else:
                return False
    return lacking or prod(len(axis.given) for axis in axes) > _PROBES
