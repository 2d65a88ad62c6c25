"""The positions of a fight, and how one leads to the next. Exact odds and samples both go by this."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from rangeband_encounters import State
from rangeband_fights.fighters import CeilingsFail, Fighter, Fighters
from rangeband_fights.lineup import Lineup
from rangeband_fights.moves import Change, Changes, Move, Shot
from rangeband_fights.tactics import choose, without_dice
from rangeband_until import Work

T = TypeVar("T")

_CHOICE_STEPS = 600
_TICK_STEPS = 200
_IDLE = Move(())


class Position(NamedTuple):
    """`waiting` has the units yet to act in this round or, if all act at once, the moves that they chose.

    `rounds` more may be begun after this one, if there is a limit.
    """

    fighters: tuple[Fighter, ...]
    waiting: tuple[int | Move, ...]
    time: int
    rounds: int | None


class Board:
    """Each action is worked out once for each situation that it can tell apart, and then remembered."""

    def __init__(self, lineup: Lineup, capped: bool, work: Work) -> None:
        table, names = lineup.table, list(lineup.sides)
        self.lineup = lineup
        self.notes: dict[str, str] = {}
        self.stand_ins: dict[str, None] = {}
        self.work = work
        self._units = [Fighters(table, name, lineup.state.units[name], capped, work) for name in names]
        self._by_name = {unit.name: (index, unit) for index, unit in enumerate(self._units)}
        self._enemies = [[self._by_name[enemy][0] for enemy in lineup.enemies(name)] for name in names]
        self._moves: dict[object, Move] = {}
        self._ticks: dict[object, Changes] = {}
        self._fallen: dict[int, Fighter] = {}
        self._in_a_scene = False

    def position(self, state: State, steps: Mapping[str, int]) -> Position:
        """An encounter's state as a position, with each unit at that step of its routine."""
        fighters = []
        for unit in self._units:
            own = state.units[unit.name]
            fighters.append(unit.fighter(unit.kit(own, steps.get(unit.name, 0)), unit.capped(own.taken)))
        begun = self._begun(tuple(fighters), state.time, None, [self._by_name[name][0] for name in state.acted])
        rounds = self.lineup.rounds
        return begun._replace(rounds=rounds - 1 if rounds and begun.waiting else rounds)

    def move(self, position: Position) -> Move:
        """What the next unit does."""
        first = position.waiting[0]
        return self._move(position.fighters, first, position.time) if isinstance(first, int) else first

    def after(self, position: Position, changes: Changes) -> Position:
        fighters, waiting, time, rounds = position
        return Position(self._changed(fighters, changes) if changes else fighters, waiting[1:], time, rounds)

    def next_round(self, position: Position) -> Position:
        """The clock moves on, once every unit has acted."""
        changes: list[Change] = []
        for index, fighter in enumerate(position.fighters):
            key = fighter.kit, fighter.look, position.time
            if key not in self._ticks:
                self._ticks[key] = self._tick(index, fighter, position.time)
            changes += self._ticks[key]
        time = self.lineup.table.rebased_time(position.time + 1)
        fighters = self._cleared(self._changed(position.fighters, changes))
        return self._begun(fighters, time, None if position.rounds is None else position.rounds - 1)

    def out(self, position: Position) -> frozenset[str]:
        return frozenset(unit.name for unit, each in zip(self._units, position.fighters, strict=True) if each.look.out)

    def following(self, position: Position) -> Iterator[Position]:
        if position.waiting:
            return (self.after(position, changes) for changes in self.move(position).listed[1])
        return iter([self.next_round(position)])

    def _begun(
        self, fighters: tuple[Fighter, ...], time: int, rounds: int | None, acted: Sequence[int] = ()
    ) -> Position:
        able = [index for index, fighter in enumerate(fighters) if not fighter.look.out and index not in acted]
        if self.lineup.simultaneous:
            return Position(fighters, tuple([self._move(fighters, index, time) for index in able]), time, rounds)
        return Position(fighters, tuple(able), time, rounds)

    def _changed(self, fighters: tuple[Fighter, ...], changes: Sequence[Change]) -> tuple[Fighter, ...]:
        changed = list(fighters)
        for index, change in changes:
            fighter = changed[index]
            changed[index] = fighter.after.get(change) or self._units[index].changed(fighter, change)
        return tuple(changed)

    def _cleared(self, fighters: tuple[Fighter, ...]) -> tuple[Fighter, ...]:
        """With one state for each unit that is out, however it fell, once no fire of its own or at it is in the air."""
        fallen = [i for i, each in enumerate(fighters) if each.look.out and each is not self._fallen.get(i)]
        if not fallen:
            return fighters
        cleared = list(fighters)
        under_fire = {volley.target for each in fighters for volley in each.kit.state.volleys}
        for index in fallen:
            if not fighters[index].kit.state.volleys and self._units[index].name not in under_fire:
                cleared[index] = self._fallen.setdefault(index, fighters[index])
        return tuple(cleared)

    def _move(self, fighters: tuple[Fighter, ...], index: int, time: int) -> Move:
        shooter = fighters[index]
        if shooter.look.out:
            return _IDLE
        for target in self._enemies[index]:
            seen = fighters[target].look
            if not seen.out:
                break
        else:
            return _IDLE
        if self._in_a_scene:
            key: object = shooter.kit, time, *(each.look for each in fighters)
        else:
            key = shooter.kit, time, shooter.look, seen
        move = self._moves.get(key)
        if move is None:
            move = self._moves[key] = self._new_move(fighters, index, target, time)
        return move

    def _new_move(self, fighters: tuple[Fighter, ...], index: int, target: int, time: int) -> Move:
        self.work.spend(_CHOICE_STEPS)
        unit, kit, enemy = self._units[index], fighters[index].kit, self._units[target].name
        state = self._state(fighters, time)
        choice = choose(self.lineup, state, unit.name, enemy, kit.step)
        if choice.aimed:
            # A shot that may catch other units depends on how they stand too.
            self._in_a_scene |= len(choice.aimed.order.targets) > 1
            self.stand_ins |= dict.fromkeys(choice.aimed.prepared.stand_ins)
            return Shot(self.lineup.table, self._by_name, choice.aimed, kit, choice.step, self.work)
        if choice.refusal and unit.name not in self.notes and choice.refusal.rule != "ammo":
            self.notes[unit.name] = f"{unit.name} cannot always fire at {enemy}: {choice.refusal.reason}"
        state, _ = without_dice(self.lineup, state, unit.name, choice)
        return Move(((index, unit.kit(state.units[unit.name], choice.step)),))

    def _tick(self, index: int, fighter: Fighter, time: int) -> Changes:
        """What comes of one unit's kit as the clock moves on."""
        self.work.spend(_TICK_STEPS)
        unit, kit = self._units[index], fighter.kit
        state, landed = self.lineup.table.ticked(unit.state(kit, fighter.taken), unit.name, time, fighter.look.out)
        after = unit.kit(state, kit.step)
        changes: list[Change] = [] if after is kit else [(index, after)]
        for volley in landed:
            if volley.target in self._by_name:
                place, target = self._by_name[volley.target]
                changes.append((place, target.capped(volley.measures)))
        return tuple(changes)

    def _state(self, fighters: Sequence[Fighter], time: int) -> State:
        units = {unit.name: unit.state(each.kit, each.taken) for unit, each in zip(self._units, fighters, strict=True)}
        return self.lineup.state._replace(time=time, units=State().units | units, acted=())


def on_a_board(lineup: Lineup, work: Work, play: Callable[[Board], T]) -> T:
    """Tallies are held at their ceilings, unless the fight turns out to be one in which that is unsound."""
    try:
        return play(Board(lineup, True, work))
    except CeilingsFail:
        return play(Board(lineup, False, work))
