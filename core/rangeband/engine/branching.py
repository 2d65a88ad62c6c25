"""How an action's measures depend on the dice, as rolls with independent parts under them."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from math import lcm
from operator import attrgetter, mul

from rangeband.engine.measures import Vector


class Column:
    """Measures that each way of a roll settles for certain. Many branchings may share one."""

    def __init__(self, weights: Sequence[int], vectors: Sequence[Vector]) -> None:
        self.weights = weights
        self.vectors = vectors

    def reports(self, measure: int, nothing: int) -> bool:
        return self.bounds[0][measure] != nothing or self.bounds[1][measure] != nothing

    @cached_property
    def certainties(self) -> list["Branching"]:
        return [Branching([Column([1], [vector])]) for vector in self.vectors]

    @cached_property
    def sums(self) -> Vector:
        return _weighted(self.weights, self.vectors)

    @cached_property
    def bounds(self) -> tuple[Vector, Vector]:
        return _extremes(self.vectors)


class Branching:
    """The ways that a roll can fall. Each settles a row of every column, and leaves a branching for each open part.

    An open part is independent of the others, and comes with how many attacks follow it.
    """

    def __init__(self, settled: Sequence[Column], open: Sequence[tuple[Sequence["Branching"], int]] = ()) -> None:
        self.weights = settled[0].weights
        self.settled = settled
        self.open = open

    @cached_property
    def columns(self) -> set[Column]:
        """Every column here or further in."""
        found, level = set(self.settled), [self]
        while level := list({inner for outer in level for part, _ in outer.open for inner in part}):
            found.update(chain.from_iterable(map(attrgetter("settled"), level)))
        return found

    @cached_property
    def means(self) -> tuple[Vector, int]:
        """Each measure's mean, as numerators over one denominator. They are right for those that are sums."""
        common = lcm(*{inner.means[1] for part, _ in self.open for inner in part})
        factors = [common] * len(self.settled)
        vectors = [column.sums for column in self.settled]
        for part, count in self.open:
            for weight, inner in zip(self.weights, part, strict=True):
                factors.append(weight * count * common // inner.means[1])
                vectors.append(inner.means[0])
        return _weighted(factors, vectors), common * sum(self.weights)

    @cached_property
    def bounds(self) -> tuple[Vector, Vector]:
        """Values that each measure that is a sum stays between."""
        counts = [1] * len(self.settled) + [count for _, count in self.open]
        ends = [column.bounds for column in self.settled]
        ends += [_extremes([end for inner in set(part) for end in inner.bounds]) for part, _ in self.open]
        lows, highs = zip(*ends, strict=True)
        return _weighted(counts, lows), _weighted(counts, highs)


def together(parts: Sequence[tuple[Branching, int]], constant: Vector) -> Branching:
    """Independent parts, each so many times."""
    return Branching([Column([1], [constant])], [([part], count) for part, count in parts if count])


def _weighted(weights: Sequence[int], vectors: Sequence[Vector]) -> Vector:
    return tuple([sum(map(mul, weights, values)) for values in zip(*vectors, strict=True)])


def _extremes(vectors: Sequence[Vector]) -> tuple[Vector, Vector]:
    measures = list(zip(*vectors, strict=True))
    return tuple(map(min, measures)), tuple(map(max, measures))
