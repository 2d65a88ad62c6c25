"""Handing each input to the rulesets that declare it, and saying which those are."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import rangeband as rb
from rangeband_balance.axes import Axis, depth_in, own_name, unknown_input

Labelled = Mapping[str, rb.Ruleset]
_WHOLE_VALUES = ("flag", "whole", "number", "distance", "choice", "point")


def labelled(rulesets: Sequence[rb.Ruleset]) -> dict[str, rb.Ruleset]:
    """Rulesets by name. Those of one name are told apart by what they add, or else by number."""
    found: dict[str, rb.Ruleset] = {}
    for number, rules in enumerate(rulesets, 1):
        twin = found.get(rules.name, rules)
        added = [name for name in rules.listed_plugins if name not in twin.plugins]
        if rules.layers[:-1] == twin.layers:
            added.append("changes")
        label = " + ".join([rules.name, *added])
        found[f"{label} ({number})" if label in found else label] = rules
    return found


def takers(rulesets: Labelled, axis: Axis) -> dict[str, str]:
    """The rulesets that an axis goes to, each with its own name for it."""
    if axis.kind == "input":
        return {label: name for label, rules in rulesets.items() if (name := own_name(rules, axis.name))}
    # A house rule's own modifier or weapon is not in the rules that it is compared with.
    depths = {label: depth_in(rules, axis.name) if axis.kind == "value" else 0 for label, rules in rulesets.items()}
    return {label: axis.name for label, depth in depths.items() if depth >= min(2, max(depths.values()))}


def changed(rulesets: Sequence[rb.Ruleset], changes: Mapping[str, Any]) -> list[rb.Ruleset]:
    """The rulesets, each with those of the changes whose entries it has."""
    named = labelled(rulesets)
    taking = {key: takers(named, Axis(key, kind="value")) for key in changes}
    return [
        rules.with_values({key: value for key, value in changes.items() if label in taking[key]})
        for label, rules in named.items()
    ]


def share_inputs(rulesets: Labelled, inputs: Mapping[str, Any], axes: Sequence[Axis]) -> dict[str, dict[str, Any]]:
    """Each ruleset's fixed inputs, under its own names. An axis replaces a fixed value."""
    varied = [axis.name for axis in axes]
    shares: dict[str, dict[str, Any]] = {label: {} for label in rulesets}
    for typed, value in inputs.items():
        names = takers(rulesets, Axis(typed))
        file = f"{inputs.files[typed]}: " if isinstance(inputs, rb.Situation) and typed in inputs.files else ""
        if not names:
            raise rb.InputError(file + unknown_input(list(rulesets.values()), typed), about=typed)
        if value is None or rb.find_name(typed, varied):
            continue
        faults = {label: _fault(rulesets[label], name, value) for label, name in names.items()}
        for label, name in names.items():
            if all(faults.values()):
                raise rb.InputError(file + faults[label], about=name)
            # A choice or a number that only some rulesets allow is a refused row for the rest, but a unit is not.
            if faults[label] and rulesets[label].inputs[name].type == "distance":
                raise rb.InputError(f"{label}: {file}{faults[label]}", about=name)
            if name in shares[label]:
                raise rb.InputError(f"{typed}: given twice, in two spellings", about=name)
            shares[label][name] = value
    return shares


def _fault(rules: rb.Ruleset, name: str, value: Any) -> str:
    if rules.inputs[name.partition(".")[0]].type not in _WHOLE_VALUES:
        return ""  # Its parts may be given one by one, or varied, so only a whole cell can be read.
    try:
        rules.inputs.read({name: value})
    except rb.InputError as error:
        return str(error)
    return ""


def sharing_notes(rulesets: Labelled, inputs: Mapping[str, Any], axes: Sequence[Axis]) -> list[str]:
    notes = []
    for axis in {each.name: each for each in (*map(Axis, inputs), *axes)}.values():
        taking = takers(rulesets, axis)
        if others := [label for label in rulesets if label not in taking]:
            what = "an input" if axis.kind == "input" else "a value"
            notes.append(f"{axis.name} goes only to {', '.join(taking)}: it is not {what} of {', '.join(others)}.")
    given = [name for name, value in inputs.items() if value is not None]
    replaced = (axis.name for axis in axes if rb.find_name(axis.name, given))
    return notes + [f"{name} is varied, so its fixed value was not used." for name in replaced]


def unanswered_notes(asked: Iterable[str], answered: Mapping[str, Sequence[str]]) -> list[str]:
    notes = []
    for text in dict.fromkeys(asked):
        if others := [label for label, own in answered.items() if text not in own]:
            notes.append(f"{text} is left blank for {', '.join(others)}, for want of a name that it reads.")
    return notes
