"""Sums by Kronecker substitution: with weights as the digits of one long number, multiplying adds the draws."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import gcd, lcm, prod

from rangeband.dice.weights.mixing import Case, Items, Weights, tally, ways_of
from rangeband.exact import big_integer

_SHORT = 2_000  # Bytes in all, for which a faster integer is not worth importing.


def work(cases: int, draws: int, size: int) -> int:
    """The work in `cases` products of `draws` factors, each product `size` bytes long."""
    multiplying = size // 4
    if type(_integer(cases * size)(0)) is int:
        multiplying = max(multiplying, int(size**1.585) // 300)  # Python multiplies by Karatsuba's method.
    return cases * (50 + multiplying * draws.bit_length())


def summed(
    cases: Sequence[Case], least: int, offsets: Sequence[int], stride: int, ways: dict[Items, int], size: int
) -> Weights[int]:
    """The weights of the mixed sums, `stride` apart from `least` up. Each case's lowest sum is at its offset."""
    integer = _integer(len(cases) * size)
    totals = [prod([ways[items] ** count for items, count in draws]) for _, _, draws in cases]
    common = lcm(*totals)
    heaviest = common * sum(weight for weight, _, _ in cases)
    width = _bytes_in(heaviest)  # No digit can then carry into the next.
    numbers = {items: integer(_packed(items, stride, width)) for items in ways}
    mixed = integer(0)
    for index, powers in _powers(cases, numbers):
        weight, total, offset = cases[index][0], totals[index], offsets[index]
        mixed += _product([integer(weight * (common // total)), *powers]) << (8 * width * offset)
    return _spread(_unpacked(int(mixed), width), least, stride)


def power(start: int, items: Items, count: int) -> Weights[int]:
    """What `summed` does, for one case that draws from one distribution."""
    width = _bytes_in(ways_of(items) ** count)
    return _spread(_unpacked(_packed(items, 1, width) ** count, width), start + items[0][0] * count, 1)


def alike_cases(
    weights: Sequence[int], starts: Sequence[int], keys: Sequence[Sequence[int]], ways: Sequence[int], count: int
) -> Weights[int] | None:
    """What `summed` does, for many short cases that each draw `count` times with the same `ways`, or else `None`.

    For each of those ways, `keys` has every case's key. They are packed column by column, and not case by case.
    """
    seen = set().union(*keys)
    low, first = min(seen), min(starts)
    stride = gcd(*[key - low for key in seen], *[start - first for start in set(starts)]) or 1
    length = ((max(seen) - low) * count + max(starts) - first) // stride
    width = _bytes_in(sum(weights) * sum(ways) ** count)
    if length * width > _SHORT // 2:
        return None
    columns = []
    for way, column in zip(ways, keys, strict=True):
        digits = {key: way << 8 * width * ((key - low) // stride) for key in seen}
        columns.append(map(digits.__getitem__, column))
    numbers = map(sum, zip(*columns, strict=True))
    mixed = 0
    for (number, start), weight in tally(zip(numbers, starts, strict=True), weights).items():
        mixed += weight * number**count << 8 * width * ((start - first) // stride)
    return _spread(_unpacked(mixed, width), first + low * count, stride)


def _spread(weights: Sequence[int], least: int, stride: int) -> Weights[int]:
    return {least + place * stride: weight for place, weight in enumerate(weights) if weight}


def _powers(cases: Sequence[Case], numbers: Mapping[Items, int]) -> Iterator[tuple[int, list[int]]]:
    """Each case's index and factors. Fewest draws first, so that a power can grow from the one before it."""
    latest: dict[Items, tuple[int, int]] = {}

    def power(items: Items, count: int) -> int:
        known_count, known = latest.get(items, (0, 1))
        if count // 2 < known_count <= count:
            found: int = known * numbers[items] ** (count - known_count)
        else:
            found = numbers[items] ** count
        latest[items] = count, found
        return found

    counts = [sum([count for _, count in draws]) for _, _, draws in cases]
    for index in sorted(range(len(cases)), key=counts.__getitem__):
        yield index, [power(items, count) for items, count in cases[index][2]]


def _integer(size: int) -> Callable[[int], int]:
    return int if size <= _SHORT else big_integer


def _bytes_in(number: int) -> int:
    return (number.bit_length() + 7) // 8


def _packed(items: Items, stride: int, width: int) -> int:
    lowest, highest = items[0][0], items[-1][0]
    digits = [bytes(width)] * ((highest - lowest) // stride + 1)
    for key, weight in items:
        digits[(key - lowest) // stride] = weight.to_bytes(width, "little")
    return int.from_bytes(b"".join(digits), "little")


def _unpacked(number: int, width: int) -> list[int]:
    digits = number.to_bytes(_bytes_in(number), "little")
    return [int.from_bytes(digits[start : start + width], "little") for start in range(0, len(digits), width)]


def _product(factors: list[int]) -> int:
    """The shortest first, so that a long number is multiplied only once or twice."""
    while len(factors) > 1:
        factors.sort(reverse=True)
        factors.append(factors.pop() * factors.pop())
    return factors[0]
