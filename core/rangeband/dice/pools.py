"""Reading pools of dice face by face, highest first, so that the odds need not list every way that they can fall.

The method is Albert Julius Liu's: "Icepool: Efficient Computation of Dice Pool Probabilities", 2022.
A rule is `step(state, face, *counts)`, where `counts` says how many dice of each pool show that face.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from itertools import product
from math import comb, prod
from typing import Any, TypeVar

from rangeband.dice.budget import Budget
from rangeband.dice.weights import Weights, lowest_terms

S = TypeVar("S", bound=Hashable)
Pool = tuple[int, Weights[Any]]  # How many dice, and the ways that one of them shows each face.
Counts = tuple[int, ...]  # A number of dice for each pool.
Deal = tuple[Counts, Counts, int]  # The dice that show a face, those then left, and the ways to choose them.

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
    # For each state, the ways to reach it with so many dice of each pool yet to be given a face.
    reached: dict[S, Weights[Counts]] = {start: {tuple(count for count, _ in pools): 1}}
    for face in budget.paced(_faces(pools)):
        reached = _after(face, pools, reached, step, budget)
    return lowest_terms({state: sum(by_left.values()) for state, by_left in reached.items()})


def _faces(pools: Sequence[Pool]) -> list[Any]:
    return sorted({face for _, die in pools for face in die}, reverse=True)


def _after(
    face: Any, pools: Sequence[Pool], reached: dict[S, Weights[Counts]], step: Callable[..., S], budget: Budget
) -> dict[S, Weights[Counts]]:
    """Give `face` to any number of the dice that are left."""
    ways = [die.get(face, 0) for _, die in pools]
    is_last = [face == min(die) for _, die in pools]

    @cache
    def deals(left: Counts) -> list[Deal]:
        options = list(map(_options, left, ways, is_last))
        budget.spend(prod(map(len, options)) * _CALL)
        return [_deal(chosen) for chosen in product(*options)]

    following: dict[S, Weights[Counts]] = {}
    for state, by_left in budget.paced(reached.items()):
        leads_to: dict[Counts, Weights[Counts]] = {}  # The rule is asked once for each state and counts.
        for left, weight in by_left.items():
            dealt = deals(left)
            budget.spend(3 * len(dealt))
            for showing, rest, choices in dealt:
                into = leads_to.get(showing)
                if into is None:
                    into = leads_to[showing] = following.setdefault(step(state, face, *showing), {})
                into[rest] = into.get(rest, 0) + weight * choices
        budget.spend(len(leads_to) * _CALL)
        budget.hold(len(following), 64)
    return following


def _options(left: int, ways: int, is_last: bool) -> list[tuple[int, int, int]]:
    """For one pool: how many of its dice show the face, how many are then left, and the ways."""
    if is_last:
        return [(left, 0, ways**left)]
    most = left if ways else 0
    return [(showing, left - showing, comb(left, showing) * ways**showing) for showing in range(most + 1)]


def _deal(chosen: Sequence[tuple[int, int, int]]) -> Deal:
    showing, left, ways = zip(*chosen, strict=True)
    return showing, left, prod(ways)
