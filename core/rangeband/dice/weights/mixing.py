"""Choosing among distributions, and joining them one outcome at a time."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from math import gcd
from typing import Any, TypeVar

from rangeband.dice.budget import Budget

K = TypeVar("K", bound=Hashable)
Weights = dict[K, int]
Items = tuple[tuple[Any, int], ...]  # Weights in the order of their keys, in a form that can be a key itself.
Draws = Sequence[tuple[Items, int]]  # Independent distributions, each with how often it is drawn.
Case = tuple[int, Any, Draws]  # A weight, a value to start from, and the draws to join to it.

_FEW = 1_000  # Outcomes too few to be worth checking against the limit on memory.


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


def ways_of(items: Items) -> int:
    return sum([weight for _, weight in items])


def multiplying_work(bits: int, factor_bits: int) -> int:
    """The work in one multiplication and addition of weights of these sizes."""
    return 1 + bits * (3 + factor_bits // 30) // 5000


def mix(cases: Iterable[tuple[int, Weights[K]]], budget: Budget) -> Weights[K]:
    """One of several distributions, chosen by weight."""
    mixed: Weights[K] = {}
    common = 1  # A multiple of the total of every distribution so far.
    for chosen, weights in cases:
        total = sum(weights.values())
        budget.spend(len(weights) * (2 + total.bit_length() // 800))
        if common % total:
            more = total // gcd(common, total)
            budget.spend(len(mixed) * multiplying_work(common.bit_length(), more.bit_length()))
            mixed = {key: weight * more for key, weight in mixed.items()}
            common *= more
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
            more_bits = (ways_of(items) - 1).bit_length()
            for _ in budget.paced(range(count)):
                budget.spend(len(result) * len(items) * (cost + multiplying_work(bits, more_bits)))
                bits += more_bits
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
