"""A unit's states, each made once, so that a position is quick to hash and each change is worked out once."""

import math
from collections.abc import Mapping
from typing import Any

import attrs

from rangeband_encounters import Table, UnitState
from rangeband_until import Work, ceilings

Tallies = tuple[int, ...]  # One for each measure that the conditions read.

_FIGHTER_STEPS = 20
_CONDITION_STEPS = 100


class CeilingsFail(Exception):
    """A tally fell, or an input that the conditions read changed, so no tally can be held at a ceiling."""


@attrs.define(eq=False)
class Kit:
    """What a unit's own actions change: its state without its tallies, and its place in its routine."""

    state: UnitState
    step: int
    ticks: dict[object, "Changes"] = attrs.Factory(dict)


Change = tuple[int, Kit | Tallies]  # A unit's place in the roster, and its new kit or what is added to its tallies.
Changes = tuple[Change, ...]


@attrs.define(eq=False)
class Look:
    """All that a shot can see of a unit's tallies: its conditions, and the inputs that they leave it."""

    out: bool


@attrs.define(eq=False)
class Fighter:
    kit: Kit
    taken: Tallies
    look: Look
    state: UnitState
    after: dict[Kit | Tallies, "Fighter"] = attrs.Factory(dict)


class Fighters:
    """Every state of one unit that has been met. If `capped`, a tally stops where no condition can tell."""

    def __init__(self, table: Table, name: str, start: UnitState, capped: bool, work: Work) -> None:
        self.name = name
        self._table = table
        self._work = work
        self._measures = table.conditions.measures
        self._kits: dict[tuple[UnitState, int], Kit] = {}
        self._fighters: dict[tuple[Kit, Tallies], Fighter] = {}
        self._looks: dict[object, Look] = {}
        self._looks_at: dict[object, Look] = {}
        self._inputs = self._read_by_conditions(start)
        self._ceilings = self._find_ceilings() if capped else None

    def kit(self, state: UnitState, step: int) -> Kit:
        state = state._replace(taken=UnitState().taken)
        if (state, step) not in self._kits:
            if self._ceilings and state.inputs and self._read_by_conditions(state) != self._inputs:
                raise CeilingsFail
            self._kits[state, step] = Kit(state, step)
        return self._kits[state, step]

    def fighter(self, kit: Kit, taken: Tallies) -> Fighter:
        if (kit, taken) not in self._fighters:
            self._work.spend(_FIGHTER_STEPS)
            state = kit.state.struck(self._named(taken))
            self._fighters[kit, taken] = Fighter(kit, taken, self._look(state), state)
        return self._fighters[kit, taken]

    def changed(self, fighter: Fighter, change: Kit | Tallies) -> Fighter:
        """The fighter with another kit, or with more added to its tallies."""
        if isinstance(change, Kit):
            after = self.fighter(change, fighter.taken)
        else:
            struck = self._table.struck(fighter.state, self._named(change))
            after = self.fighter(fighter.kit, self.capped(struck.taken))
        fighter.after[change] = after
        return after

    def capped(self, measures: Mapping[str, int]) -> Tallies:
        tallies = tuple(measures.get(name, 0) for name in self._measures)
        if self._ceilings is None:
            return tallies
        if min(tallies, default=0) < 0:
            raise CeilingsFail
        return tuple(map(min, tallies, self._ceilings))

    def _named(self, tallies: Tallies) -> dict[str, int]:
        return dict(zip(self._measures, tallies, strict=True))

    def _look(self, state: UnitState) -> Look:
        key = state.inputs, state.taken
        if key not in self._looks_at:
            self._work.spend(_CONDITION_STEPS)
            unit = self._table.in_play(self.name, state)
            seen = unit.inputs, unit.conditions, *(mount.inputs for mount in unit.mounts)
            self._looks_at[key] = self._looks.setdefault(seen, Look(bool(unit.out)))
        return self._looks_at[key]

    def _read_by_conditions(self, state: UnitState) -> dict[str, Any]:
        own = {**self._table.mustered(self.name).inputs, **state.inputs}
        return {name: own[name] for name in self._table.conditions.inputs if name in own}

    def _find_ceilings(self) -> list[Any]:
        highest: dict[str, float] = dict.fromkeys(self._measures, 0)
        for measures, answer in self._table.conditions.questions(self._inputs):
            found = ceilings(answer, dict.fromkeys(measures, (0, math.inf)))
            for name in measures:
                highest[name] = max(highest[name], found.get(name, math.inf))
        return list(highest.values())
