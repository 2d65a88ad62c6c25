"""A unit's states, each made once, so that a position is quick to hash and each change is worked out once."""

import math
from collections.abc import Mapping
from functools import cache
from operator import add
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

    place: int
    state: UnitState
    step: int


Change = tuple[int, Kit | Tallies]  # A unit's place in the roster, and its new kit or what is added to its tallies.
Changes = tuple[Change, ...]


@attrs.define(eq=False)
class Look:
    """All that a shot can see of a unit: its conditions, and the inputs that they leave it. `state` has that look."""

    place: int
    state: UnitState
    out: bool


@attrs.define(eq=False)
class Fighter:
    """Fighters with one `outlook` act alike, and can be hurt by the same things."""

    kit: Kit
    taken: Tallies
    look: Look
    outlook: int


class Fighters:
    """Every state of one unit that has been met. If `capped`, a tally stops where no condition can tell."""

    def __init__(self, table: Table, name: str, place: int, start: UnitState, capped: bool, work: Work) -> None:
        self.name = name
        self.place = place
        self._table = table
        self._work = work
        self._measures = table.conditions.measures
        self._inputs = self._read_by_conditions(start)
        self._ceilings = self._find_ceilings() if capped else None
        self._looks: dict[object, Look] = {}
        self._outlooks: dict[object, int] = {}
        self._kit, self._look, self._fighter = cache(self._new_kit), cache(self._new_look), cache(self._new_fighter)
        self.first = self._fighter(self.kit(start, 0), self.capped(start.taken))

    def kit(self, state: UnitState, step: int) -> Kit:
        return self._kit(attrs.evolve(state, taken={}) if state.taken else state, step)

    def changed(self, fighter: Fighter, change: Kit | Tallies) -> Fighter:
        """The fighter with another kit, or with more added to its tallies."""
        if isinstance(change, Kit):
            return self._fighter(change, fighter.taken)
        return self._fighter(fighter.kit, self._held(tuple(map(add, fighter.taken, change))))

    def capped(self, measures: Mapping[str, int]) -> Tallies:
        return self._held(tuple([measures.get(name, 0) for name in self._measures]))

    def _held(self, tallies: Tallies) -> Tallies:
        if self._ceilings is None:
            return tallies
        if min(tallies, default=0) < 0:
            raise CeilingsFail
        return tuple(map(min, tallies, self._ceilings))

    def _new_kit(self, state: UnitState, step: int) -> Kit:
        if self._ceilings and state.inputs and self._read_by_conditions(state) != self._inputs:
            raise CeilingsFail
        return Kit(self.place, state, step)

    def _new_fighter(self, kit: Kit, taken: Tallies) -> Fighter:
        self._work.spend(_FIGHTER_STEPS)
        look = self._look(frozenset(kit.state.inputs.items()), taken)
        at_ceilings = [tally == most for tally, most in zip(taken, self._ceilings or (), strict=False)]
        outlook = kit, look, taken if look.out else tuple(at_ceilings)
        return Fighter(kit, taken, look, self._outlooks.setdefault(outlook, len(self._outlooks)))

    def _new_look(self, inputs: frozenset[tuple[str, Any]], taken: Tallies) -> Look:
        self._work.spend(_CONDITION_STEPS)
        state = UnitState(inputs=dict(inputs), taken=dict(zip(self._measures, taken, strict=True)))
        unit = self._table.in_play(self.name, state)
        return self._looks.setdefault(unit, Look(self.place, state, bool(unit.out)))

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
