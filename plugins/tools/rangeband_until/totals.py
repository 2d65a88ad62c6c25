"""The running totals of one action, repeated, as a chain that ends where an event holds."""

import math
from collections.abc import Mapping, Sequence
from functools import cache

import rangeband as rb
from rangeband_until.chain import Ways
from rangeband_until.spans import Bound, can_hold, ceilings
from rangeband_until.work import Work

Total = int | None  # A minimum or a maximum is None until some attack reports it.
Position = tuple[Total, ...] | None  # None is the start, of which the event is not asked.

_SPAN_STEPS = 150


class Totals:
    """Each total is held at its ceiling, past which the event cannot tell, so that the positions are finite."""

    def __init__(self, odds: rb.Odds, event: str, work: Work) -> None:
        self._work = work
        rules = odds.prepared.rules
        self._event = odds.condition(event)
        self._names = self._event.formula.locals
        self._combines = [rules.measures[name].combine for name in self._names]
        joint = odds.joint(self._names)
        self._bounds = {name: self._reach(index, list(joint)) for index, name in enumerate(self._names)}
        growing = [name for name, bounds in self._bounds.items() if math.inf in map(abs, bounds)]
        self._ceilings = ceilings(self._event, self._bounds)
        self.unbounded = [name for name in growing if name not in self._ceilings]
        self._start = tuple(0 if combine == "sum" else None for combine in self._combines)
        self._outcomes: dict[tuple[Total, ...], int] = {}
        for values, weight in joint.items():
            outcome = tuple(self._add(index, self._start[index], value) for index, value in enumerate(values))
            self._outcomes[outcome] = self._outcomes.get(outcome, 0) + weight
        common = math.gcd(*self._outcomes.values())
        self._weights = [weight // common for weight in self._outcomes.values()]
        self._after = cache(self._column)

    def ways(self, position: Position) -> Ways[Position] | None:
        if position is not None:
            if self._event({name: total or 0 for name, total in zip(self._names, position, strict=True)}):
                return None
            if self.unbounded:
                self._work.spend(_SPAN_STEPS)
                if not can_hold(self._event, self._ahead(position)):
                    return Ways([1], [position])
        columns = [self._after(index, total) for index, total in enumerate(position or self._start)]
        return Ways(self._weights, list(zip(*columns, strict=True)) if columns else [()])

    def _column(self, index: int, total: Total) -> list[Total]:
        """What one total becomes, for each outcome of the action."""
        return [self._add(index, total, outcome[index]) for outcome in self._outcomes]

    def _add(self, index: int, total: Total, value: Total) -> Total:
        if total is None or value is None:
            return value if total is None else total
        if self._combines[index] != "sum":
            return min(total, value) if self._combines[index] == "min" else max(total, value)
        ceiling = self._ceilings.get(self._names[index])
        return total + value if ceiling is None else min(total + value, ceiling, key=abs)

    def _reach(self, index: int, outcomes: Sequence[Sequence[Total]]) -> tuple[Bound, Bound]:
        """The least and the most that a total can come to."""
        values = [0, *(outcome[index] or 0 for outcome in outcomes)]
        if self._combines[index] != "sum":
            return min(values), max(values)
        return -math.inf if min(values) else 0, math.inf if max(values) else 0

    def _ahead(self, position: Sequence[Total]) -> Mapping[str, tuple[Bound, Bound]]:
        """The bounds of the totals that can follow this position."""
        ahead = dict(self._bounds)
        for name, combine, total in zip(self._names, self._combines, position, strict=True):
            if combine == "sum":
                ahead[name] = (ahead[name][0] + (total or 0), ahead[name][1] + (total or 0))
        return ahead
