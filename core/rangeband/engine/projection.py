"""The joint distribution of just the measures that were asked for."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from itertools import repeat
from operator import itemgetter
from typing import Any

from rangeband.dice.budget import Budget
from rangeband.dice.weights import Draws, Items, Weights, add_up, fold, items_of, tally
from rangeband.engine.laws import Column, Law
from rangeband.engine.stages import Stages, Vector


def project(law: Law, measures: Sequence[int], stages: Stages, budget: Budget) -> Weights[Vector]:
    """The weight of each combination of values of the measures at these indices."""
    if not any(column.reports(index, stages.nothing[index]) for column in law.columns for index in measures):
        return {tuple(stages.nothing[index] for index in measures): 1}
    return _Projection(law, measures, stages, budget).joint()


class _Projection:
    """Sums are packed into one integer, as the digits of a number, so that adding keys adds them all.

    Minimums and maximums cannot be, so a key that has some is a tuple, with the packed sums first.
    """

    def __init__(self, law: Law, measures: Sequence[int], stages: Stages, budget: Budget) -> None:
        self._law = law
        self._measures = measures
        self._budget = budget
        self._sums = [index for index in measures if stages.combiners[index] is sum]
        self._extremes = [index for index in measures if index not in self._sums]
        self._combiners = [sum, *(stages.combiners[index] for index in self._extremes)]
        self._strides = [1]
        for index in self._sums[:-1]:
            self._strides.append(self._strides[-1] * (law.bounds[1][index] - law.bounds[0][index] + 1))
        self._items = cache(self._find_items)
        self._columns = cache(self._keys)
        self._key = self._keyer()
        self._nothing = self._key(stages.nothing)

    def joint(self) -> Weights[Vector]:
        weights = self._weights(self._law, self._starts(self._law))
        if len(self._measures) == 1:
            return {key[1:] if self._extremes else (key,): weight for key, weight in weights.items()}
        self._budget.spend(30 * len(weights))
        least = self._law.bounds[0]
        floor = self._packed(least)
        joint = {}
        for key, weight in weights.items():
            packed, *extremes = key if self._extremes else (key,)
            values, packed = dict(zip(self._extremes, extremes, strict=True)), packed - floor
            for index, stride in reversed(list(zip(self._sums, self._strides, strict=False))):
                digit, packed = divmod(packed, stride)
                values[index] = least[index] + digit
            joint[tuple([values[index] for index in self._measures])] = weight
        return joint

    def _packed(self, vector: Vector) -> int:
        return sum([vector[index] * stride for index, stride in zip(self._sums, self._strides, strict=False)])

    def _keyer(self) -> Callable[[Vector], Any]:
        if self._extremes:
            return lambda vector: (self._packed(vector), *[vector[index] for index in self._extremes])
        return itemgetter(self._sums[0]) if len(self._sums) == 1 else self._packed

    def _join(self, *keys: Any) -> Any:
        return tuple([combine(each) for combine, each in zip(self._combiners, zip(*keys))])  # noqa: B905

    def _keys(self, column: Column) -> Sequence[Any] | None:
        """A column's keys, unless it adds nothing here."""
        keys = tuple(map(self._key, column.vectors))
        return None if set(keys) == {self._nothing} else keys

    def _starts(self, law: Law) -> Sequence[Any]:
        """The key that each way of the roll settles."""
        columns = list(filter(None, map(self._columns, law.settled)))
        if len(columns) < 2:
            return columns[0] if columns else (self._nothing,) * len(law.weights)
        self._budget.spend(len(law.weights) * len(columns) * (10 if self._extremes else 1))
        return tuple(map(self._join, *columns) if self._extremes else map(sum, zip(*columns)))  # noqa: B905

    def _weights(self, law: Law, starts: Sequence[Any]) -> Weights[Any]:
        # Laws that differ only in other measures are the same here, and so are the cases made of them.
        parts = [zip(map(self._identity, laws), repeat(count)) for laws, count in law.open]
        cases = tally(zip(starts, *parts, strict=True) if parts else starts, law.weights)
        if not parts:
            return cases
        grouped = [(weight, start, self._draws(rest)) for (start, *rest), weight in cases.items()]
        return fold(grouped, self._join, self._budget, cost=10) if self._extremes else add_up(grouped, self._budget)

    def _identity(self, law: Law) -> Hashable:
        return law if law.open else (law.settled[0], self._starts(law))

    def _draws(self, parts: Sequence[tuple[Any, int]]) -> Draws:
        if len(parts) == 1:
            return [(self._items(parts[0][0]), parts[0][1])]
        return list(tally((self._items(identity) for identity, _ in parts), (n for _, n in parts)).items())

    def _find_items(self, identity: Any) -> Items:
        if isinstance(identity, Law):
            return items_of(self._weights(identity, self._starts(identity)))
        return items_of(tally(identity[1], identity[0].weights))
