"""The joint distribution of just the measures that were asked for."""

from collections.abc import Callable, Hashable, Sequence
from operator import itemgetter
from typing import Any

from rangeband.dice.budget import Budget
from rangeband.dice.weights import Draws, Items, Weights, add_up, fold, items_of
from rangeband.engine.laws import Column, Law
from rangeband.engine.stages import Stages, Vector


def project(law: Law, measures: Sequence[int], stages: Stages, budget: Budget) -> Weights[Vector]:
    """The weight of each combination of values of the measures at these indices."""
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
        self._laws: dict[Hashable, Items] = {}
        self._columns: dict[Column, Sequence[Any] | None] = {}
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

    def _starts(self, law: Law) -> Sequence[Any]:
        """The key that each way of the roll settles."""
        columns = []
        for column in law.settled:
            if column not in self._columns:
                keys = tuple(map(self._key, column.vectors))
                self._columns[column] = None if set(keys) == {self._nothing} else keys
            if keys_or_none := self._columns[column]:
                columns.append(keys_or_none)
        self._budget.spend(len(law.weights) * (len(columns) + 1) * (10 if self._extremes else 1))
        if len(columns) < 2:
            return columns[0] if columns else (self._nothing,) * len(law.weights)
        return tuple(map(self._join, *columns) if self._extremes else map(sum, zip(*columns)))  # noqa: B905

    def _weights(self, law: Law, starts: Sequence[Any]) -> Weights[Any]:
        # Laws that differ only in other measures are the same here, and so are the cases made of them.
        parts = [[(self._items(inner), count) for inner in laws] for laws, count in law.open]
        cases: Weights[Any] = {}
        for case, weight in zip(zip(starts, *parts, strict=True) if parts else starts, law.weights, strict=True):
            cases[case] = cases.get(case, 0) + weight
        if not parts:
            return cases
        grouped = [(weight, start, _grouped(rest)) for (start, *rest), weight in cases.items()]
        return fold(grouped, self._join, self._budget, cost=10) if self._extremes else add_up(grouped, self._budget)

    def _items(self, law: Law) -> Items:
        starts = self._starts(law)
        identity = law if law.open else (law.settled[0], starts)
        items = self._laws.get(identity)
        if items is None:
            items = self._laws[identity] = items_of(self._weights(law, starts))
        return items


def _grouped(parts: Draws) -> Draws:
    if len(parts) == 1:
        return parts
    counts: dict[Items, int] = {}
    for items, count in parts:
        counts[items] = counts.get(items, 0) + count
    return list(counts.items())
