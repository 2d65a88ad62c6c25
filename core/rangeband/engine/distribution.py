"""The chances of one measure's values."""

from collections.abc import Iterator, Mapping
from fractions import Fraction


class Distribution(Mapping[int, Fraction]):
    """Each possible value, in order, with its chance. `weights` over `total` are the same, unreduced."""

    def __init__(self, weights: Mapping[int, int]) -> None:
        self.weights = dict(sorted(weights.items()))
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
