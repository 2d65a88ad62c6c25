"""The cycles of a chain: which positions lead back to each other, and how often each is then visited."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import gcd
from typing import NamedTuple

import rangeband as rb
from rangeband_until.work import Work

_FRACTION_STEPS = 4

# For each position of a group: its total weight, and the weight with which it leads to each of the group.
Shape = tuple[tuple[int, tuple[tuple[int, int], ...]], ...]


class Transfer(NamedTuple):
    """Add `top / bottom` of the amount at `source` to that at `target`, which may be the same."""

    source: int
    target: int
    top: int
    bottom: int


class Chances:
    """Whole amounts over one denominator, which grows when a division needs it. Fractions would be far slower."""

    def __init__(self) -> None:
        self.amounts: defaultdict[int, int] = defaultdict(int, {0: 1})
        self.over = 1

    def at(self, position: int) -> Fraction:
        return rb.exact_fraction(self.amounts[position], self.over)

    def transfer(self, group: Sequence[int], steps: Sequence[Transfer]) -> int:
        """Make those transfers among the positions of a group. Gives the number of amounts rescaled on the way."""
        amounts, rescaled = self.amounts, 0
        for source, target, top, bottom in steps:
            part, left = divmod(amounts[group[source]] * top, bottom)
            if left:
                rescaled += self.rescale(bottom // gcd(left, bottom))
                part = amounts[group[source]] * top // bottom
            amounts[group[target]] += part
        return rescaled

    def rescale(self, factor: int) -> int:
        self.over *= factor
        for position in self.amounts:
            self.amounts[position] *= factor
        return len(self.amounts)


def groups(following: Sequence[Sequence[int]]) -> list[list[int]]:
    """The strongly connected components that position 0 reaches, each before all that it leads to (Gabow, 2000)."""
    unseen, placed = -1, len(following)
    depth = [unseen] * len(following)
    found: list[list[int]] = []
    unplaced: list[int] = []
    starts: list[int] = []  # Where in `unplaced` each group so far begins.
    path: list[tuple[int, Iterator[int]]] = []

    def enter(position: int) -> None:
        depth[position] = len(unplaced)
        starts.append(len(unplaced))
        unplaced.append(position)
        path.append((position, iter(following[position])))

    enter(0)
    while path:
        position, rest = path[-1]
        for other in rest:
            if depth[other] == unseen:
                enter(other)
                break
            while depth[other] < starts[-1]:
                starts.pop()
        else:
            path.pop()
            if starts[-1] == depth[position]:
                start = starts.pop()
                found.append(unplaced[start:])
                del unplaced[start:]
                for member in found[-1]:
                    depth[member] = placed
    return found[::-1]


def transfers(shape: Shape, work: Work) -> list[Transfer] | None:
    """What turns the chance of entering at each position into its mean visits, divided by its total weight.

    This is Gaussian elimination, recorded, since many groups have one shape. A group with no way out gives `None`.
    """
    # Position j: total[j] * share[j] = entering[j] + the sum over i of inward[j][i] * share[i].
    inward: list[dict[int, Fraction]] = [{} for _ in shape]
    outward: list[set[int]] = [set() for _ in shape]
    for source, (_, links) in enumerate(shape):
        for target, weight in links:
            inward[target][source] = inward[target].get(source, Fraction()) + weight
            outward[source].add(target)
    forth: list[tuple[int, int, Fraction]] = []
    back: list[tuple[int, int, Fraction]] = []
    for pivot, (total, _) in enumerate(shape):
        leaving = total - inward[pivot].pop(pivot, Fraction())
        if not leaving:
            return None
        forth.append((pivot, pivot, 1 / leaving - 1))
        through = {source: weight / leaving for source, weight in inward[pivot].items()}
        back += [(source, pivot, share) for source, share in through.items()]
        for target in sorted(each for each in outward[pivot] if each > pivot):
            work.spend(len(through) * (_FRACTION_STEPS + leaving.numerator.bit_length() // 100))
            weight_in = inward[target].pop(pivot)
            forth.append((pivot, target, weight_in))
            for source, share in through.items():
                inward[target][source] = inward[target].get(source, 0) + weight_in * share
                outward[source].add(target)
    return [Transfer(source, target, *part.as_integer_ratio()) for source, target, part in forth + back[::-1] if part]
