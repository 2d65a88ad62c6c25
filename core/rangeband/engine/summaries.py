"""What can be told of one sum from its terms, without adding up its whole distribution."""

from fractions import Fraction
from functools import cache
from math import lcm

from rangeband.engine.projection import Listed, Mixture, Term


def chance_of_none(term: Term) -> Fraction | None:
    """The chance that the sum is 0, or `None` if a part of it can be negative."""
    found = _none(term, {})
    return None if found is None else Fraction(*found)


def _none(term: Term, known: dict[Term, tuple[int, int] | None]) -> tuple[int, int] | None:
    if type(term) is not Mixture:
        keys, weights = _listed(term)
        none = sum([weight for key, weight in zip(keys, weights, strict=True) if not key])
        return (none, sum(weights)) if min(keys) >= 0 else None
    if term not in known:
        parts = []
        for weight, start, draws in term.cases:
            top, bottom = 0 if start else weight, 1
            for each, count in draws.items():
                if (inner := _none(each, known)) is None:
                    return None
                if top:
                    top, bottom = top * inner[0] ** count, bottom * inner[1] ** count
            if start < 0:
                return None
            parts.append((top, bottom))
        common = lcm(*{bottom for _, bottom in parts})
        every = common * sum([weight for weight, _, _ in term.cases])
        known[term] = sum([top * (common // bottom) for top, bottom in parts]), every
    return known[term]


def variance(term: Term) -> Fraction:
    @cache
    def moments(term: Term) -> tuple[Fraction, Fraction]:
        """The mean and the variance. Independent draws add theirs."""
        if type(term) is Mixture:
            cases = []
            for weight, start, draws in term.cases:
                mean = start + sum(count * moments(each)[0] for each, count in draws.items())
                cases.append((weight, mean, sum(count * moments(each)[1] for each, count in draws.items())))
        else:
            cases = [(weight, key, 0) for key, weight in zip(*_listed(term), strict=True)]
        total = sum(weight for weight, _, _ in cases)
        mean = Fraction(sum(weight * each for weight, each, _ in cases), total)
        return mean, Fraction(sum(weight * (each**2 + spread) for weight, each, spread in cases), total) - mean**2

    return moments(term)[1]


def _listed(term: Term) -> Listed:
    return term if type(term) is Listed else Listed([term], [1])
