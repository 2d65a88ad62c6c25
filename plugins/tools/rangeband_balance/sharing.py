"""Handing each input and event to the rulesets that declare it, and saying which those are."""

from collections.abc import Mapping, Sequence
from typing import Any

import rangeband as rb
from rangeband_balance.axes import Axis, own_name, unknown_input

Labelled = Mapping[str, rb.Ruleset]


def share_inputs(rulesets: Labelled, inputs: Mapping[str, Any], axes: Sequence[Axis]) -> dict[str, dict[str, Any]]:
    """Each ruleset's fixed inputs, under its own names. An axis replaces a fixed value."""
    varied = [axis.name for axis in axes]
    shares: dict[str, dict[str, Any]] = {label: {} for label in rulesets}
    for typed, value in inputs.items():
        names = {label: name for label, rules in rulesets.items() if (name := own_name(rules, typed))}
        if not names:
            raise rb.InputError(_file(inputs, typed) + unknown_input(list(rulesets.values()), typed))
        if value is None or rb.find_name(typed, varied):
            continue
        errors = {label: _fault(rulesets[label], name, value) for label, name in names.items()}
        for label, name in names.items():
            # A choice or a number that only some rulesets allow is a refused row for the rest.
            spec = rulesets[label].inputs.get(name)
            if errors[label] and (all(errors.values()) or (spec and spec.type == "distance")):
                whose = "" if all(errors.values()) else f"{label}: "
                raise rb.InputError(f"{whose}{_file(inputs, typed)}{errors[label]}")
            if name in shares[label]:
                raise rb.InputError(f"{typed}: given twice, in two spellings")
            shares[label][name] = value
    return shares


def _file(inputs: Mapping[str, Any], typed: str) -> str:
    return f"{inputs.files[typed]}: " if isinstance(inputs, rb.Situation) and typed in inputs.files else ""


def _fault(rules: rb.Ruleset, name: str, value: Any) -> str:
    if rules.inputs[name.partition(".")[0]].type not in ("flag", "whole", "number", "distance", "choice", "point"):
        return ""  # Its parts may be given one by one, or varied, so only a whole cell can be read.
    try:
        rules.inputs.read({name: value})
    except rb.InputError as error:
        return str(error)
    return ""


def share_events(rulesets: Labelled, events: Sequence[str]) -> dict[str, list[str]]:
    """Each ruleset's events: those whose measures it has."""
    shares: dict[str, list[str]] = {label: [] for label in rulesets}
    for event in events:
        errors = []
        for label, rules in rulesets.items():
            try:
                rules.check_event(event)
                shares[label].append(event)
            except rb.InputError as error:
                errors.append(error)
        if len(errors) == len(rulesets):
            raise errors[0]
    return shares


def sharing_notes(rulesets: Labelled, names: Sequence[str], events: Mapping[str, Sequence[str]]) -> list[str]:
    notes = []
    for name in dict.fromkeys(names):
        takers = [label for label, rules in rulesets.items() if own_name(rules, name)]
        if others := [label for label in rulesets if label not in takers]:
            notes.append(f"{name} goes only to {', '.join(takers)}: it is not an input of {', '.join(others)}.")
    for event in dict.fromkeys(event for taken in events.values() for event in taken):
        if others := [label for label in rulesets if event not in events[label]]:
            notes.append(f"{event} is left blank for {', '.join(others)}, for want of its measures.")
    return notes
