"""The positions of a fight, and how one leads to the next. Exact odds, samples and stories all go by this."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from itertools import repeat
from typing import TypeVar

from rangeband_fights.fighters import CeilingsFail, Changes, Fighter, Fighters, Kit, Tallies
from rangeband_fights.lineup import Lineup
from rangeband_fights.moves import Moves
from rangeband_fights.shots import Move
from rangeband_until import Work

T = TypeVar("T")

# The fighters; the units yet to act in this round or, if all act at once, the moves that they chose; the time; and
# whether the round has only just begun. A plain tuple is quicker to make than a named one, and there are millions.
Position = tuple[tuple[Fighter, ...], tuple[int | Move, ...], int, bool]


class Board:
    def __init__(self, lineup: Lineup, capped: bool, work: Work) -> None:
        self.lineup = lineup
        self.work = work
        self._units = [
            Fighters(lineup.table, name, place, lineup.state.units[name], capped, work)
            for place, name in enumerate(lineup.sides)
        ]
        self.moves = Moves(lineup, self._units, work)
        self._fallen: list[Fighter | None] = [None for _ in self._units]
        self._changed, self._fates = cache(self._new_change), cache(self._new_fates)
        acted = [unit.place for unit in self._units if unit.name in lineup.state.acted]
        self.start = self._begun([unit.first for unit in self._units], lineup.state.time, acted)
        self.skips_a_round = bool(acted) and not self.start[1]  # One in which all have acted is not one more.
        if self.skips_a_round:
            self.start = self.next_round(self.start[0], lineup.state.time)

    def following(self, position: Position) -> tuple[list[int], list[Position]]:
        """The weights, and the positions, after the next unit's action or else the clock's."""
        fighters, waiting, time, _ = position
        if not waiting:
            return [1], [self.next_round(fighters, time)]
        first = waiting[0]
        move = self.moves.of(fighters, first, time) if isinstance(first, int) else first
        outcomes = zip(*map(self._fates, repeat(move), fighters), strict=True)
        return move.listed[0], list(zip(outcomes, repeat(waiting[1:]), repeat(time), repeat(False)))

    def played(self, position: Position, draw: Callable[[Move], Changes]) -> Position:
        """The start of the next round, where `draw` says what comes of each move."""
        begun, waiting, time, _ = position
        fighters, move_of, changed = list(begun), self.moves.of, self._changed
        for each in waiting:
            for place, change in draw(move_of(fighters, each, time) if isinstance(each, int) else each):
                fighters[place] = changed(fighters[place], change)
        return self.next_round(fighters, time)

    def out(self, position: Position) -> frozenset[str]:
        return frozenset(unit.name for unit, each in zip(self._units, position[0], strict=True) if each.look.out)

    def next_round(self, ended: Sequence[Fighter], time: int) -> Position:
        fighters, tick, changed, falling = list(ended), self.moves.tick, self._changed, False
        for fighter, fallen in zip(ended, self._fallen, strict=True):
            if fighter is not fallen:
                falling |= fighter.look.out
                for place, change in tick(fighter.kit, fighter.look, time):
                    fighters[place] = changed(fighters[place], change)
        if falling:
            self._clear_away(fighters)
        return self._begun(fighters, time + 1 - self.moves.back(time))

    def _begun(self, fighters: list[Fighter], time: int, acted: Collection[int] = ()) -> Position:
        able = [place for place, fighter in enumerate(fighters) if not fighter.look.out and place not in acted]
        if not self.lineup.simultaneous:
            return tuple(fighters), tuple(able), time, True
        moves = [self.moves.of(fighters, place, time) for place in able]
        # A unit that aims or reloads does so before the shots fall.
        return tuple(fighters), tuple(sorted(moves, key=lambda move: bool(move.choice.aimed))), time, True

    def _clear_away(self, fighters: list[Fighter]) -> None:
        """A unit that is out has one state, however it fell, once no fire of its own or at it is in the air."""
        under_fire = {volley.target for each in fighters for volley in each.kit.state.volleys}
        for place, fighter in enumerate(fighters):
            if fighter.look.out and not fighter.kit.state.volleys and self._units[place].name not in under_fire:
                fighters[place] = self._fallen[place] = self._fallen[place] or fighter

    def _new_change(self, fighter: Fighter, change: Kit | Tallies) -> Fighter:
        return self._units[fighter.kit.place].changed(fighter, change)

    def _new_fates(self, move: Move, fighter: Fighter) -> list[Fighter]:
        """What each of a move's outcomes makes of one fighter."""
        fates = [fighter for _ in move.listed[1]]
        for index, changes in enumerate(move.listed[1]):
            for place, change in changes:
                if place == fighter.kit.place:
                    fates[index] = self._changed(fates[index], change)
        return fates


def on_a_board(lineup: Lineup, work: Work, play: Callable[[Board], T]) -> T:
    """Tallies are held at their ceilings, unless the fight turns out to be one in which that is unsound."""
    try:
        return play(Board(lineup, True, work))
    except CeilingsFail:
        return play(Board(lineup, False, work))
