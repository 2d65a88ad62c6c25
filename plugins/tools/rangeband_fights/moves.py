"""What each unit does in each situation. The encounter is asked once for each that an action can tell apart."""

from collections.abc import Sequence
from functools import cache

import attrs

from rangeband_fights.fighters import Change, Changes, Fighter, Fighters, Kit, Look
from rangeband_fights.lineup import Lineup
from rangeband_fights.shots import Move, Shot
from rangeband_fights.tactics import Choice, choose
from rangeband_until import Work

_CHOICE_STEPS = 600
_FIGURE_STEPS = 40
_TICK_STEPS = 200
_IDLE = Move(Choice("", 0), ())


class Moves:
    """Units go by their places in the roster."""

    def __init__(self, lineup: Lineup, units: Sequence[Fighters], work: Work) -> None:
        self._notes: dict[str, str] = {}
        self._stand_ins: dict[str, None] = {}
        self.tick = cache(self._new_tick)
        self._move = cache(self._new_move)
        self._lineup = lineup
        self._units = units
        self._work = work
        self._by_name = {unit.name: unit for unit in units}
        sides = list(lineup.sides.values())
        self._enemies = [[place for place, side in enumerate(sides) if side != own] for own in sides]
        self._in_a_scene = lineup.in_a_scene()
        self._bearing = set[str]()  # The measures of an attack that have been found to bear on its shooter.

    def of(self, fighters: Sequence[Fighter], place: int, time: int) -> Move:
        """One unit's action, at the first enemy that is not out."""
        shooter = fighters[place]
        if not shooter.look.out:
            for target in self._enemies[place]:
                seen = fighters[target].look
                if seen.out:
                    continue
                if self._in_a_scene:  # Any other unit may be in the way, or be caught.
                    return self._move(shooter.kit, time, shooter.look, seen, *[each.look for each in fighters])
                return self._move(shooter.kit, time, shooter.look, seen)
        return _IDLE

    def remarks(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The notes on the moves met so far, and the stand-ins behind those and the units' rounds and conditions."""
        table, stand_ins = self._lineup.table, list(self._stand_ins)
        for unit in (table.unit(self._lineup.state, name) for name in table.names):
            stand_ins += [key for mount in unit.mounts for key in mount.stand_ins]
            stand_ins += table.conditions.stand_ins(unit.inputs)
        return tuple(self._notes.values()), tuple(dict.fromkeys(stand_ins))

    def back(self, time: int) -> int:
        """How far the clock is put back after that tick: to its first round, so that equal situations are equal."""
        table, now = self._lineup.table, time + 1
        return now - now % table.tracking.ticks_a_round if table.can_go_back else 0

    def _new_tick(self, kit: Kit, look: Look, time: int) -> Changes:
        """What comes of one unit's kit as the clock moves on from `time`."""
        self._work.spend(_TICK_STEPS)
        unit, state = self._units[kit.place], attrs.evolve(kit.state, taken=look.state.taken)
        state, landed = self._lineup.table.ticked(unit.name, state, time, self.back(time))
        after = unit.kit(state, kit.step)
        changes: list[Change] = [] if after is kit else [(kit.place, after)]
        for volley in landed:
            if target := self._by_name.get(volley.target):
                changes.append((target.place, target.capped(volley.measures)))
        return tuple(changes)

    def _new_move(self, kit: Kit, time: int, own: Look, enemy: Look, *others: Look) -> Move:
        self._work.spend(_CHOICE_STEPS + len(self._units) + _FIGURE_STEPS * len(others))
        lineup, unit, target = self._lineup, self._units[kit.place], self._units[enemy.place].name
        units = {self._units[look.place].name: look.state for look in (enemy, *others)}
        units[unit.name] = attrs.evolve(kit.state, taken=own.state.taken)
        state = attrs.evolve(lineup.state, time=time, units=lineup.state.units | units)
        choice = choose(lineup, state, unit.name, target, kit.step)
        if choice.aimed:
            self._stand_ins |= dict.fromkeys(choice.aimed.prepared.stand_ins)
            return Shot(choice, kit, self._by_name, self._bearing, self._work)
        if choice.refusal and choice.refusal.rule != "ammo":
            self._notes.setdefault(unit.name, f"{unit.name}'s shot at {target} is refused: {choice.refusal.reason}")
        after = unit.kit(choice.without_dice(lineup.table, state)[0].units[unit.name], choice.step)
        return Move(choice, () if after is kit else ((kit.place, after),))
