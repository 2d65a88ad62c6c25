"""How an action's measures depend on the dice, as rolls with independent parts under them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import count
from math import lcm
from operator import mul
from typing import Any

from rangeband.dice.weights import Weights, tally
from rangeband.engine.measures import Vector

Means = tuple[Sequence[int], int]  # Each measure's numerator, and their one denominator.


class ByWay:
    """A value for each way that a roll can fall. Few differ, so `which` has each way's place among the `values`."""

    __slots__ = ("values", "which")

    def __init__(self, values: Sequence[Any], which: Sequence[int]) -> None:
        self.values = values
        self.which = which

    @staticmethod
    def of(each: Iterable[Hashable]) -> "ByWay":
        places: dict[Hashable, int] = defaultdict(count().__next__)
        which = list(map(places.__getitem__, each))
        return ByWay(list(places), which)

    @staticmethod
    def side_by_side(several: Sequence["ByWay"]) -> "ByWay":
        """For each way, the tuple of their values."""
        places = ByWay.of(zip(*[each.which for each in several], strict=True))
        return places.map(lambda chosen: tuple([each.values[at] for each, at in zip(several, chosen, strict=True)]))

    def map(self, function: Callable[[Any], Any]) -> "ByWay":
        return ByWay(list(map(function, self.values)), self.which)

    def __iter__(self) -> Iterator[Any]:
        return map(self.values.__getitem__, self.which)

    def mixed(self, weights: Sequence[int]) -> Iterable[tuple[int, Any]]:
        """Each value, after the weight of the ways that have it."""
        if len(self.values) == len(weights):
            return zip(weights, self, strict=True)
        return [(weight, self.values[at]) for at, weight in tally(self.which, weights).items()]


class Branching:
    """A roll, with a weight for each way that it can fall, and the parts that are independent once it has.

    A part comes with how many of it there are. In each way it is a vector, which is certain, or a branching.
    """

    __slots__ = ("_means", "nones", "parts", "weights")

    def __init__(self, weights: Sequence[int], parts: Sequence[tuple["ByWay | Within", int]]) -> None:
        self.weights = weights
        self.parts = parts
        self.nones: dict[int, tuple[int, int] | None] = {}  # What `chance_of_none` has found.
        self._means: Means | None = None

    @property
    def means(self) -> Means:
        """They are right for the measures that are sums."""
        if self._means is None:
            shares = [(count * weight, node) for part, count in self.parts for weight, node in part.mixed(self.weights)]
            self._means = _weighted(shares, sum(self.weights))
        return self._means


class Within:
    """A part that is a further roll. Each of its own parts is given for each way of the roll outside it."""

    def __init__(self, weights: Sequence[int], parts: Sequence[tuple[ByWay, int]]) -> None:
        self.weights = weights
        self.parts = parts

    @cached_property
    def branchings(self) -> ByWay:
        parts, counts = zip(*self.parts, strict=True)
        return ByWay.side_by_side(parts).map(lambda own: Branching(self.weights, list(zip(own, counts, strict=True))))

    def mixed(self, weights: Sequence[int]) -> Iterator[tuple[int, Branching]]:
        """Each part alone, after the weight of the outer ways that have it. A mean needs no more."""
        for part, times in self.parts:
            for weight, inner in part.mixed(weights):
                yield weight, Branching(self.weights, [(inner, times)])


def one_of(weights: Weights[Vector]) -> Branching | Vector:
    if len(weights) == 1:
        return next(iter(weights))
    return Branching(list(weights.values()), [(ByWay(list(weights), range(len(weights))), 1)])


def together(parts: Iterable[tuple[Branching | Vector, int]]) -> Branching:
    """Independent parts, each so many times."""
    return Branching([1], [(ByWay([part], [0]), times) for part, times in parts])


def reach(node: Branching | Within | ByWay | Vector, place: int, known: dict[Any, Any]) -> tuple[int, int]:
    """Values that the sum at `place` stays between."""
    if isinstance(node, tuple):
        return node[place], node[place]
    if node not in known:
        if isinstance(node, ByWay):
            lows, highs = zip(*[reach(value, place, known) for value in node.values], strict=True)
            known[node] = min(lows), max(highs)
        else:
            parts, counts = zip(*node.parts, strict=True)
            lows, highs = zip(*[reach(part, place, known) for part in parts], strict=True)
            known[node] = sum(map(mul, lows, counts)), sum(map(mul, highs, counts))
    return known[node]  # type: ignore[no-any-return]


def _weighted(shares: Sequence[tuple[int, Branching | Vector]], total: int) -> Means:
    means = [node.means if isinstance(node, Branching) else (node, 1) for _, node in shares]
    vectors, bottoms = zip(*means, strict=True)
    common = lcm(*bottoms)
    factors = [weight * (common // bottom) for (weight, _), bottom in zip(shares, bottoms, strict=True)]
    return [sum(map(mul, factors, values)) for values in zip(*vectors, strict=True)], common * total
