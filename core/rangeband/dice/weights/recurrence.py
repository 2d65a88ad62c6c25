"""Sums of many draws from a few small distributions, each weight found from those just before it.

Write each distribution as a polynomial P. The sum is F, the product of each P to the power of its count n.
Then F'/F is the sum of each nP'/P, which is one fraction R/Q of short polynomials, and QF' = RF gives each
coefficient of F from the earlier ones. This is J. C. P. Miller's recurrence for a power, with several factors.
It multiplies long numbers only by short ones, so it is quick on Python's own `int`.
"""

from math import log2, prod
from operator import itemgetter, mul, sub

from rangeband.dice.weights.mixing import Draws, Items, Weights, multiplying_work

Polynomial = dict[int, int]  # The coefficient of each power.


def work(draws: Draws, stride: int, ways: dict[Items, int]) -> int:
    degrees = [(items[-1][0] - items[0][0]) // stride for items, _ in draws]
    length = 1 + sum(degree * count for degree, (_, count) in zip(degrees, draws, strict=True))
    terms = min(1 + sum(degrees), prod(4 if _is_even(items, stride) else len(items) for items, _ in draws))
    short_bits = int(sum(log2(ways[items]) for items, _ in draws)) + length.bit_length()
    long_bits = int(sum(count * log2(ways[items]) for items, count in draws))
    setting_up = 6 * terms * sum(len(items) for items, _ in draws)
    return 200 + setting_up + length * (10 + (terms + 3) * (1 + multiplying_work(long_bits, short_bits)))


def summed(start: int, draws: Draws, stride: int) -> Weights[int]:
    """The weights of `start` plus every draw. Each distribution's keys are a multiple of `stride` apart."""
    least = start + sum(items[0][0] * count for items, count in draws)
    powers: list[tuple[Polynomial, int]] = []
    for items, count in draws:
        if _is_even(items, stride):  # 1 + x + ... is (1 - x^sides) / (1 - x), which has far fewer terms.
            powers += [({0: 1, len(items): -1}, count), ({0: 1, 1: -1}, -count)]
        elif len(items) > 1:
            powers.append(({(key - items[0][0]) // stride: weight for key, weight in items}, count))
    coefficients = _coefficients(powers)
    return {least + place * stride: weight for place, weight in enumerate(coefficients) if weight}


def _is_even(items: Items, stride: int) -> bool:
    """Whether this is a plain die, of more than a few sides."""
    unbroken = items[-1][0] - items[0][0] == (len(items) - 1) * stride
    return len(items) > 4 and unbroken and all(weight == 1 for _, weight in items)


def _coefficients(powers: list[tuple[Polynomial, int]]) -> list[int]:
    # `top` is R times x, which lines its powers up with those of `bottom`, Q.
    top: Polynomial = {}
    bottom = {0: 1}
    for factor, count in powers:
        derivative = {power: count * power * weight for power, weight in factor.items()}
        top = _sum_of_products((top, factor), (bottom, derivative))
        bottom = _sum_of_products((bottom, factor))

    # At place k: k Q[0] F[k] is the sum, over each gap j, of (top[j] - (k - j) Q[j]) F[k - j].
    gaps = [gap for gap in bottom if gap]
    steps = [bottom[gap] for gap in gaps]
    multipliers = [top[gap] + gap * bottom[gap] for gap in gaps]
    earlier = itemgetter(*[-gap for gap in gaps], 0, 0)  # The spare 0s make it always give a tuple.
    padding = max(bottom)
    first = prod(factor[0] ** count for factor, count in powers if count > 0)  # The others begin with 1.
    found = [0] * padding + [first]
    for place in range(1, 1 + sum(max(factor) * count for factor, count in powers)):
        multipliers = list(map(sub, multipliers, steps))
        found.append(sum(map(mul, multipliers, earlier(found))) // (place * bottom[0]))
    return found[padding:]


def _sum_of_products(*pairs: tuple[Polynomial, Polynomial]) -> Polynomial:
    found: Polynomial = {}
    for first, second in pairs:
        for power, weight in first.items():
            for other, factor in second.items():
                found[power + other] = found.get(power + other, 0) + weight * factor
    return found
