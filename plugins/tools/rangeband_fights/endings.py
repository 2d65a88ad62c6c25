"""How a fight can end, and after how many rounds: exactly, or by playing it many times."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import islice
from random import Random
from typing import NamedTuple

import rangeband as rb
from rangeband_fights.board import Board, Position
from rangeband_fights.foresight import Foresight
from rangeband_fights.limits import MOST_ACTIONS, MOST_ROUNDS
from rangeband_fights.standstill import Standstill
from rangeband_until import Chain, Ways

Ending = frozenset[str]  # The units that are out.

_UNITS_A_STEP = 8  # Each position that follows is a copy of all the units.
_FIGHTS_TO_FORESEE = 10


class Endings(NamedTuple):
    """The chance of each ending, and the mean of the rounds begun. Samples also count the fights of each length."""

    chances: Mapping[Ending, Fraction]
    mean_rounds: Fraction
    lengths: Mapping[int, int] | None = None


def exact_endings(board: Board) -> Endings:
    standstill, start = Standstill(board), board.position(board.lineup.state, {})
    foresight = Foresight(standstill, start)

    def ways(position: Position | Ending) -> Ways[Position | Ending] | None:
        if isinstance(position, frozenset):
            return None
        foresight.note(position)
        while position.waiting:
            weights, outcomes = board.move(position).listed
            board.work.spend(len(weights) * len(position.fighters) // _UNITS_A_STEP)
            if len(weights) > 1:
                return Ways(weights, [board.after(position, changes) for changes in outcomes], counts=False)
            position = board.after(position, outcomes[0])
        begun = board.next_round(position)
        if begun.rounds == -1 or standstill.at(begun):
            return Ways([1], [board.out(begun)], counts=False)
        return Ways([1], [begun])

    if standstill.at(start):
        return Endings({board.out(start): Fraction(1)}, Fraction())
    solution = Chain[Position | Ending](start, ways, board.work).solve()
    if solution.endless:
        raise rb.InputError("this fight may go on for ever, with wounds that come and go: give it --rounds")
    chances = {end: chance for end, chance in solution.ends.items() if isinstance(end, frozenset)}
    return Endings(chances, solution.length + bool(start.waiting))


def sampled_endings(board: Board, samples: int, seed: int, progress: Callable[[int], object]) -> Endings:
    standstill, start, rng = Standstill(board), board.position(board.lineup.state, {}), Random(seed)
    endings, lengths, actions = Counter[Ending](), Counter[int](), 0
    for done in range(1, samples + 1):
        positions = [start, *islice(standstill.play_until(start, rng), MOST_ROUNDS + 1)]
        rounds = max(0, len(positions) - (1 if start.waiting else 2))  # A round in which all had acted is not one more.
        if rounds > MOST_ROUNDS:
            raise rb.LimitError(f"the fight is still on after the limit of {MOST_ROUNDS:,} rounds: give it --rounds")
        endings[board.out(positions[-1])] += 1
        lengths[rounds] += 1
        actions += rounds * len(start.fighters)
        if done >= _FIGHTS_TO_FORESEE and actions * samples > MOST_ACTIONS * done:
            raise rb.LimitError(
                f"samples: {samples:,} of this fight are past the limit of {MOST_ACTIONS:,} actions. "
                f"Ask for {max(2, MOST_ACTIONS * done // actions // 2):,} or so, or give --rounds."
            )
        progress(1)
    mean = Fraction(sum(rounds * fights for rounds, fights in lengths.items()), samples)
    return Endings({end: Fraction(fights, samples) for end, fights in endings.items()}, mean, lengths)
