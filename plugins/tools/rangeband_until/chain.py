"""A Markov chain, solved exactly: where it ends, and how long it takes."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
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


class Chain(Generic[P]):
    """The positions that can follow from `start`, each by a number. `ways` gives `None` for one that is an end."""

    def __init__(self, start: P, ways: Callable[[P], Ways[P] | None], work: Work) -> None:
        self._ways = ways
        self._work = work
        self._positions = [start]
        self._numbers = {start: 0}
        self._weights: list[Sequence[int]] = []
        self._following: list[list[int]] = []
        self._counts: list[bool] = []
        self._ends: set[int] = set()

    def solve(self) -> Solution[P]:
        """Pass the whole chance from the start to the ends, through one group of positions after another."""
        while len(self._following) < len(self._positions):
            self._explore()
        chances, solved = Chances(), dict[Shape, list[Transfer] | None]()
        amounts, remaining = chances.amounts, sum(map(len, self._following))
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
        going = {0: chances.amounts.pop(0)}
        for counted in range(length + 1):
            # All that adds nothing to the length goes first, and then all that adds 1.
            while going:
                self._explore_to(max(going))
                for position in [each for each in going if self._counts[each] or each in self._ends]:
                    chances.amounts[position] += going.pop(position)
                going = self._moved(going, chances)
            counting = [each for each in chances.amounts if each >= 0 and self._counts[each]]
            if counted == length or not counting:
                break
            going = self._moved({position: chances.amounts.pop(position) for position in counting}, chances)
        return self._solution(chances)

    def ended(self) -> Iterator[Fraction]:
        """The chance of having reached an end within 1, 2, 3... moves, for as long as the work allows."""
        chances = Chances()
        going = {0: chances.amounts.pop(0)}
        while True:
            going = self._moved(going, chances)
            self._explore_to(max(going, default=0))
            chances.amounts[_ENDED] += sum(going.pop(end) for end in self._ends & going.keys())
            yield chances.at(_ENDED)

    def _explore_to(self, position: int) -> None:
        while len(self._following) <= position:
            self._explore()

    def _explore(self) -> None:
        """Find the ways of the first position that has none yet."""
        positions, numbers = self._positions, self._numbers
        found = self._ways(positions[len(self._following)])
        if found is None:
            self._ends.add(len(self._following))
            found = Ways((), (), counts=False)
        self._work.spend(_POSITION_STEPS + len(found.weights))
        following = []
        for each in found.positions:
            number = numbers.setdefault(each, len(positions))
            if number == len(positions):
                positions.append(each)
            following.append(number)
        self._weights.append(found.weights)
        self._following.append(following)
        self._counts.append(found.counts)

    def _moved(self, going: Mapping[int, int], chances: Chances) -> dict[int, int]:
        """Those amounts one move later. They share the denominator of `chances`, which keeps the count."""
        self._explore_to(max(going, default=0))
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
        ends = {self._positions[each]: chances.at(each) for each in list(chances.amounts) if each >= 0}
        return Solution(ends, chances.at(_ENDLESS), chances.at(_COUNTED))
