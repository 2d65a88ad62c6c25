"""Whether a fight is over: it is once nobody who is still in it can be hurt."""

from collections.abc import Iterator
from random import Random

import rangeband as rb
from rangeband_fights.board import Board, Position
from rangeband_fights.limits import MOST_ROUNDS

_POSITION_STEPS = 5
_MOST_SEARCHED = 20_000  # Past this many positions in which nobody is hurt, the fight is taken to go on.


def _anyone_hurt(before: Position, after: Position) -> bool:
    for was, now in zip(before.fighters, after.fighters, strict=True):
        if was.taken != now.taken and not was.look.out:
            return True
    return False


class Standstill:
    """One side left, empty guns and hopeless shots are all the same thing here."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._known: dict[Position, bool] = {}

    def play_until(self, position: Position, rng: Random) -> Iterator[Position]:
        """Play one fight, and give its position after each round that is begun."""
        for _ in range(self.board.lineup.rounds or MOST_ROUNDS + 1):
            begun, position = position, self.board.played(position, rng)
            # To ask after a quiet round costs less than to ask before each, and comes to the same.
            if not _anyone_hurt(begun, position) and self.at(begun):
                return
            yield position

    def at(self, position: Position) -> bool:
        if position in self._known:
            return self._known[position]
        came_from: dict[Position, Position | None] = {position: None}
        unvisited = [position]
        while unvisited and len(came_from) <= _MOST_SEARCHED:
            here = unvisited.pop()
            self.board.work.spend(_POSITION_STEPS)
            try:
                following = self.board.following(here)
            except rb.LimitError:
                return False  # An attack with too many outcomes to list has some that hurt.
            for after in following:
                known = self._known.get(after)
                if known is False or _anyone_hurt(here, after):
                    on_the_way = came_from[here]
                    while on_the_way:
                        self._known[on_the_way], on_the_way = False, came_from[on_the_way]
                    return False
                if known is None and after not in came_from:
                    came_from[after] = here
                    unvisited.append(after)
        self._known.update(dict.fromkeys(came_from, not unvisited))
        return not unvisited
