"""What can be told of a sum from its branching, without adding up its whole distribution."""

from fractions import Fraction
from functools import cache
from math import lcm

from rangeband.engine.branching import Branching


def chance_of_none(branching: Branching, place: int) -> Fraction | None:
    """The chance that the measure at `place` is 0, or `None` if a part of it can be negative."""

    @cache
    def ways(branching: Branching) -> tuple[int, int] | None:
        settled = _settled(branching, place)
        if min(settled) < 0:
            return None
        none, every = 0, 1
        for way, weight in enumerate(branching.weights):
            top, bottom = 0 if settled[way] else weight, 1
            for part, count in branching.open:
                if (inner := ways(part[way])) is None:
                    return None
                if top and inner[0] != inner[1]:
                    top, bottom = top * inner[0] ** count, bottom * inner[1] ** count
            if top:
                common = lcm(every, bottom)
                none, every = none * (common // every) + top * (common // bottom), common
        return none, every * sum(branching.weights)

    found = ways(branching)
    return None if found is None else Fraction(*found)


def variance(branching: Branching, place: int) -> Fraction:
    """The variance of the measure at `place`. Independent parts add theirs."""

    def mean(branching: Branching) -> Fraction:
        sums, ways = branching.means
        return Fraction(sums[place], ways)

    @cache
    def of(branching: Branching) -> Fraction:
        squares = Fraction(0)
        for way, (weight, settled) in enumerate(zip(branching.weights, _settled(branching, place), strict=True)):
            parts = [(part[way], count) for part, count in branching.open]
            here = settled + sum(count * mean(inner) for inner, count in parts)
            squares += weight * (here**2 + sum(count * of(inner) for inner, count in parts))
        return squares / sum(branching.weights) - mean(branching) ** 2

    return of(branching)


def _settled(branching: Branching, place: int) -> list[int]:
    """What each way of the roll adds for certain."""
    columns = [[vector[place] for vector in column.vectors] for column in branching.settled]
    return list(map(sum, zip(*columns, strict=True)))
