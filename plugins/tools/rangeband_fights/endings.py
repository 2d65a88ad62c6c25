"""How a fight can end, and after how many rounds: exactly, or by playing it many times."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from random import Random
from typing import NamedTuple

import rangeband as rb
from rangeband_fights.board import Board, Position
from rangeband_fights.limits import MOST_ACTIONS, MOST_ROUNDS, too_long
from rangeband_fights.standstill import Standstill, anyone_hurt
from rangeband_until import Chain, Ways

Ending = frozenset[str]  # The units that are out.


class Endings(NamedTuple):
    """The chance of each ending, and the mean of the rounds begun. Samples also count the fights of each length."""

    chances: Mapping[Ending, Fraction]
    mean_rounds: Fraction
    lengths: Mapping[int, int] | None = None


def exact_endings(board: Board) -> Endings:
    standstill, start = Standstill(board), board.position(board.lineup.state, {})

    def ways(position: Position | Ending) -> Ways[Position | Ending] | None:
        if isinstance(position, frozenset):
            return None
        if position.waiting:
            weights, outcomes = board.move(position).listed
            return Ways(weights, [board.after(position, changes) for changes in outcomes], counts=False)
        begun = board.next_round(position)
        if begun.rounds == -1 or standstill.at(begun):
            return Ways([1], [board.out(begun)], counts=False)
        return Ways([1], [begun])

    if standstill.at(start):
        return Endings({board.out(start): Fraction(1)}, Fraction())
    solution = Chain[Position | Ending](start, ways, board.work).solve()
    chances = {end: chance for end, chance in solution.ends.items() if isinstance(end, frozenset)}
    if solution.endless:
        raise rb.InputError("this fight may go on for ever, with wounds that come and go: give it --rounds")
    return Endings(chances, solution.length + bool(start.waiting))


def sampled_endings(board: Board, samples: int, seed: int, progress: Callable[[int], object]) -> Endings:
    standstill, start, rng = Standstill(board), board.position(board.lineup.state, {}), Random(seed)
    endings, lengths, actions = Counter[Ending](), Counter[int](), 0
    for done in range(1, samples + 1):
        last, rounds = _play(board, standstill, start, rng)
        endings[board.out(last)] += 1
        lengths[rounds] += 1
        actions += rounds * len(start.fighters)
        # The first few fights show what all of them will cost.
        if done >= 10 and actions * samples > MOST_ACTIONS * done:
            most = MOST_ACTIONS * done // actions
            raise rb.LimitError(
                f"samples: {samples:,} of this fight are past the limit of {MOST_ACTIONS:,} actions. "
                f"Ask for {max(2, most // 2):,} or so, or give --rounds."
            )
        progress(1)
    mean = Fraction(sum(rounds * count for rounds, count in lengths.items()), samples)
    return Endings({end: Fraction(count, samples) for end, count in endings.items()}, mean, lengths)


def _play(board: Board, standstill: Standstill, position: Position, rng: Random) -> tuple[Position, int]:
    """The last position of one fight, and the rounds begun."""
    rounds = 0 if position.waiting else -1  # A round in which all have acted is not one more.
    while position.rounds != -1:
        begun = position
        while position.waiting:
            position = board.after(position, board.move(position).draw(rng))
        position = board.next_round(position)
        # To ask after a quiet round costs less than to ask before each, and comes to the same.
        if not anyone_hurt(begun, position) and standstill.at(begun):
            break
        rounds += 1
        if rounds > MOST_ROUNDS:
            raise too_long()
    return position, max(rounds, 0)
