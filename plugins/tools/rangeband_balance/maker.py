"""Working out the cells of one ruleset, by asking the engine."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product, repeat
from operator import mul
from typing import TYPE_CHECKING, Any, NamedTuple

import rangeband as rb
from rangeband_balance.axes import Axis, Value
from rangeband_balance.cells import HIT, NOTHING, Cell, Quantity, Refused, Until
from rangeband_balance.questions import Question
from rangeband_balance.spans import FARTHEST, NEAREST, Span, as_points, spans_of
from rangeband_balance.spread import Spread, spreads_of

if TYPE_CHECKING:
    from rangeband_rosters import Roster

Inputs = Mapping[str, Any]
At = tuple[Value, ...]

_REMEMBERED = 2_000
_new = tuple.__new__  # Several times as quick as calling a named tuple.


class _Numbers(NamedTuple):
    """The last fields of a cell."""

    hit: Fraction
    means: Mapping[str, Fraction]
    events: Mapping[str, Fraction]
    intervals: Mapping[str, tuple[float, float]]
    until: Until | None = None
    spreads: Mapping[str, Spread] = NOTHING
    together: int | None = None


class CellMaker:
    """One ruleset, with any varied values already set, and the question that each of its cells answers."""

    def __init__(self, label: str, rules: rb.Ruleset, question: Question, roster: "Roster | None") -> None:
        self.label = label
        self.rules = rules
        self._question = question
        self._matchups = None
        if roster:
            from rangeband_balance.matchups import Matchups  # Most sweeps have no use for encounters.

            self._matchups = Matchups(roster, rules)
        self._formulas = question.formulas(rules)
        self._reads_distance = question.reads_distance(rules)
        self._spreads: dict[Spread, Spread] = {}  # Most cells repeat another's, and so can share it.
        self._by_likeness: dict[Hashable, _Numbers] = {}
        self._ranged = "distance" in rules.inputs

    def cell(self, inputs: Inputs, at: At, span: Span | None = None) -> Cell:
        return self._work_out(inputs, None, at, span)[0]

    def at_distance(self, inputs: Inputs, distance: str) -> Inputs:
        return {**inputs, "distance": distance} if self._ranged else inputs

    def along(self, inputs: Inputs, distances: Axis, before: At, after: At) -> Iterator[Cell]:
        """A cell at each distance. One answer serves for as far as the engine says that it holds."""
        size = self.rules.units.parse(f"1 {distances.unit}") if self._ranged else 0
        typed = distances.given if self._ranged else repeat(None)
        places = product(*zip(before), distances.values, *zip(after))
        heads = zip(repeat(self.label), repeat(inputs), typed, places)
        near: rb.Number = 0
        far: rb.Number = -1
        answer: tuple[Any, ...] = ()
        for head, distance in zip(heads, map(mul, distances.values, repeat(size)), strict=True):
            if near <= distance <= far:
                yield _new(Cell, head + answer)
            else:
                cell, far = self._work_out(*head[1:], None)
                near, answer = distance, cell[len(head) :]
                yield cell

    def spans(self, inputs: Inputs, unit: str) -> list[list[Span]]:
        """The spans of each way to make the shot. There are none if it cannot be made at any distance."""
        if not self._ranged:
            return [[Span.between(NEAREST, FARTHEST)]]
        try:
            found = self._matchups.stretches(inputs) if self._matchups else [self.rules.stretches(inputs)]
        except rb.InputError:
            if self._lacking(inputs):
                return []
            raise
        spans = [spans_of(self.rules, stretches, unit) for stretches in found]
        if self._reads_distance:
            return list(map(as_points, spans))
        return spans

    def prepare(self, inputs: Inputs) -> tuple[rb.Prepared, str]:
        """The shot and, for a roster's shooter, the weapons that it used."""
        return self._matchups.prepare(inputs) if self._matchups else (self.rules.prepare(inputs), "")

    def _work_out(self, given: Inputs, distance: str | None, at: At, span: Span | None) -> tuple[Cell, rb.Number]:
        """A cell, and the farthest distance to which it holds. A refusal names its distance, so it holds no further."""
        place = self.label, given, distance, at, span
        inputs = given if distance is None else self.at_distance(given, distance)
        try:
            prepared, weapon = self.prepare(inputs)
            cell = Cell(*place, None, weapon, *self._answers(prepared))
        except rb.Refusal as refusal:
            return Cell(*place, Refused(refusal.rule, refusal.reason)), -1
        except rb.InputError:
            if refused := self._lacking(inputs):
                return Cell(*place, refused), -1
            raise
        return cell, -1 if self._matchups or self._reads_distance else prepared.holds_to

    def _answers(self, prepared: rb.Prepared) -> tuple[Any, ...]:
        """A cell's fields, from its band on."""
        asked = self._question
        if asked.events or asked.until:
            odds = self._odds(prepared)
            numbers, lasting = self._numbers(odds)
            notes, stand_ins = odds.prepared.notes, tuple(dict.fromkeys([*odds.stand_ins, *lasting]))
        else:  # Nothing that is asked reads the inputs, so shots with the same dice share their numbers.
            numbers = self._by_likeness.get(likeness := prepared.likeness) or self._remember(likeness, prepared)
            notes, stand_ins = prepared.notes, prepared.stand_ins
        shown = self._shown(prepared, numbers) if asked.show else NOTHING
        return ", ".join(prepared.bands), tuple(notes), stand_ins, shown, *numbers

    def _remember(self, likeness: Hashable, prepared: rb.Prepared) -> _Numbers:
        if len(self._by_likeness) >= _REMEMBERED:
            self._by_likeness.clear()
        return self._by_likeness.setdefault(likeness, self._numbers(self._odds(prepared))[0])

    def _odds(self, prepared: rb.Prepared) -> rb.Odds:
        asked = self._question
        return prepared.odds(asked.events, samples=asked.samples, seed=asked.seed, work=asked.work)

    def _numbers(self, odds: rb.Odds) -> tuple[_Numbers, Sequence[str]]:
        """They come with the stand-ins that `until` rests on."""
        asked = self._question
        means, hit = odds.means, odds.chance_of_any("hits")
        events = odds.events if asked.events else NOTHING
        intervals = _intervals(odds) if isinstance(odds, rb.Estimate) else NOTHING
        numbers = _Numbers(hit, means, events, intervals)
        if asked.spreads:
            spreads, together = spreads_of(odds, asked.work)
            shared = {name: self._spreads.setdefault(each, each) for name, each in spreads.items()}
            numbers = numbers._replace(spreads=shared, together=together)
        if not asked.until:
            return numbers, ()
        from rangeband_until import until

        lasting = until(odds, asked.until, work=asked.work)
        return numbers._replace(until=Until(lasting.mean, lasting.never)), lasting.stand_ins

    def _shown(self, prepared: rb.Prepared, found: _Numbers) -> dict[str, rb.Number]:
        """A formula has no value where it divides by zero, as it does for a weapon that costs nothing."""
        numbers = {**found.means, HIT.key: found.hit, "until": found.until and found.until.mean}
        shot = prepared.attacks[0].shot if len(prepared.bands) == 1 else prepared.shot
        values = {}
        for label, formula in self._formulas.items():
            with suppress(rb.InputError):
                values[label] = formula(shot, numbers)
        return values

    def _lacking(self, inputs: Inputs) -> Refused | None:
        """The refusal of a value that only another ruleset has. One that none has was rejected before the sweep."""
        for name, value in inputs.items():
            spec = self.rules.inputs.get(name)
            if spec and spec.type in ("choice", "whole", "number", "flag"):
                try:
                    self.rules.inputs.read({name: value})
                except rb.InputError as error:
                    lacks = spec.type == "choice" and not spec.many
                    return Refused(name, f"These rules have no {name} {value}." if lacks else str(error))
        return None


def _intervals(odds: rb.Estimate) -> dict[str, tuple[float, float]]:
    return {
        HIT.key: odds.interval(odds.probability(rb.ANY_HIT)),
        **{Quantity.chance(event).key: odds.interval(chance) for event, chance in odds.events.items()},
        **{Quantity.mean(name).key: odds.mean_interval(name) for name in odds.names},
    }
