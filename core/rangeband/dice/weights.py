"""Arithmetic on distributions, kept as whole-number weights. A weight's chance is its share of the sum."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial, reduce
from itertools import chain, repeat
from itertools import count as count_from
from math import comb, gcd, lcm, prod
from operator import add, itemgetter, mul
from typing import Any, TypeVar

from rangeband.dice.budget import Budget

K = TypeVar("K", bound=Hashable)
Weights = dict[K, int]
Repeated = Sequence[tuple[Weights[K], int]]

Items = tuple[tuple[Any, int], ...]  # Weights in the order of their keys, in a form that can be a key itself.

_SMALL = 64
_PACKED_BYTES = 4_000


def lowest_terms(weights: Weights[K]) -> Weights[K]:
    common = gcd(*weights.values())
    return weights if common == 1 else {key: weight // common for key, weight in weights.items()}


def mix(cases: Iterable[tuple[int, Weights[K]]], budget: Budget) -> Weights[K]:
    """One of several distributions, chosen by weight."""
    totalled = [(chosen, weights, sum(weights.values())) for chosen, weights in cases]
    common = lcm(*(total for _, _, total in totalled))
    mixed: Weights[K] = {}
    for chosen, weights, total in totalled:
        budget.spend(2 * len(weights) * _step(common.bit_length(), 0))
        scale = chosen * (common // total)
        for key, weight in weights.items():
            mixed[key] = mixed.get(key, 0) + scale * weight
        budget.hold(len(mixed), common.bit_length())
    return mixed


def fold(parts: Repeated[K], start: K, join: Callable[[K, K], K], budget: Budget, cost: int = 1) -> Weights[K]:
    """Independent draws, each part as often as it says, joined one by one at `cost` steps a join."""
    result, bits = {start: 1}, 0
    for weights, count in parts:
        more = _bits(weights)
        for _ in range(count):
            budget.spend(len(result) * len(weights) * (cost + _step(bits, more)))
            bits += more
            joined: Weights[K] = {}
            held = joined.get
            for right, factor in weights.items():
                for left, weight in result.items():
                    key = join(left, right)
                    joined[key] = held(key, 0) + weight * factor
                budget.hold(len(joined), bits)
            result = joined
    return result


def mix_of_sums(cases: Sequence[tuple[int, int, Sequence[tuple[Items, int]]]], budget: Budget) -> Weights[int]:
    """One of several sums, chosen by weight. Each case is its weight, a constant, and the parts to add.

    A small result is found in one integer whose digits are its weights, where multiplying is adding draws.
    """
    ways = {items: sum([weight for _, weight in items]) for _, _, parts in cases for items, _ in parts}
    lows = [start + sum([items[0][0] * count for items, count in parts]) for _, start, parts in cases]
    most = max(start + sum([items[-1][0] * count for items, count in parts]) for _, start, parts in cases)
    least = min(lows)
    stride = gcd(*[low - least for low in lows], *[key - items[0][0] for items in ways for key, _ in items]) or 1
    length = (most - least) // stride + 1
    if length < _PACKED_BYTES:
        totals = [prod([ways[items] ** count for items, count in parts]) for _, _, parts in cases]
        common = lcm(*totals)
        width = (common * sum(weight for weight, _, _ in cases)).bit_length() // 8 + 1
        if length * width <= _PACKED_BYTES:
            budget.spend(len(cases) * (50 + length * width))
            packed = {
                items: sum([weight << (key - items[0][0]) // stride * 8 * width for key, weight in items])
                for items in ways
            }
            mixed = sum(
                prod([packed[items] ** count for items, count in parts], start=weight * (common // total))
                << (low - least) // stride * 8 * width
                for (weight, _, parts), total, low in zip(cases, totals, lows, strict=True)
            ).to_bytes(length * width, "little")
            digits = (int.from_bytes(mixed[at : at + width], "little") for at in range(0, len(mixed), width))
            return {least + index * stride: weight for index, weight in enumerate(digits) if weight}
    sums = [
        (weight, add_up([({start: 1}, 1), *((dict(items), count) for items, count in parts)], budget))
        for weight, start, parts in cases
    ]
    return sums[0][1] if len(sums) == 1 else mix(sums, budget)


def add_up(parts: Repeated[int], budget: Budget) -> Weights[int]:
    """The sum of independent draws, by whichever method is less work."""
    least = sum(min(weights) * count for weights, count in parts)
    parts = [(_from_zero(weights), count) for weights, count in parts if len(weights) > 1]
    if not parts:
        return {least: 1}
    if len(parts) == parts[0][1] == 1:
        return {least + key: weight for key, weight in parts[0][0].items()}
    stride = gcd(*(key for weights, _ in parts for key in weights))
    length = 1 + sum(max(weights) * count for weights, count in parts) // stride
    bits = sum(_bits(weights) * count for weights, count in parts)
    terms = sum(len(weights) for weights, _ in parts)
    folding = _cost_of_folding(parts, length)
    if folding <= _SMALL or folding <= length * terms:
        budget.foresee(folding * _step(bits // 2, 0) // 4)
        return fold(parts, least, add, budget)
    budget.hold(length, bits)
    parts = [({key // stride: weight for key, weight in weights.items()}, count) for weights, count in parts]
    powers = [(weights, count) for weights, count in parts if count > 2]
    singles = [weights for weights, count in parts if count <= 2 for _ in range(count)]
    series = _product_of_powers(powers, bits, budget) if powers else [1]
    budget.spend(sum(len(each) * _step(bits, _bits(each)) for each in singles) * (len(series) + length) // 2)
    for weights in singles:
        series = _times(series, weights)
    return {least + index * stride: weight for index, weight in enumerate(series) if weight}


def _from_zero(weights: Weights[int]) -> Weights[int]:
    least = min(weights)
    return {key - least: weight for key, weight in weights.items()} if least else weights


def _bits(weights: Weights[K]) -> int:
    return (sum(weights.values()) - 1).bit_length()


def _step(bits: int, factor_bits: int) -> int:
    """The work in one multiplication and addition of weights of these sizes."""
    return 1 + bits * (3 + factor_bits // 30) // 5000


def _cost_of_folding(parts: Repeated[int], length: int) -> int:
    outcomes, cost = 1, 0
    for weights, count in parts:
        before = outcomes
        outcomes = min(length, outcomes * comb(count + len(weights) - 1, count))
        cost += (before + outcomes * (count - 1) // 2) * len(weights)
    return cost


def _times(series: list[int], weights: Weights[int]) -> list[int]:
    scaled = {weight: series if weight == 1 else list(map(mul, series, repeat(weight))) for weight in {*weights.values()}}
    reach = max(weights)
    first, *rest = (chain([0] * shift, scaled[weight], [0] * (reach - shift)) for shift, weight in weights.items())
    if len(rest) > _SMALL:  # Each map lies a C call deeper than the last.
        return list(map(sum, zip(first, *rest, strict=True)))
    return list(reduce(partial(map, add), rest, first))


def _product_of_powers(powers: Repeated[int], bits: int, budget: Budget) -> list[int]:
    """J.C.P. Miller's recurrence for a polynomial's power, extended to a product of powers.

    If F is the product of each P to its count n, Q the product of the Ps, and S / Q the sum of
    n x P' / P, then x Q F' = S F. That gives each coefficient of F from the few before it.
    """
    q, s, first = {0: 1}, {0: 0}, 1
    for weights, count in powers:
        slope = {key: count * key * weight for key, weight in weights.items()}
        left, right = _multiply(s, weights, budget), _multiply(q, slope, budget)
        s = {key: left[key] + right[key] for key in left}
        q = _multiply(q, weights, budget)
        first *= weights[0] ** count
    degree = sum(max(weights) * count for weights, count in powers)
    budget.spend(degree * len(q) * (1 + _step(bits, _bits(q))))
    lags = sorted(q)[1:]
    factors = zip(*(count_from(s[lag] + (lag - 1) * q[lag], -q[lag]) for lag in lags), strict=True)
    # The last index is spare: with one alone, itemgetter would not return a tuple.
    earlier = itemgetter(*(-lag for lag in lags), 0)
    series = [0] * lags[-1] + [first]
    for divisor, row in zip(range(q[0], q[0] * (degree + 1), q[0]), factors, strict=False):
        series.append(sum(map(mul, row, earlier(series))) // divisor)
    return series[lags[-1] :]


def _multiply(left: Weights[int], right: Weights[int], budget: Budget) -> Weights[int]:
    return fold([(left, 1), (right, 1)], 0, add, budget)
