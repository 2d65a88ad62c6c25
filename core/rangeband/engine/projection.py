"""The joint distribution of just the measures that were asked for."""

from collections.abc import Callable, Hashable, Sequence
from operator import itemgetter
from typing import Any

from rangeband.dice.budget import Budget
from rangeband.dice.weights import Weights, add_up, fold, lowest_terms, mix
from rangeband.engine.laws import Law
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
        self._laws: dict[Law, Hashable] = {}
        self._key = self._keyer()

    def joint(self) -> Weights[Vector]:
        weights = self._weights(self._law)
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

    def _join(self, left: Vector, right: Vector) -> Vector:
        return tuple([combine(pair) for combine, pair in zip(self._combiners, zip(left, right))])  # noqa: B905

    def _weights(self, law: Law) -> Weights[Any]:
        if law.flat:
            self._budget.spend(5 * len(law.cases))
            weights: Weights[Any] = {}
            for weight, vector, _ in law.cases:
                key = self._key(vector)
                weights[key] = weights.get(key, 0) + weight
            return lowest_terms(weights)
        cases: dict[Hashable, int] = {}
        for weight, vector, rest in law.cases:
            # Laws that differ only in other measures are the same here, and so are the cases made of them.
            counts: dict[Hashable, int] = {}
            for inner, count in rest:
                identity = self._identity(inner)
                counts[identity] = counts.get(identity, 0) + count
            case = (self._key(vector), tuple(counts.items()))
            cases[case] = cases.get(case, 0) + weight
        products = [(weight, self._product(*case)) for case, weight in cases.items()]  # type: ignore[misc]
        return products[0][1] if len(products) == 1 else lowest_terms(mix(products, self._budget))

    def _identity(self, law: Law) -> Hashable:
        if law not in self._laws:
            self._laws[law] = frozenset(self._weights(law).items())
        return self._laws[law]

    def _product(self, start: Any, rest: Sequence[tuple[Any, int]]) -> Weights[Any]:
        parts = [(dict(sorted(identity)), count) for identity, count in rest]
        if self._extremes:
            return fold(parts, start, self._join, self._budget, cost=10)
        return add_up([({start: 1}, 1), *parts], self._budget)
