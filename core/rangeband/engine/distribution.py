"""The chances of one measure's values."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import accumulate
from math import gcd


class Distribution(Mapping[int, Fraction]):
    """Each possible value, in order, with its chance. `weights` over `total` are the same, unreduced."""

    def __init__(self, weights: Mapping[int, int]) -> None:
        self.weights = {value: weights[value] for value in sorted(weights)}
        self.total = sum(weights.values())

    def __getitem__(self, value: int) -> Fraction:
        return Fraction(self.weights[value], self.total)

    def __iter__(self) -> Iterator[int]:
        return iter(self.weights)

    def __len__(self) -> int:
        return len(self.weights)

    def __repr__(self) -> str:
        return f"<Distribution of {len(self)} values, {min(self)} to {max(self)}>"

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(value * weight for value, weight in self.weights.items()), self.total)

    def at_least(self, least: int) -> Fraction:
        return Fraction(sum(weight for value, weight in self.weights.items() if value >= least), self.total)

    def grouped(self, rows: int) -> list[tuple[int, int, int]]:
        """At most about `rows` runs of values, each as (first, last, weight). Faint tails join the ends."""
        values = list(self)
        if len(values) <= rows:
            return [(value, value, weight) for value, weight in self.weights.items()]
        faint = self.total // 2000
        below = list(accumulate(self.weights.values()))
        body = [
            v
            for v, w, to in zip(values, self.weights.values(), below, strict=True)
            if to > faint and self.total - to + w > faint
        ]
        # A likely lowest value is usually the misses, which deserve a row of their own.
        apart = body[0] == values[0] and len(body) > 1
        start = body[apart]
        stride = gcd(*(value - start for value in body[apart:])) or 1
        width = stride * -(-((body[-1] - start) // stride + 1) // (rows - apart))
        runs: dict[int, list[int]] = {}
        for value in values:
            row = -1 if apart and value == values[0] else (min(max(value, start), body[-1]) - start) // width
            runs.setdefault(row, []).append(value)
        return [(run[0], run[-1], sum(self.weights[value] for value in run)) for run in runs.values()]
