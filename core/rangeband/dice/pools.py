"""Reading pools of dice face by face, highest first, so that the odds need not list every way that they can fall.

The method is Albert Julius Liu's: "Icepool: Efficient Computation of Dice Pool Probabilities", 2022.
A rule is `step(state, face, *counts)`, where `counts` says how many dice of each pool show that face.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache, partial
from itertools import product
from math import comb, prod
from typing import Any, TypeVar

from rangeband.dice.budget import Budget
from rangeband.dice.weights import Weights, lowest_terms

S = TypeVar("S", bound=Hashable)
Pool = tuple[int, Weights[Any]]  # How many dice, and the ways that one of them shows each face.
Counts = tuple[int, ...]  # A number of dice for each pool.
Deal = tuple[int, int, int]  # The dice that show a face, those then left, and the ways to choose them.

_CALL = 20  # Steps of work in one call of a rule.


def read_pools(pools: Sequence[Pool], thrown: Sequence[Sequence[Any]], start: S, step: Callable[..., S]) -> S:
    """The last state, for the faces that each pool's dice really show."""
    showing = [Counter(faces) for faces in thrown]
    state = start
    for face in _faces(pools):
        state = step(state, face, *(counts[face] for counts in showing))
    return state


def pool_weights(pools: Sequence[Pool], start: S, step: Callable[..., S], budget: Budget) -> Weights[S]:
    """How many ways each last state comes up."""
    sizes = tuple(count for count, _ in pools)
    dealer = _Dealer(sizes, budget)
    # For each state, the ways to reach it with so many dice of each pool yet to be given a face.
    reached: dict[S, Weights[int]] = {start: {dealer.index[sizes]: 1}}
    for face in budget.paced(_faces(pools)):
        ways = tuple(die.get(face, 0) for _, die in pools)
        is_last = tuple(face == min(die) for _, die in pools)
        deals = dealer.deals(ways, is_last)
        following: dict[S, Weights[int]] = {}
        for state, by_left in budget.paced(reached.items()):
            leads_to: dict[int, Weights[int]] = {}  # The rule is asked once for each state and counts.
            for left, weight in by_left.items():
                dealt = deals(left)
                budget.spend(2 * len(dealt))
                for showing, rest, choices in dealt:
                    into = leads_to.get(showing)
                    if into is None:
                        after = step(state, face, *dealer.counts[showing])
                        into = leads_to[showing] = following.setdefault(after, {})
                    into[rest] = into.get(rest, 0) + weight * choices
            budget.spend(len(leads_to) * _CALL)
            budget.hold(len(following), 64)
        reached = following
    return lowest_terms({state: sum(by_left.values()) for state, by_left in reached.items()})


def _faces(pools: Sequence[Pool]) -> list[Any]:
    return sorted({face for _, die in pools for face in die}, reverse=True)


class _Dealer:
    """Lists the ways to give a face to some of the dice that are left. `Counts` go by index, which is quicker."""

    def __init__(self, sizes: Counts, budget: Budget) -> None:
        self._budget = budget
        budget.hold(prod(size + 1 for size in sizes), 8_000)  # Each has a tuple, and at least one list of deals.
        self.counts = list(product(*(range(size + 1) for size in sizes)))
        self.index = {counts: index for index, counts in enumerate(self.counts)}
        # Most faces of a die are equally likely, and so share their deals.
        self.deals = lru_cache(maxsize=1)(lambda ways, is_last: cache(partial(self._deals, ways, is_last)))

    def _deals(self, ways: Counts, is_last: Sequence[bool], left: int) -> list[Deal]:
        options = list(map(_options, self.counts[left], ways, is_last))
        self._budget.spend(prod(map(len, options)) * _CALL)
        deals = []
        for chosen in product(*(each.items() for each in options)):
            showing = self.index[tuple(count for count, _ in chosen)]
            # The indices are digits in mixed bases, so they subtract as the counts do.
            deals.append((showing, left - showing, prod(choices for _, choices in chosen)))
        return deals


def _options(left: int, ways: int, is_last: bool) -> Weights[int]:
    """For one pool: the ways for each number of its dice to show the face."""
    if is_last:
        return {left: ways**left}
    most = left if ways else 0
    return {showing: comb(left, showing) * ways**showing for showing in range(most + 1)}
