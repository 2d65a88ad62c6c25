"""How a fight can end, and after how many rounds: exactly, or by playing it many times."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from random import Random
from typing import NamedTuple

import rangeband as rb
from rangeband_fights.board import Board, Position
from rangeband_fights.foresight import Foresight
from rangeband_fights.limits import MOST_ACTIONS, MOST_ROUNDS
from rangeband_fights.standstill import Standstill
from rangeband_until import Chain, Ways

Ending = frozenset[str]  # The units that are out.
Stage = Position | Ending

_UNITS_A_STEP = 8  # Each position that follows is a copy of all the units.
_FIGHTS_TO_FORESEE = 10


class Endings(NamedTuple):
    """The chance of each ending, and the mean of the rounds begun. Samples also count the fights of each length."""

    chances: Mapping[Ending, Fraction]
    mean_rounds: Fraction
    lengths: Mapping[int, int] | None = None


def exact_endings(board: Board) -> Endings:
    standstill, start = Standstill(board), board.start()
    foresight = Foresight(standstill, start)

    def ways(stage: Stage) -> Ways[Stage] | None:
        if isinstance(stage, frozenset):
            return None
        position, counts = stage, stage.fresh
        foresight.note(position)
        while position.waiting:
            weights, outcomes = board.move(position).listed
            board.work.spend(len(weights) * len(position.fighters) // _UNITS_A_STEP)
            if len(weights) > 1:
                return Ways(weights, [board.after(position, changes) for changes in outcomes], counts)
            position = board.after(position, outcomes[0])
        begun = board.next_round(position)
        return Ways([1], [board.out(begun) if standstill.at(begun) else begun], counts)

    if standstill.at(start):
        return Endings({board.out(start): Fraction(1)}, Fraction())
    chain = Chain[Stage](start, ways, board.work)
    solution = chain.solve_within(board.lineup.rounds) if board.lineup.rounds else chain.solve()
    if solution.endless:
        raise rb.InputError("this fight may go on for ever, with wounds that come and go: give it --rounds")
    chances = defaultdict[Ending, Fraction](Fraction)
    for end, chance in solution.ends.items():
        chances[end if isinstance(end, frozenset) else board.out(end)] += chance
    return Endings(chances, solution.length)


def sampled_endings(board: Board, samples: int, seed: int, progress: Callable[[int], object]) -> Endings:
    standstill, start, rng = Standstill(board), board.start(), Random(seed)
    endings, lengths, actions = Counter[Ending](), Counter[int](), 0
    for done in range(1, samples + 1):
        positions = [start, *standstill.play_until(start, rng)]
        rounds = len(positions) - 1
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
