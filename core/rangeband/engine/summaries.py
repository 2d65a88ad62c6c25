"""What can be told of a sum without adding up its whole distribution."""

from fractions import Fraction
from functools import cache
from math import lcm
from operator import mul
from typing import Any

from rangeband.engine.branching import Branching, Within
from rangeband.engine.measures import Vector
from rangeband.engine.projection import Listed, Mixture, Term


def chance_of_none(node: Branching | Vector, place: int) -> tuple[int, int] | None:
    """The ways in which the sum at `place` is 0, and all the ways.

    There is no answer if a part can be negative, or for rolls within rolls, whose distribution is quicker to find.
    """
    if isinstance(node, tuple):
        return None if node[place] < 0 else (0 if node[place] else 1, 1)
    if place not in node.nones:
        tops, bottoms = list(node.weights), [1] * len(node.weights)
        for part, count in node.parts:
            if isinstance(part, Within):
                return None
            inner: list[Any] = [chance_of_none(value, place) for value in part.values]
            if None in inner:
                return None
            for way, at in enumerate(part.which):
                top, bottom = inner[at]
                if top != bottom and tops[way]:
                    tops[way] *= top**count
                    bottoms[way] *= bottom**count
        common = lcm(*bottoms)
        none = sum([top * (common // bottom) for top, bottom in zip(tops, bottoms, strict=True)])
        node.nones[place] = none, common * sum(node.weights)
    return node.nones[place]


def variance(term: Term) -> Fraction:
    @cache
    def moments(term: Term) -> tuple[Fraction, Fraction]:
        """The mean and the variance. Independent draws add theirs."""
        if type(term) is Mixture:
            weights, means, spreads = [], [], []
            for weight, start, draws in term.cases:
                weights.append(weight)
                means.append(start + sum(count * moments(each)[0] for each, count in draws.items()))
                spreads.append(sum(count * moments(each)[1] for each, count in draws.items()))
        else:
            means, weights = term if type(term) is Listed else ([term], [1])  # type: ignore[assignment]
            spreads = [0] * len(means)
        mean = Fraction(sum(map(mul, weights, means)), sum(weights))
        squares = sum(weight * (each**2 + spread) for weight, each, spread in zip(weights, means, spreads, strict=True))
        return mean, Fraction(squares, sum(weights)) - mean**2

    return moments(term)[1]
