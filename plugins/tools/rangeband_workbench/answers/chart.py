"""A house rule against the rules that it extends, across an input or a value of the ruleset."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import attrs

import rangeband as rb
from rangeband_balance import Axis, Cell, Quantity, Sweep, sweep
from rangeband_workbench import limits, stopping
from rangeband_workbench.answers.columns import input_values, ruleset_values, varies
from rangeband_workbench.answers.fields import label
from rangeband_workbench.editing import leaves_of
from rangeband_workbench.mistakes import failure, mistakes
from rangeband_workbench.question import AboutShot, Question, Reply, text_field
from rangeband_workbench.shelf import HOUSE, Shelf

_NOT_RULES = ("examples", "inputs", "measures", "subjects", "columns", "units", "title", "credit", "plugins")
_TOO_LARGE = "This is too large to chart here. Try fewer values or a smaller shot. rangeband compare allows more."
_WORDS = ("label", "help", "reason", "otherwise")


@attrs.frozen(kw_only=True)
class Chart(AboutShot):
    """It shows the mean actions `until` an event, or else a `measure`'s mean, or else the chance of a hit.

    `vary` is an input or a dotted key, and `values` are as `--vary` takes them.
    """

    measure: str = text_field()
    until: str = text_field()
    vary: str = text_field()
    values: str = text_field()

    def answer(self, shelf: Shelf) -> Reply:
        after = shelf.house(self.house)
        both = [shelf.set_against(after, self.ruleset) or after, after]
        try:
            return self._chart(both)
        except rb.RulesetError as error:  # A formula may fail only for some shots, or for some of the values.
            if self.vary in after.inputs or not self.vary:
                return failure(error) | {"mistakes": mistakes(error, self.house, HOUSE)}
            raise
        except rb.LimitError:
            raise rb.LimitError(_TOO_LARGE) from None

    def _chart(self, both: Sequence[rb.Ruleset]) -> Reply:
        inputs = self.inputs_for(both[0]) | self.inputs_for(both[1])
        shot = self._swept(both, inputs, {})
        quantity = shot.quantity("until" if self.until else self.measure or rb.ANY_HIT)
        found = {"title": quantity.title, "percent": quantity.is_chance, "shot": _pair(quantity, *shot.cells)}
        if not self.vary:
            return found | {"columns": [], "notes": _notes(shot, shot)}
        usual = self._usual_values(both[1], inputs)
        fixed = {name: value for name, value in inputs.items() if name != self.vary}
        chart = self._swept(both, fixed, {self.vary: self.values.strip() or usual})
        axis = chart.axes[-1]
        pairs = zip(*map(chart.cells_of, chart.rulesets), strict=True)
        return found | {
            "across": label(self.vary) if self.vary in both[1].inputs else self.vary,
            "usual": usual if isinstance(usual, str) else ", ".join(usual),
            "named": not axis.numeric,
            "columns": [_place(axis, new) | _pair(quantity, old, new) for old, new in pairs],
            "notes": _notes(shot, chart),
        }

    def _usual_values(self, rules: rb.Ruleset, inputs: Mapping[str, Any]) -> str | Sequence[str]:
        if self.vary == "distance":
            return "bands"
        if self.vary in rules.inputs and varies(rules, self.vary):
            return input_values(rules, self.vary, inputs)
        values = dict(chartable(rules))
        if (key := rb.find_name(self.vary, values)) is None:
            raise rb.InputError(rb.unknown("value", self.vary, values), about="vary")
        return ruleset_values(rules, values[key])

    def _swept(self, both: Sequence[rb.Ruleset], inputs: Mapping[str, Any], vary: dict[str, Any]) -> Sweep:
        return sweep(
            both,
            inputs,
            vary,
            [] if self.measure or self.until else [rb.ANY_HIT],
            until=self.until or None,
            cells=limits.CELLS,
            work=limits.WORK,
            progress=stopping.check,
        )


class Chartable(Question):
    def answer(self, shelf: Shelf) -> Reply:
        return {"keys": [key for key, _ in islice(chartable(self.rules(shelf)), limits.CELLS)]}


def chartable(rules: rb.Ruleset) -> Iterator[tuple[str, Any]]:
    """The ruleset's values that can move the odds, by their dotted keys."""
    for keys, value in leaves_of(rules.data):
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
