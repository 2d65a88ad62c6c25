"""A Markov chain, solved exactly: where it ends, and how long it takes."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from math import lcm
from typing import Generic, NamedTuple, TypeVar

from rangeband_until.cycles import Chances, Shape, Transfer, groups, transfers
from rangeband_until.work import Work

P = TypeVar("P", bound=Hashable)

_POSITION_STEPS = 10
_PASSES_A_STEP = 8  # To pass a short chance along a way that is known is cheaper than to find that way.
_BITS_A_STEP = 20_000
_COUNTED, _ENDLESS, _ENDED = -1, -2, -3  # Sums that are kept among the chances, to share their denominator.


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


class _Numbers(dict[P, int]):
    """Each position's number, which it gets when it is first asked for."""

    def __init__(self, start: P) -> None:
        super().__init__({start: 0})
        self.positions = [start]

    def __missing__(self, position: P) -> int:
        self[position] = number = len(self.positions)
        self.positions.append(position)
        return number


class Chain(Generic[P]):
    """The positions that can follow from `start`, each by a number. `ways` gives `None` for one that is an end."""

    def __init__(self, start: P, ways: Callable[[P], Ways[P] | None], work: Work) -> None:
        self._ways = ways
        self._work = work
        self._numbers = _Numbers(start)
        self._weights: list[Sequence[int]] = []
        self._following: list[Sequence[int]] = []  # An end has none.
        self._counts: list[bool] = []

    def solve(self) -> Solution[P]:
        """Pass the whole chance from the start to the ends, through one group of positions after another."""
        while len(self._following) < len(self._numbers.positions):
            self._explore()
        chances, solved = Chances(), dict[Shape, list[Transfer] | None]()
        amounts, remaining = chances.amounts, sum(map(len, self._following))
        for group in groups(self._following):
            if not self._following[group[0]]:
                continue
            shape = self._shape(group)
            if shape not in solved:
                solved[shape] = transfers(shape, self._work)
            steps = solved[shape]
            if steps is None:
                amounts[_ENDLESS] += sum(amounts.pop(position, 0) for position in group)
                continue
            rescaled = chances.transfer(group, steps)
            passed = self._pass_on({position: amounts.pop(position) for position in group}, amounts)
            for position in group:
                amounts.pop(position, None)
            # The denominator only grows, so what is left costs at least as much for each way.
            bits = chances.over.bit_length()
            self._work.expect(remaining * bits // _BITS_A_STEP)
            self._work.spend((passed + len(steps) + rescaled) * bits // _BITS_A_STEP)
            remaining -= passed
        return self._solution(chances)

    def solve_within(self, length: int) -> Solution[P]:
        """The same, but a position that would add to that length is an end too."""
        chances = Chances()
        for _ in islice(self._lengths(chances), length + 1):
            pass
        return self._solution(chances)

    def ended(self) -> Iterator[Fraction]:
        """The chance of having reached an end within a length of 1, 2, 3..., for as long as the work allows."""
        chances = Chances()
        for _ in islice(self._lengths(chances), 1, None):
            ends = [each for each in chances.amounts if each >= 0 and not self._following[each]]
            chances.amounts[_ENDED] += sum(map(chances.amounts.pop, ends))
            yield chances.at(_ENDED)

    def _lengths(self, chances: Chances) -> Iterator[None]:
        """Move the chances on, and pause at each length from 0, until all of them have ended."""
        going = {0: chances.amounts.pop(0)}
        while going:
            while going:  # All that adds nothing to the length goes first.
                for _ in range(len(self._following), max(going) + 1):
                    self._explore()
                for position in [each for each in going if self._counts[each] or not self._following[each]]:
                    chances.amounts[position] += going.pop(position)
                going = self._moved(going, chances) if going else {}
            yield
            counting = [each for each in chances.amounts if each >= 0 and self._counts[each]]
            going = self._moved({position: chances.amounts.pop(position) for position in counting}, chances)

    def _explore(self) -> None:
        """Find the ways of the first position that has none yet."""
        weights, following, counts = self._ways(self._numbers.positions[len(self._following)]) or ((), (), False)
        self._work.spend(_POSITION_STEPS + len(weights))
        self._weights.append(weights)
        self._following.append(tuple(map(self._numbers.__getitem__, following)))
        self._counts.append(counts)

    def _moved(self, going: Mapping[int, int], chances: Chances) -> dict[int, int]:
        """Those amounts one move later. They share the denominator of `chances`, which keeps the count."""
        totals = {position: sum(self._weights[position]) for position in going}
        common = lcm(*set(totals.values()))
        rescaled, after = chances.rescale(common), defaultdict[int, int](int)
        passed = self._pass_on({each: amount * (common // totals[each]) for each, amount in going.items()}, after)
        chances.amounts[_COUNTED] += after.pop(_COUNTED, 0)
        size = passed + rescaled + 4 * len(going)
        self._work.spend(_POSITION_STEPS + size // _PASSES_A_STEP + size * chances.over.bit_length() // _BITS_A_STEP)
        return after

    def _pass_on(self, shares: Mapping[int, int], amounts: defaultdict[int, int]) -> int:
        """Add each position's share, times each of its weights, to where that leads. Gives the number of ways."""
        passed = 0
        for position, share in shares.items():
            weights = self._weights[position]
            passed += len(weights)
            if self._counts[position]:
                amounts[_COUNTED] += share * sum(weights)
            for other, weight in zip(self._following[position], weights, strict=True):
                amounts[other] += share * weight
        return passed

    def _shape(self, group: Sequence[int]) -> Shape:
        places = {position: place for place, position in enumerate(group)}
        shape = []
        for position in group:
            weights = self._weights[position]
            ways = zip(self._following[position], weights, strict=True)
            inside = [(places[other], weight) for other, weight in ways if other in places]
            shape.append((sum(weights), tuple(inside)))
        return tuple(shape)

    def _solution(self, chances: Chances) -> Solution[P]:
        ends = {self._numbers.positions[each]: chances.at(each) for each in list(chances.amounts) if each >= 0}
        return Solution(ends, chances.at(_ENDLESS), chances.at(_COUNTED))
