"""A house rule against the rules that it extends, across one input."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_balance import Cell, Comparison, Quantity, compare
from rangeband_workbench import limits, patience
from rangeband_workbench.mistakes import mistakes
from rangeband_workbench.question import Question
from rangeband_workbench.shelf import HOUSE, Shelf

_COLUMNS = 60
_COLUMNS_IN_A_BAND = 5
_WHOLE_NUMBERS = 12


class Column(NamedTuple):
    typed: str
    label: str
    tick: str


def varies(name: str, spec: rb.Input) -> bool:
    return name == "distance" or (spec.type in ("choice", "flag", "whole") and not spec.many)


def tinker(shelf: Shelf, question: Question) -> dict[str, Any]:
    try:
        after = shelf.house(question.house)
    except rb.RangebandError as error:
        return {"mistakes": mistakes(error, question.house, HOUSE)}
    chosen = shelf.find(question.ruleset)
    # A whole game of another kind has nothing to be set against but itself.
    both = [shelf.base_of(after) or (chosen if chosen.plugins == after.plugins else after), after]
    try:
        return _chart(both, question)
    except rb.RulesetError as error:  # A formula may fail only for some shots.
        return {"mistakes": mistakes(error, question.house, HOUSE)}
    except rb.LimitError as error:
        raise rb.LimitError(str(error).partition(" --samples")[0]) from None


def _chart(both: Sequence[rb.Ruleset], question: Question) -> dict[str, Any]:
    inputs = question.inputs_for(both[0]) | question.inputs_for(both[1])
    across = question.vary if question.vary in both[1].inputs else "distance"
    columns = _distances(both, question) if across == "distance" else _values(both[1], across, question)

    def compared(vary: dict[str, list[str]]) -> Comparison:
        events = [] if question.measure else [rb.ANY_HIT]
        fixed = {name: value for name, value in inputs.items() if name not in vary}
        return compare(both, fixed, vary, events, cells=limits.CELLS, work=limits.WORK, progress=patience.check)

    shot, chart = compared({}), compared({across: [column.typed for column in columns]})
    if len(shot.cells) > 2:  # A comparison fills in every weapon or band.
        raise both[1].inputs.missing(shot.axes[0].name)
    quantity = chart.quantity(question.measure or rb.ANY_HIT)
    pairs = zip(columns, *map(chart.cells_of, chart.rulesets), strict=True)
    return {
        "across": across.replace("_", " ").capitalize(),
        "percent": not question.measure,
        "ticks_at_edges": across == "distance",
        "shot": _pair(quantity, *shot.cells),
        "columns": [{"label": each.label, "tick": each.tick, **_pair(quantity, old, new)} for each, old, new in pairs],
        "notes": chart.notes,
        "stand_ins": tuple(dict.fromkeys((*shot.stand_ins, *chart.stand_ins))),
    }


def _distances(both: Sequence[rb.Ruleset], question: Question) -> list[Column]:
    """A few distances in each stretch between one band's limit and the next, under either ruleset."""
    unit = both[1].units.default
    ends, minimums = {Fraction(0)}, set()
    for rules in both:
        with suppress(rb.InputError, rb.Refusal):  # The comparison says why.
            for ranges in _ranges(rules, question.inputs_for(rules), unit):
                ends |= {Fraction(rules.units.convert(band.limit, unit)) for band in ranges.bands}
                minimums.add(Fraction(ranges.minimum))
    stretches = list(pairwise(sorted(ends | minimums))) or [(Fraction(0), Fraction(1))]
    parts = _COLUMNS_IN_A_BAND if len(stretches) * _COLUMNS_IN_A_BAND <= _COLUMNS else 1
    columns = []
    for start, end in stretches:
        for part in range(1, parts + 1):
            # A band includes its limit, but a minimum range begins at its own.
            at = start + (end - start) * Fraction(2 * part - (end in minimums and part == parts), 2 * parts)
            tick = f"{rb.decimal_text(end)} {unit}" if part == parts else ""
            columns.append(Column(f"{at} {unit}", f"{rb.decimal_text(at)} {unit}", tick))
    return columns


def _ranges(rules: rb.Ruleset, inputs: dict[str, Any], unit: str) -> list[rb.Ranges]:
    if "weapon" in inputs:
        return [rules.ranges(inputs, unit)]
    weapons = {attack.weapon for attack in rules.prepare(inputs).attacks}
    return [rules.ranges(inputs | {"weapon": weapon}, unit) for weapon in weapons]


def _values(rules: rb.Ruleset, name: str, question: Question) -> list[Column]:
    spec = rules.inputs[name]
    values: Sequence[object] = ("no", "yes") if spec.type == "flag" else spec.choices[:_COLUMNS]
    if spec.type == "whole":
        now = rules.inputs.read(question.inputs_for(rules)).get(name, spec.default)
        first = (now if isinstance(now, int) else 0) - _WHOLE_NUMBERS // 2
        first = first if spec.max is None else min(first, spec.max - _WHOLE_NUMBERS)
        first = first if spec.min is None else max(first, spec.min)
        values = [each for each in range(first, first + _WHOLE_NUMBERS + 1) if spec.max is None or each <= spec.max]
    return [Column(text, text, text) for text in map(str, values)]


def _pair(quantity: Quantity, before: Cell, after: Cell) -> dict[str, Any]:
    old, new, change = quantity.of(before), quantity.of(after), ""
    if old is not None and new is not None:
        size = rb.decimal_text(abs(new - old), 2) if quantity.measure else rb.percent_text(abs(new - old))
        change = "no change" if new == old else f"{'+' if new > old else '-'}{size.replace('%', ' points')}"
    return {"before": _side(quantity, before), "after": _side(quantity, after), "change": change}


def _side(quantity: Quantity, cell: Cell) -> dict[str, Any]:
    if (value := quantity.of(cell)) is not None:
        return {"value": float(value), "text": quantity.text(value)}
    return {
        "value": None,
        "text": "refused" if cell.refused else "none",
        "reason": cell.refused and cell.refused.reason,
    }
