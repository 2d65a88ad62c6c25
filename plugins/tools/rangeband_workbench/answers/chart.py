"""A house rule against the rules that it extends, across an input or a value of the ruleset."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import rangeband as rb
from rangeband_balance import Axis, Cell, Quantity, Sweep, sweep
from rangeband_workbench import limits, stopping
from rangeband_workbench.answers.columns import input_values, ruleset_values, varies
from rangeband_workbench.answers.fields import label
from rangeband_workbench.mistakes import failure, mistakes
from rangeband_workbench.question import Question, Reply
from rangeband_workbench.shelf import HOUSE

_NOT_RULES = ("examples", "inputs", "measures", "subjects", "columns", "units", "title", "credit", "plugins")
_TOO_LARGE = "This is too large to chart here. Try fewer values or a smaller shot. rangeband compare allows more."
_WORDS = ("label", "help", "reason", "otherwise")
_WITHIN_LIMITS: dict[str, Any] = {"cells": limits.CELLS, "work": limits.WORK, "progress": stopping.check}


def chart(question: Question, measure: str = "", until: str = "", vary: str = "", values: str = "") -> Reply:
    """It shows the mean actions `until` an event, or else a `measure`'s mean, or else the chance of a hit.

    `vary` is an input or a dotted key, and `values` are as `--vary` takes them.
    """
    after = question.shelf.house(question.house)
    before = question.shelf.set_against(after, question.ruleset) or after
    inputs = question.inputs_for(before) | question.inputs_for(after)

    def swept(varied: dict[str, Any]) -> Sweep:
        fixed = {name: value for name, value in inputs.items() if name not in varied}
        events = [] if measure or until else [rb.ANY_HIT]
        return sweep([before, after], fixed, varied, events, until=until or None, **_WITHIN_LIMITS)

    try:
        shot = swept({})
        quantity = shot.quantity("until" if until else measure or rb.ANY_HIT)
        found = {"percent": quantity.is_chance, "shot": _pair(quantity, *shot.cells)}
        if not vary:
            return found | {"columns": [], "notes": _notes(shot, shot)}
        usual = _usual_values(after, inputs, vary)
        across = swept({vary: values.strip() or usual})
    except rb.RulesetError as error:  # A formula may fail only for some shots, or for some of the values.
        if vary in after.inputs or not vary:
            return failure(error) | {"mistakes": mistakes(error, question.house, HOUSE)}
        raise
    except rb.LimitError:
        raise rb.LimitError(_TOO_LARGE) from None
    axis = across.axes[-1]
    pairs = zip(*map(across.cells_of, across.rulesets), strict=True)
    return found | {
        "across": label(vary) if vary in after.inputs else vary,
        "usual": usual if isinstance(usual, str) else ", ".join(usual),
        "named": not axis.numeric,
        "columns": [_place(axis, new) | _pair(quantity, old, new) for old, new in pairs],
        "notes": _notes(shot, across),
    }


def _usual_values(rules: rb.Ruleset, inputs: Mapping[str, Any], vary: str) -> str | Sequence[str]:
    if vary == "distance":
        return "bands"
    if vary in rules.inputs and varies(rules, vary):
        return input_values(rules, vary, inputs)
    values = dict(_chartable(rules))
    if (key := rb.find_name(vary, values)) is None:
        raise rb.InputError(rb.unknown("value", vary, values), about="vary")
    return ruleset_values(rules, values[key])


def chartable_keys(question: Question) -> Reply:
    return {"keys": [key for key, _ in islice(_chartable(question.rules), limits.CELLS)]}


def _chartable(rules: rb.Ruleset) -> Iterator[tuple[str, Any]]:
    """The ruleset's values that can move the odds, by their dotted keys."""
    for keys, value in rb.toml_leaves(rules.data):
        if keys[0] not in _NOT_RULES and keys[-1] not in _WORDS and not isinstance(value, list):
            yield rb.toml_key(*keys), value


def _notes(shot: Sweep, chart: Sweep) -> Reply:
    notes = [rb.blocks.Text(note, role="note") for note in chart.notes]
    stand_ins = rb.blocks.StandIns(tuple(dict.fromkeys((*shot.stand_ins, *chart.stand_ins))))
    return rb.as_json(rb.Report([*notes, stand_ins]))


def _place(axis: Axis, cell: Cell) -> Reply:
    """A stretch of distance has its `tick` at its far end. A `point` says nothing of the distances beside it."""
    span = cell.span
    if span is None:
        text = axis.text(cell.at[-1])
        return {"label": text, "tick": text, "stretch": False, "point": axis.name == "distance"}
    tick = "" if isinstance(span.end, float) else axis.text(span.end)
    text = span.text(axis.unit)
    return {
        "label": text,
        "tick": text if span.is_point else tick,
        "stretch": not span.is_point,
        "point": span.is_point,
    }


def _pair(quantity: Quantity, before: Cell, after: Cell) -> Reply:
    old, new = quantity.of(before), quantity.of(after)
    change = ""
    if old is not None and new is not None:
        change = "no change" if new == old else quantity.change_text(old, new)
    return {"before": _side(quantity, before), "after": _side(quantity, after), "change": change}


def _side(quantity: Quantity, cell: Cell) -> Reply:
    if (value := quantity.of(cell)) is not None:
        return {"value": float(value), "text": quantity.text(value)}
    if cell.refused:
        return {"value": None, "text": "refused", "reason": cell.refused.reason}
    return {"value": None, "text": "maybe never" if cell.until else "none"}
