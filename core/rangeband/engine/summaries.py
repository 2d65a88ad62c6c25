"""What can be told of a sum from its branching, without adding up its whole distribution."""

from fractions import Fraction
from functools import cache
from math import lcm
from typing import Any

from rangeband.engine.branching import Branching, Within
from rangeband.engine.measures import Vector


def chance_of_none(node: Branching | Vector, place: int, known: dict[Any, Any]) -> tuple[int, int] | None:
    """The ways in which the sum at `place` is 0, and all the ways.

    There is no answer if a part can be negative, or for rolls within rolls, whose distribution is quicker to find.
    """
    if isinstance(node, tuple):
        return None if node[place] < 0 else (0 if node[place] else 1, 1)
    if node not in known:
        tops, bottoms = list(node.weights), [1] * len(node.weights)
        for part, count in node.parts:
            if isinstance(part, Within):
                return None
            inner: list[Any] = [chance_of_none(value, place, known) for value in part.values]
            if None in inner:
                return None
            for way, at in enumerate(part.which):
                top, bottom = inner[at]
                if top != bottom and tops[way]:
                    tops[way] *= top**count
                    bottoms[way] *= bottom**count
        common = lcm(*bottoms)
        none = sum([top * (common // bottom) for top, bottom in zip(tops, bottoms, strict=True)])
        known[node] = none, common * sum(node.weights)
    return known[node]  # type: ignore[no-any-return]


def variance(branching: Branching, place: int) -> Fraction:
    """The variance of the sum at `place`. Independent parts add theirs."""

    @cache
    def mean(node: Branching | Vector) -> Fraction | int:
        return node[place] if isinstance(node, tuple) else Fraction(node.means[0][place], node.means[1])

    @cache
    def of(node: Branching | Vector) -> Fraction:
        if isinstance(node, tuple):
            return Fraction(0)
        parts = [part.branchings if isinstance(part, Within) else part for part, _ in node.parts]
        squares = Fraction(0)
        for weight, *inner in zip(node.weights, *parts, strict=True):
            counted = [(each, count) for each, (_, count) in zip(inner, node.parts, strict=True)]
            here = sum(count * mean(each) for each, count in counted)
            squares += weight * (here**2 + sum(count * of(each) for each, count in counted))
        return squares / sum(node.weights) - mean(node) ** 2

    return of(branching)
