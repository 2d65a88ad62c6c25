"""Whether a fight is over: it is once nobody who is still in it can be hurt."""

import rangeband as rb
from rangeband_fights.board import Board, Position

_MOST_SEARCHED = 20_000  # Past this many positions in which nobody is hurt, the fight is taken to go on.


def anyone_hurt(before: Position, after: Position) -> bool:
    for was, now in zip(before.fighters, after.fighters, strict=True):
        if was.taken != now.taken and not was.look.out:
            return True
    return False


class Standstill:
    """One side left, empty guns and hopeless shots are all the same thing here."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._known: dict[Position, bool] = {}

    def at(self, position: Position) -> bool:
        if position.rounds is not None:
            position = position._replace(rounds=None)
        if position in self._known:
            return self._known[position]
        seen, unvisited = {position}, [position]
        while unvisited and len(seen) <= _MOST_SEARCHED:
            here = unvisited.pop()
            try:
                following = self._board.following(here)
            except rb.LimitError:
                return False  # An attack with too many outcomes to list has some that hurt.
            for after in following:
                known = self._known.get(after)
                if known is False or anyone_hurt(here, after):
                    if here is not position:
                        self._known[position] = False
                    return False
                if known is None and after not in seen:
                    seen.add(after)
                    unvisited.append(after)
        self._known.update(dict.fromkeys(seen, not unvisited))
        return not unvisited
