"""Foreseeing the size of an exact fight, so that one which is far too large is refused at once."""

from itertools import chain, islice
from math import prod
from random import Random

from rangeband_fights.board import Position
from rangeband_fights.standstill import Standstill

_SMALL = 8_000  # A fight with fewer positions is simply solved.
_ACTIONS_PLAYED = 20_000


class Foresight:
    """The first positions show how many there are to each state of wounds, and a few fights show those states."""

    def __init__(self, standstill: Standstill, start: Position) -> None:
        self._standstill = standstill
        self._start = start
        self._allowed = standstill.board.work.left
        self._positions = 0
        self._wounds: set[object] = set()

    def note(self, position: Position) -> None:
        self._positions += 1
        if self._positions < _SMALL:
            self._wounds.add(tuple([fighter.taken for fighter in position.fighters]))
        elif self._positions == _SMALL:
            work = self._standstill.board.work
            spent, each = self._allowed - work.left, max(_SMALL // len(self._wounds), len(position.fighters))
            work.expect(spent * self._states_of_wounds() * each // _SMALL - spent)

    def _states_of_wounds(self) -> int:
        """Whatever wounds one side has, another may have any of its own."""
        sides, rng = list(self._standstill.board.lineup.sides.values()), Random(0)
        seen: dict[str, set[object]] = {side: set() for side in sides}
        fights = (self._standstill.play_until(self._start, rng) for _ in range(_ACTIONS_PLAYED))
        for position in islice(chain.from_iterable(fights), _ACTIONS_PLAYED // len(sides)):
            wounds: dict[str, list[object]] = {side: [] for side in seen}
            for side, fighter in zip(sides, position.fighters, strict=True):
                wounds[side].append(fighter.taken)
            for side, own in wounds.items():
                seen[side].add(tuple(own))
        return prod(map(len, seen.values()))
