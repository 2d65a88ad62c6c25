"""A Markov chain, solved exactly: where it ends, and how long it takes."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import Generic, NamedTuple, TypeVar

from rangeband_until.cycles import Shape, Transfer, groups, transfers
from rangeband_until.work import Work

P = TypeVar("P", bound=Hashable)

_POSITION_STEPS = 10
_BITS_A_STEP = 20_000  # Passing on a chance this long costs as much as finding the way that it goes.
_COUNTED, _ENDLESS = -1, -2  # Two sums that are kept among the chances, to share their denominator.


class Ways(NamedTuple, Generic[P]):
    """Where one position leads, and with what weights. If it `counts`, each visit adds 1 to the chain's length."""

    weights: Sequence[int]
    positions: Sequence[P]
    counts: bool = True


class Solution(NamedTuple, Generic[P]):
    """The chance of each end, and of reaching none. `length` is a mean, up to an end or to where none can follow."""

    ends: dict[P, Fraction]
    endless: Fraction
    length: Fraction


class Chain(Generic[P]):
    """Every position that can follow from `start`. `ways` gives `None` for a position that is an end."""

    def __init__(self, start: P, ways: Callable[[P], Ways[P] | None], work: Work) -> None:
        self._work = work
        self._weights: list[Sequence[int]] = []
        self._following: list[list[int]] = []
        self._counts: list[bool] = []
        self._ends: dict[int, P] = {}
        positions = [start]
        numbers = {start: 0}
        for position in positions:
            found = ways(position)
            if found is None:
                self._ends[len(self._following)] = position
                found = Ways((), (), False)
            work.spend(_POSITION_STEPS + len(found.weights))
            following = []
            for each in found.positions:
                number = numbers.setdefault(each, len(positions))
                if number == len(positions):
                    positions.append(each)
                following.append(number)
            self._weights.append(found.weights)
            self._following.append(following)
            self._counts.append(found.counts)
        self.size = sum(map(len, self._following))

    def solve(self) -> Solution[P]:
        """Pass the whole chance from the start to the ends, through one group of positions after another."""
        chances = _Chances()
        amounts = chances.amounts
        solved: dict[Shape, list[Transfer] | None] = {}
        remaining = self.size
        for group in groups(self._following):
            if group[0] in self._ends:
                continue
            shape = self._shape(group)
            if shape not in solved:
                solved[shape] = transfers(shape, self._work)
            steps = solved[shape]
            if steps is None:
                amounts[_ENDLESS] += sum(amounts.pop(position, 0) for position in group)
                continue
            chances.transfer(group, steps)
            shares = [amounts.pop(position) for position in group]
            passed = 0
            for position, share, (total, _) in zip(group, shares, shape, strict=True):
                passed += len(self._weights[position])
                if self._counts[position]:
                    amounts[_COUNTED] += share * total
                for other, weight in zip(self._following[position], self._weights[position], strict=True):
                    amounts[other] += share * weight
            for position in group:
                amounts.pop(position, None)
            # The denominator only grows, so what is left costs at least this much.
            bits = chances.over.bit_length()
            self._work.expect(remaining * bits // _BITS_A_STEP)
            self._work.spend((passed + len(steps) + chances.rescaled) * bits // _BITS_A_STEP)
            remaining, chances.rescaled = remaining - passed, 0
        ends = {end: chances.at(index) for index, end in self._ends.items()}
        return Solution(ends, chances.at(_ENDLESS), chances.at(_COUNTED))

    def ended(self) -> Iterator[Fraction]:
        """The chance of having reached an end within 1, 2, 3... moves, for as long as the work allows."""
        totals = [sum(weights) for weights in self._weights]
        common = lcm(*filter(None, totals))
        amounts, ended, over = {0: 1}, 0, 1
        while True:
            after: defaultdict[int, int] = defaultdict(int)
            passed = 0
            for position, amount in amounts.items():
                share = amount * (common // totals[position])
                passed += len(self._weights[position])
                for other, weight in zip(self._following[position], self._weights[position], strict=True):
                    after[other] += share * weight
            over *= common
            ended = ended * common + sum(after.pop(end, 0) for end in self._ends)
            yield Fraction(ended, over)
            amounts = after
            self._work.spend(passed // 8 + passed * over.bit_length() // _BITS_A_STEP)

    def _shape(self, group: Sequence[int]) -> Shape:
        places = {position: place for place, position in enumerate(group)}
        shape = []
        for position in group:
            weights = self._weights[position]
            ways = zip(self._following[position], weights, strict=True)
            inside = [(places[other], weight) for other, weight in ways if other in places]
            shape.append((sum(weights), tuple(inside)))
        return tuple(shape)


class _Chances:
    """Whole amounts over one denominator, which grows when a division needs it. Fractions would be far slower."""

    def __init__(self) -> None:
        self.amounts: defaultdict[int, int] = defaultdict(int, {0: 1})
        self.over = 1
        self.rescaled = 0

    def transfer(self, group: Sequence[int], steps: Sequence[Transfer]) -> None:
        amounts = self.amounts
        for source, target, top, bottom in steps:
            part, left = divmod(amounts[group[source]] * top, bottom)
            if left:
                self._rescale(bottom // gcd(left, bottom))
                part = amounts[group[source]] * top // bottom
            amounts[group[target]] += part

    def at(self, position: int) -> Fraction:
        return Fraction(self.amounts[position], self.over)

    def _rescale(self, factor: int) -> None:
        self.over *= factor
        self.rescaled += len(self.amounts)
        for position in self.amounts:
            self.amounts[position] *= factor
