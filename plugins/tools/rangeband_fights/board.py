"""The positions of a fight, and how one leads to the next. Exact odds and samples both go by this."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from random import Random
from typing import NamedTuple, TypeVar

from rangeband_encounters import State
from rangeband_fights.fighters import CeilingsFail, Change, Changes, Fighter, Fighters
from rangeband_fights.lineup import Lineup
from rangeband_fights.moves import Moves
from rangeband_fights.shots import Move
from rangeband_until import Work

T = TypeVar("T")


class Position(NamedTuple):
    """`waiting` has the units yet to act in this round or, if all act at once, the moves that they chose."""

    fighters: tuple[Fighter, ...]
    waiting: tuple[int | Move, ...]
    time: int
    fresh: bool  # Whether the round has only just begun.


class Board:
    def __init__(self, lineup: Lineup, capped: bool, work: Work) -> None:
        self.lineup = lineup
        self.work = work
        self._units = [Fighters(lineup.table, name, lineup.state.units[name], capped, work) for name in lineup.sides]
        self._fallen: list[Fighter | None] = [None] * len(self._units)
        self.moves = Moves(lineup, self._units, work)

    def start(self) -> Position:
        """A round in which all have acted is not one more."""
        position = self.position(self.lineup.state, {})
        return self.next_round(position) if self.lineup.state.acted and not position.waiting else position

    def position(self, state: State, steps: Mapping[str, int]) -> Position:
        """An encounter's state as a position, with each unit at that step of its routine."""
        fighters = []
        for unit in self._units:
            own = state.units[unit.name]
            fighters.append(unit.fighter(unit.kit(own, steps.get(unit.name, 0)), unit.capped(own.taken)))
        acted = [place for place, unit in enumerate(self._units) if unit.name in state.acted]
        return self._begun(fighters, state.time, acted)

    def move(self, position: Position) -> Move:
        """What the next unit does."""
        first = position.waiting[0]
        return self.moves.of(position.fighters, first, position.time) if isinstance(first, int) else first

    def after(self, position: Position, changes: Changes) -> Position:
        fighters, waiting, time, _ = position
        if changes:
            fighters = tuple(self._change(list(fighters), changes))
        return Position(fighters, waiting[1:], time, False)

    def next_round(self, position: Position) -> Position:
        """The clock moves on, once every unit has acted."""
        fighters, time = list(position.fighters), position.time
        for place, fighter in enumerate(position.fighters):
            if changes := self.moves.tick(fighter, place, time):
                self._change(fighters, changes)
        for place, fighter in enumerate(fighters):
            if fighter.look.out and fighter is not self._fallen[place]:
                self._clear_away(fighters, place)
        return self._begun(fighters, self.lineup.table.rebased_time(time + 1))

    def following(self, position: Position) -> Iterator[Position]:
        if position.waiting:
            return (self.after(position, changes) for changes in self.move(position).listed[1])
        return iter([self.next_round(position)])

    def played(self, position: Position, rng: Random) -> Position:
        """The start of the next round, as the dice give it."""
        fighters, time, move_of = list(position.fighters), position.time, self.moves.of
        for each in position.waiting:
            move = move_of(fighters, each, time) if isinstance(each, int) else each
            if changes := move.draw(rng):
                self._change(fighters, changes)
        return self.next_round(Position(tuple(fighters), (), time, False))

    def out(self, position: Position) -> frozenset[str]:
        return frozenset(unit.name for unit, each in zip(self._units, position.fighters, strict=True) if each.look.out)

    def _begun(self, fighters: list[Fighter], time: int, acted: Collection[int] = ()) -> Position:
        able = [place for place, fighter in enumerate(fighters) if not fighter.look.out and place not in acted]
        waiting = [self.moves.of(fighters, place, time) for place in able] if self.lineup.simultaneous else able
        return Position(tuple(fighters), tuple(waiting), time, True)

    def _change(self, fighters: list[Fighter], changes: Iterable[Change]) -> list[Fighter]:
        for place, change in changes:
            fighter = fighters[place]
            fighters[place] = fighter.after.get(change) or self._units[place].changed(fighter, change)
        return fighters

    def _clear_away(self, fighters: list[Fighter], place: int) -> None:
        """A unit that is out has one state, however it fell, once no fire of its own or at it is in the air."""
        flying = (volley for each in fighters for volley in each.kit.state.volleys)
        if not fighters[place].kit.state.volleys and all(each.target != self._units[place].name for each in flying):
            fighters[place] = self._fallen[place] = self._fallen[place] or fighters[place]


def on_a_board(lineup: Lineup, work: Work, play: Callable[[Board], T]) -> T:
    """Tallies are held at their ceilings, unless the fight turns out to be one in which that is unsound."""
    try:
        return play(Board(lineup, True, work))
    except CeilingsFail:
        return play(Board(lineup, False, work))
