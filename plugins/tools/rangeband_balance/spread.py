"""A measure's whole distribution, kept small enough to hold for every cell of a comparison."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from math import prod, sqrt
from typing import NamedTuple

import rangeband as rb
from rangeband_balance import limits

# Two estimates of one distribution are this far apart about once in 1,000, in units of sqrt(2 / samples).
_KOLMOGOROV = 1.95
_MOST_COMBINATIONS = 20_000


class Spread(NamedTuple):
    """Each value of a measure, with its chance. Equal fractions give equal floats, so equal odds compare equal.

    A measure with too many values to list has only its `deviation`.
    """

    values: tuple[int, ...]
    chances: tuple[float, ...]
    deviation: float

    @staticmethod
    def of(odds: rb.Odds, measure: str) -> "Spread":
        weights, total = (found := odds.distribution(measure)).weights, found.total
        return Spread(
            tuple(weights), tuple(weight / total for weight in weights.values()), sqrt(odds.variance(measure))
        )


def spreads_of(odds: rb.Odds, work: int) -> tuple[dict[str, Spread], int | None]:
    """Each measure's spread, and a hash of how they fall together if that is known."""
    whole = odds.prepared.odds(work=min(work, limits.SPREAD_WORK)) if odds.exact else odds
    spreads, joint = {}, None
    for name in odds.names:
        try:
            spreads[name] = Spread.of(whole, name)
        except rb.LimitError:
            spreads[name] = Spread((), (), sqrt(odds.variance(name)))
    with suppress(rb.LimitError):
        joint = _together(whole, spreads)
    return spreads, joint


class Gap(NamedTuple):
    """The chance of at least `least`, under each of two rulesets."""

    least: int
    before: float
    after: float


def widest_gap(old: Spread, new: Spread) -> Gap | None:
    """Where two distributions differ most. Of equal gaps, the highest is the one that players notice."""
    if not (old.values and new.values):
        return None
    olds, news = dict(zip(old.values, old.chances, strict=True)), dict(zip(new.values, new.chances, strict=True))
    gaps = []
    before = after = 0.0
    for value in sorted(olds | news, reverse=True):
        before += olds.get(value, 0)
        after += news.get(value, 0)
        gaps.append(Gap(value, before, after))
    return max(gaps, key=lambda gap: round(abs(gap.after - gap.before), 12))


def differ(old: Spread, new: Spread, samples: int | None) -> bool:
    """Whether two distributions differ or, for estimates, differ by more than luck."""
    if old is new or old == new:
        return False
    if not (old.values and new.values):
        return old.deviation != new.deviation
    if samples is None:
        return True
    gap = widest_gap(old, new)
    assert gap
    return abs(gap.after - gap.before) > _KOLMOGOROV * sqrt(2 / samples)


def _together(odds: rb.Odds, spreads: Mapping[str, Spread]) -> int | None:
    """A hash of the joint odds of all the measures, where they are exact, few, and say more than each measure does."""
    varying = sorted(name for name, spread in spreads.items() if spread.deviation)
    combinations = prod(len(spreads[name].values) for name in varying)
    if not odds.exact or len(varying) < 2 or not 0 < combinations <= _MOST_COMBINATIONS:
        return None
    joint = odds.joint(varying)
    total = sum(joint.values())
    return hash(frozenset((values, weight / total) for values, weight in joint.items()))


def chance_text(chance: float) -> str:
    return rb.percent_text(Fraction(round(chance, 12)))
