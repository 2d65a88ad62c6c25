"""What each unit does in each situation. The encounter is asked once for each that an action can tell apart."""

from collections.abc import Sequence

from rangeband_encounters import State
from rangeband_fights.fighters import Change, Changes, Fighter, Fighters
from rangeband_fights.lineup import Lineup
from rangeband_fights.shots import Move, Shot
from rangeband_fights.tactics import choose, without_dice
from rangeband_until import Work

_CHOICE_STEPS = 600
_TICK_STEPS = 200
_IDLE = Move(())


class Moves:
    """Units go by their places in the roster. `notes` and `stand_ins` are those of the moves met so far."""

    def __init__(self, lineup: Lineup, units: Sequence[Fighters], work: Work) -> None:
        self.notes: dict[str, str] = {}
        self.stand_ins: dict[str, None] = {}
        self._lineup = lineup
        self._units = units
        self._work = work
        self._by_name = {unit.name: (place, unit) for place, unit in enumerate(units)}
        self._enemies = [[self._by_name[enemy][0] for enemy in lineup.enemies(unit.name)] for unit in units]
        self._moves: dict[object, Move] = {}
        self._others_are_caught = False

    def of(self, fighters: Sequence[Fighter], place: int, time: int) -> Move:
        """One unit's action, at the first enemy that is not out."""
        shooter = fighters[place]
        if shooter.look.out:
            return _IDLE
        for target in self._enemies[place]:
            seen = fighters[target].look
            if not seen.out:
                break
        else:
            return _IDLE
        if self._others_are_caught:
            key: object = shooter.kit, time, *(each.look for each in fighters)
        else:
            key = shooter.kit, time, shooter.look, seen
        move = self._moves.get(key)
        if move is None:
            move = self._moves[key] = self._new(fighters, place, target, time)
        return move

    def tick(self, fighter: Fighter, place: int, time: int) -> Changes:
        """What comes of one unit's kit as the clock moves on from `time`."""
        kit, key = fighter.kit, (fighter.look, time)
        if key not in kit.ticks:
            self._work.spend(_TICK_STEPS)
            unit = self._units[place]
            state, landed = self._lineup.table.ticked(fighter.state, unit.name, time, fighter.look.out)
            after = unit.kit(state, kit.step)
            changes: list[Change] = [] if after is kit else [(place, after)]
            for volley in landed:
                if volley.target in self._by_name:
                    struck, target = self._by_name[volley.target]
                    changes.append((struck, target.capped(volley.measures)))
            kit.ticks[key] = tuple(changes)
        return kit.ticks[key]

    def _new(self, fighters: Sequence[Fighter], place: int, target: int, time: int) -> Move:
        self._work.spend(_CHOICE_STEPS + len(fighters))
        unit, kit, enemy = self._units[place], fighters[place].kit, self._units[target].name
        units = {name: each.state for name, each in zip(self._by_name, fighters, strict=True)}
        state = self._lineup.state._replace(time=time, units=State().units | units, acted=())
        choice = choose(self._lineup, state, unit.name, enemy, kit.step)
        if choice.aimed:
            # A shot that catches other units depends on how they stand too.
            self._others_are_caught |= bool(choice.aimed.prepared.targets.keys() - {enemy})
            self.stand_ins |= dict.fromkeys(choice.aimed.prepared.stand_ins)
            return Shot(self._lineup.table, self._by_name, choice.aimed, kit, choice.step, self._work)
        if choice.refusal and choice.refusal.rule != "ammo":
            self.notes.setdefault(unit.name, f"{unit.name}'s shot at {enemy} is refused: {choice.refusal.reason}")
        state, _ = without_dice(self._lineup, state, unit.name, choice)
        after = unit.kit(state.units[unit.name], choice.step)
        return _IDLE if after is kit else Move(((place, after),))
