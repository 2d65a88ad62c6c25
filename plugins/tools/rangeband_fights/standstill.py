"""Whether a fight is over: it is once nobody who is still in it can be hurt."""

from operator import attrgetter, methodcaller
from random import Random

import rangeband as rb
from rangeband_fights.board import Board, Position
from rangeband_fights.limits import MOST_ROUNDS

_POSITION_STEPS = 5
_MOST_SEARCHED = 20_000  # Past this many positions in which nobody is hurt, the fight is taken to go on.
_QUIET_TICKS = 3  # To play a few ticks too many costs less than to ask after each quiet one.
_OUTLOOK = attrgetter("outlook")


class Standstill:
    """One side left, empty guns and hopeless shots are all the same thing here."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._known: dict[object, bool] = {}

    def play(self, rng: Random) -> list[Position]:
        """One fight: its start, and its position after each round that is begun."""
        board, draw = self.board, methodcaller("draw", rng)
        played, quiet = [board.start], 0
        ask_after = min(board.lineup.table.tracking.ticks_a_round, _QUIET_TICKS)
        for _ in range(board.lineup.rounds or MOST_ROUNDS + 1):
            played.append(board.played(played[-1], draw))
            quiet = 0 if _anyone_hurt(played[-2], played[-1]) else quiet + 1
            if quiet and not quiet % ask_after and self.at(played[-2]):
                break
        while quiet and self.at(played[-2]):
            del played[-1]
            quiet -= 1
        return played

    def at(self, position: Position) -> bool:
        first = _outlook(position)
        if (known := self._known.get(first)) is not None:
            return known
        came_from: dict[object, object] = {first: None}
        unvisited = [(position, first)]
        while unvisited and len(came_from) <= _MOST_SEARCHED:
            here, outlook_here = unvisited.pop()
            self.board.work.spend(_POSITION_STEPS)
            try:
                _, following = self.board.following(here)
            except rb.LimitError:
                return False  # An attack with too many outcomes to list has some that hurt.
            for after in following:
                known = self._known.get(outlook := _outlook(after))
                if known is False or _anyone_hurt(here, after):
                    on_the_way = outlook_here
                    while on_the_way:
                        self._known[on_the_way], on_the_way = False, came_from[on_the_way]
                    return False
                if known is None and outlook not in came_from:
                    came_from[outlook] = outlook_here
                    unvisited.append((after, outlook))
        self._known.update(dict.fromkeys(came_from, not unvisited))
        return not unvisited


def _outlook(position: Position) -> object:
    """All of a position that bears on whether anyone will be hurt."""
    fighters, waiting, time, _ = position
    return waiting, time, *map(_OUTLOOK, fighters)


def _anyone_hurt(before: Position, after: Position) -> bool:
    for was, now in zip(before[0], after[0], strict=True):  # noqa: SIM110  A loop is quicker.
        if was.taken != now.taken and not was.look.out:
            return True
    return False
