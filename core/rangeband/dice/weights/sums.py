"""Adding up independent draws, by whichever of four methods is the least work."""

from collections.abc import Sequence
from math import comb, gcd, log2
from operator import add
from typing import NamedTuple

from rangeband import limits
from rangeband.dice.budget import Budget
from rangeband.dice.weights import packing, recurrence
from rangeband.dice.weights.mixing import Case, Draws, Items, Weights, fold, mix, multiplying_work, ways_of

_CHEAP = 2_000  # Bytes of packed weights that are not worth looking for a better method.
_FEW_SUMS = 50  # So few need no stride between them.
_SMALL_WORK = 200  # Steps of work in one small sum.


class _Span(NamedTuple):
    """Where the sums lie: at `length` places, `stride` apart, from `least` up."""

    least: int
    stride: int
    length: int
    offsets: Sequence[int]  # The place of each case's lowest sum.


def add_up(cases: Sequence[Case], budget: Budget) -> Weights[int]:
    """What `fold` gives for addition."""
    if all(not draws or (len(draws), draws[0][1]) == (1, 1) for _, _, draws in cases):
        return mix(map(_shifted, cases), budget)

    match cases:
        case [(1, start, [(items, count)])] if _is_small(items, count):
            budget.spend(_SMALL_WORK)
            return packing.power(start, items, count)

    ways = {items: ways_of(items) for _, _, draws in cases for items, _ in draws}
    span = _span(cases, list(ways))
    bits = 1 + int(max(_bits(draws, ways) for _, _, draws in cases))
    size = span.length * bits // 8
    packing_work = packing.work(len(cases), len(cases[0][2]), size) + 3 * span.length
    if size > _CHEAP:
        fits = size <= limits.DISTRIBUTION_BYTES and span.length <= limits.OUTCOMES
        folding_work = sum(_joins(draws, span.length) for _, _, draws in cases) * (1 + multiplying_work(bits // 2, 0))
        recurring_work = sum(recurrence.work(draws, span.stride, ways) for _, _, draws in cases)
        if not fits or folding_work < min(packing_work, recurring_work):
            budget.foresee(folding_work // 4)  # The estimate is an upper bound.
            return fold(cases, add, budget)
        if recurring_work < packing_work:
            budget.spend(recurring_work)
            sums = ((weight, recurrence.summed(start, draws, span.stride)) for weight, start, draws in cases)
            return mix(sums, budget)

    budget.spend(packing_work)
    return packing.summed(cases, span.least, span.offsets, span.stride, ways, size)


def _is_small(items: Items, count: int) -> bool:
    """Whether, like 3d6, the sum is found sooner than a method could be chosen."""
    length: int = (items[-1][0] - items[0][0]) * count
    return 0 < length <= _FEW_SUMS and length * count * ways_of(items).bit_length() <= 8 * _CHEAP


def _shifted(case: Case) -> tuple[int, Weights[int]]:
    """With one draw at most, there is nothing to multiply."""
    weight, start, draws = case
    return weight, {start + key: each for key, each in draws[0][0]} if draws else {start: 1}


def _span(cases: Sequence[Case], distributions: Sequence[Items]) -> _Span:
    lows, highs = [], []
    for _, start, draws in cases:
        lows.append(start + sum([items[0][0] * count for items, count in draws]))
        highs.append(start + sum([items[-1][0] * count for items, count in draws]))
    least = min(lows)
    between_cases = [low - least for low in lows]
    within_draws = [key - items[0][0] for items in distributions for key, _ in items]
    stride = gcd(*between_cases, *within_draws) or 1
    return _Span(least, stride, (max(highs) - least) // stride + 1, [gap // stride for gap in between_cases])


def _bits(draws: Draws, ways: dict[Items, int]) -> float:
    return sum([count * log2(ways[items]) for items, count in draws])


def _joins(draws: Draws, length: int) -> int:
    """About how many pairs of outcomes folding would add, at most."""
    outcomes, joins = 1, 0
    for items, count in draws:
        before = outcomes
        outcomes = min(length, outcomes * comb(count + len(items) - 1, count))
        joins += (before + outcomes * (count - 1) // 2) * len(items)
    return joins
