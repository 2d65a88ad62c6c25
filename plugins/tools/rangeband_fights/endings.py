"""How a fight can end, and after how many rounds: exactly, or by playing it many times."""

from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import count, islice
from math import prod
from random import Random

import rangeband as rb
from rangeband_fights.board import Board, Position
from rangeband_fights.limits import MOST_ACTIONS, MOST_ROUNDS
from rangeband_fights.standstill import Standstill
from rangeband_until import Chain, Ways

Ending = frozenset[str]  # The units that are out.
Endings = dict[Ending, Fraction]
Stage = Position | Ending

_UNITS_A_STEP = 8  # Each position that follows is a copy of all the units.
_ACTION_STEPS = 4
_TICK_STEPS = 2  # For each unit.
_SMALL = 4_000  # An exact fight with fewer positions is simply solved. The size of a larger one is foreseen.
_ACTIONS_TO_FORESEE = 20_000
_FIGHTS_TO_FORESEE = 10


def exact_endings(board: Board) -> tuple[Endings, Fraction]:
    """The chance of each ending, and the mean of the rounds begun."""
    standstill, work, allowed, met = Standstill(board), board.work, board.work.left, count(1)

    @cache
    def after_the_round(ended: Position) -> Stage:
        fighters, _, time, _ = ended
        work.spend(_TICK_STEPS * len(fighters))
        begun = board.next_round(fighters, time)
        return board.out(begun) if standstill.at(begun) else begun

    def ways(stage: Stage) -> Ways[Stage] | None:
        """Up to the next action that can fall in several ways, or to the end of the round."""
        if isinstance(stage, frozenset):
            return None
        if next(met) == _SMALL:
            work.expect((allowed - work.left) * (_foreseen(standstill) - _SMALL) // _SMALL)
        fighters, waiting, _, is_fresh = stage
        weights, following = [1], [stage]
        while waiting and len(following) == 1:
            weights, following = board.following(following[0])
            work.spend(len(weights) * len(fighters) // _UNITS_A_STEP)
            waiting = waiting[1:]
        return Ways(weights, following if waiting else list(map(after_the_round, following)), counts=is_fresh)

    if standstill.at(board.start):
        return {board.out(board.start): Fraction(1)}, Fraction()
    chain = Chain[Stage](board.start, ways, work)
    solution = chain.solve_within(board.lineup.rounds) if board.lineup.rounds else chain.solve()
    if solution.endless:
        raise rb.InputError("this fight may go on for ever, with wounds that come and go: give it --rounds")
    chances = defaultdict[Ending, Fraction](Fraction)
    for end, chance in solution.ends.items():
        chances[end if isinstance(end, frozenset) else board.out(end)] += chance
    return chances, solution.length


def _foreseen(standstill: Standstill) -> int:
    """Roughly how many positions there are, from the wounds and the kits that a few fights meet."""
    sides, rng = list(standstill.board.lineup.sides.values()), Random(0)
    wounds, kits = defaultdict[str, set[object]](set), set[object]()
    played = (position for _ in count() for position in standstill.play(rng))
    for fighters, _, time, _ in islice(played, _ACTIONS_TO_FORESEE // len(sides)):
        kits.add((time, *[fighter.kit for fighter in fighters]))
        taken = defaultdict[str, list[object]](list)
        for side, fighter in zip(sides, fighters, strict=True):
            taken[side].append(fighter.taken)
        for side, own in taken.items():
            wounds[side].add(tuple(own))
    # Whatever wounds one side has, another may have any of its own. Only some kits go with each state of wounds.
    return prod(map(len, wounds.values())) * max(len(kits) // 3, len(sides))


def sampled_endings(
    board: Board, samples: int, seed: int, enough: float, progress: Callable[[int], object]
) -> tuple[Endings, rb.Distribution]:
    """The share of each ending, and how many rounds the fights began. It stops early after `enough` steps of work."""
    standstill, rng, allowed = Standstill(board), Random(seed), board.work.left
    endings, lengths, actions = Counter[Ending](), Counter[int](), 0
    for done in range(1, samples + 1):
        positions = standstill.play(rng)
        rounds = len(positions) - 1
        if rounds > MOST_ROUNDS:
            raise rb.LimitError(f"the fight is still on after the limit of {MOST_ROUNDS:,} rounds: give it --rounds")
        endings[board.out(positions[-1])] += 1
        lengths[rounds] += 1
        actions += rounds * len(board.lineup.sides)
        if done >= _FIGHTS_TO_FORESEE and actions * samples > MOST_ACTIONS * done:
            raise rb.LimitError(
                f"samples: {samples:,} of this fight are past the limit of {MOST_ACTIONS:,} actions. "
                f"Ask for {max(2, MOST_ACTIONS * done // actions // 2):,} or so, or give --rounds."
            )
        progress(1)
        if done > 1 and allowed - board.work.left + actions * _ACTION_STEPS > enough:
            break
    return {end: Fraction(fights, done) for end, fights in endings.items()}, rb.Distribution(lengths)
