"""Arithmetic on distributions, kept as whole-number weights. A weight's chance is its share of the sum."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from math import comb, gcd, lcm, log2, prod
from operator import add, mul
from typing import Any, TypeVar

from rangeband import limits
from rangeband.dice.budget import Budget

K = TypeVar("K", bound=Hashable)
Weights = dict[K, int]
Items = tuple[tuple[Any, int], ...]  # Weights in the order of their keys, in a form that can be a key itself.
Draws = Sequence[tuple[Items, int]]  # Independent distributions, each with how often it is drawn.
Case = tuple[int, Any, Draws]  # A weight, a value to start from, and the draws to join to it.

_FEW = 1_000
_CHEAP = 2_000  # Bytes of packed weights that are not worth looking for a better method.


def lowest_terms(weights: Weights[K]) -> Weights[K]:
    common = gcd(*weights.values())
    return weights if common == 1 else {key: weight // common for key, weight in weights.items()}


def tally(keys: Iterable[K], weights: Iterable[int]) -> Weights[K]:
    """The sum of the weights of each key."""
    found: Weights[K] = {}
    for key, weight in zip(keys, weights, strict=True):
        found[key] = found.get(key, 0) + weight
    return found


def items_of(weights: Weights[Any]) -> Items:
    return tuple(sorted(lowest_terms(weights).items()))


def mix(cases: Iterable[tuple[int, Weights[K]]], budget: Budget) -> Weights[K]:
    """One of several distributions, chosen by weight."""
    mixed: Weights[K] = {}
    common = 1
    for chosen, weights in cases:
        total = sum(weights.values())
        budget.spend(len(weights) * (2 + total.bit_length() // 800))
        if common % total:
            more = total // gcd(common, total)
            budget.spend(len(mixed) * _step(common.bit_length(), more.bit_length()))
            mixed, common = {key: weight * more for key, weight in mixed.items()}, common * more
        scale = chosen * (common // total)
        for key, weight in weights.items():
            mixed[key] = mixed.get(key, 0) + scale * weight
        if len(mixed) > _FEW:
            budget.hold(len(mixed), common.bit_length())
    return mixed


def fold(cases: Sequence[Case], join: Callable[[Any, Any], Any], budget: Budget, cost: int = 1) -> Weights[Any]:
    """One of the cases, with its draws joined one by one at `cost` steps a join."""

    def folded(start: Any, draws: Draws) -> Weights[Any]:
        result, bits = {start: 1}, 0
        for items, count in draws:
            more = (_ways(items) - 1).bit_length()
            for _ in budget.paced(range(count)):
                budget.spend(len(result) * len(items) * (cost + _step(bits, more)))
                bits += more
                joined: Weights[Any] = {}
                held = joined.get
                for right, factor in items:
                    for left, weight in result.items():
                        key = join(left, right)
                        joined[key] = held(key, 0) + weight * factor
                    budget.hold(len(joined), bits)
                result = joined
        return result

    return mix(((weight, folded(start, draws)) for weight, start, draws in budget.paced(cases)), budget)


def add_up(cases: Sequence[Case], budget: Budget) -> Weights[int]:
    """What `fold` gives for addition, by whichever method is less work."""
    ways = {items: _ways(items) for _, _, draws in cases for items, _ in draws}
    if all(len(draws) == 1 == draws[0][1] for _, _, draws in cases):
        return _shifted(cases, ways, budget)
    lows = [start + sum([items[0][0] * count for items, count in draws]) for _, start, draws in cases]
    least, most = min(lows), max(start + sum([items[-1][0] * n for items, n in draws]) for _, start, draws in cases)
    stride = gcd(*[low - least for low in lows], *[key - items[0][0] for items in ways for key, _ in items]) or 1
    length = (most - least) // stride + 1
    bits = 1 + int(max(sum([count * log2(ways[items]) for items, count in draws]) for _, _, draws in cases))
    size = length * bits // 8
    packing = len(cases) * (50 + size * len(cases[0][2]).bit_length() // 4) + 3 * length
    if size > _CHEAP:
        folding = sum(_folding(draws, length) for _, _, draws in cases) * (1 + _step(bits // 2, 0))
        if folding < packing or size > limits.DISTRIBUTION_BYTES or length > limits.OUTCOMES:
            budget.foresee(folding // 4)  # The estimate is an upper bound.
            return fold(cases, add, budget)
    budget.spend(packing)
    digits = _packed(cases, [(low - least) // stride for low in lows], ways, stride)
    return {least + index * stride: int(weight) for index, weight in enumerate(digits) if weight}


def _shifted(cases: Sequence[Case], ways: dict[Items, int], budget: Budget) -> Weights[int]:
    """With one draw in each case, there is nothing to multiply."""
    common, mixed = lcm(*ways.values()), dict[int, int]()
    budget.spend(sum(len(draws[0][0]) for _, _, draws in cases) * (1 + _step(common.bit_length(), 0)))
    for weight, start, ((items, _),) in cases:
        scale = weight * (common // ways[items])
        for key, each in items:
            mixed[start + key] = mixed.get(start + key, 0) + scale * each
    return mixed


def _packed(cases: Sequence[Case], shifts: Sequence[int], ways: dict[Items, int], stride: int) -> Sequence[int]:
    """Kronecker substitution: with weights as the digits of one long number, multiplying adds the draws."""
    import gmpy2

    totals = [prod([ways[items] ** count for items, count in draws]) for _, _, draws in cases]
    common = lcm(*totals)
    width = (common * sum(weight for weight, _, _ in cases)).bit_length()
    numbers = {}
    for items in ways:
        digits = [0] * ((items[-1][0] - items[0][0]) // stride + 1)
        for key, weight in items:
            digits[(key - items[0][0]) // stride] = weight
        numbers[items] = gmpy2.pack(digits, width)
    mixed = gmpy2.mpz(0)
    for (weight, _, draws), total, shift in zip(cases, totals, shifts, strict=True):
        factors = [gmpy2.mpz(weight * (common // total)), *[numbers[items] ** count for items, count in draws]]
        while len(factors) > 1:  # The shortest first, so that a long number is multiplied only once or twice.
            factors.sort(key=gmpy2.bit_length, reverse=True)
            factors.append(mul(factors.pop(), factors.pop()))
        mixed += factors.pop() << shift * width
    return gmpy2.unpack(mixed, width)  # type: ignore[no-any-return]


def _ways(items: Items) -> int:
    return sum([weight for _, weight in items])


def _step(bits: int, factor_bits: int) -> int:
    """The work in one multiplication and addition of weights of these sizes."""
    return 1 + bits * (3 + factor_bits // 30) // 5000


def _folding(draws: Draws, length: int) -> int:
    outcomes, joins = 1, 0
    for items, count in draws:
        before = outcomes
        outcomes = min(length, outcomes * comb(count + len(items) - 1, count))
        joins += (before + outcomes * (count - 1) // 2) * len(items)
    return joins
