"""The actions of a game, each a pure function from one state to the next. Encounters and fights share them."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import rangeband as rb
from rangeband_encounters import attacks, clock, moves, upkeep
from rangeband_encounters.aimed import Aimed
from rangeband_encounters.forces import Forces
from rangeband_encounters.moves import Move
from rangeband_encounters.order import Outcome
from rangeband_encounters.state import EMPTY, Frozen, InFlight, State, UnitState
from rangeband_rosters import Roster


class Table(Forces):
    """An action that the game does not allow raises `Refusal`."""

    @staticmethod
    def of(roster: Roster) -> "Table":
        return Table(roster.rules, roster.units, roster.name)

    def start(self) -> State:
        return State(units=Frozen({name: self.fresh(name) for name in self.names}))

    def prepare(
        self, state: State, inputs: Mapping[str, Any], defaults: Mapping[str, Any] = EMPTY, *, whole_tick: bool = False
    ) -> Aimed:
        """Work out an attack by `shooter` on `target`. It holds wherever those `unit`s and the time are the same."""
        return attacks.prepare(self, state, inputs, defaults, whole_tick)

    def apply(self, state: State, aimed: Aimed, outcome: Outcome) -> State:
        """The shooter is `spent`, and each target whose volley lands at once is `struck`."""
        return attacks.apply(state, aimed, outcome)[0]

    def spent(self, shooter: UnitState, aimed: Aimed, outcome: Outcome) -> UnitState:
        return attacks.spend(shooter, aimed, outcome)[0]

    def struck(self, target: UnitState, measures: Mapping[str, int]) -> UnitState:
        return target.struck(attacks.tallies(self, measures))

    def aim(self, state: State, unit: str, target: str) -> State:
        return upkeep.aim(self, state, unit, target)[0]

    def reload(self, state: State, unit: str, weapon: str | None = None) -> State:
        return upkeep.reload(self, state, unit, weapon)[0]

    def set(self, state: State, unit: str, values: Mapping[str, Any]) -> State:
        return upkeep.set_values(self, state, unit, values)[0]

    def advance(self, state: State, by: int = 1) -> State:
        return clock.advance(self, state, by)[0]

    def play(self, state: State, command: str, inputs: Mapping[str, Any]) -> Move:
        """An action that rolls no dice, by its command's name, with the words that a log would give it."""
        return moves.without_dice(self, state, command, inputs)

    def fire(self, state: State, aimed: Aimed, resolution: rb.Resolution) -> Move:
        """`apply` for a roll, with the words that a log would give it."""
        return moves.attack(state, aimed, resolution)

    def rebased(self, state: State) -> State:
        """The same situation with the clock put back to its first round, so that equal situations are equal."""
        by = state.time - self.rebased_time(state.time)
        units = {name: clock.rebased(self, name, unit, state.time, by) for name, unit in state.units.items()}
        return state._replace(time=state.time - by, units=Frozen(units), acted=())

    def rebased_time(self, time: int) -> int:
        return time % self.tracking.ticks_a_round if self._can_be_put_back else time

    def ticked(self, unit: UnitState, name: str, time: int, out: bool) -> tuple[UnitState, list[InFlight]]:
        """One unit's share of `rebased(advance(state))` from `time`, and those of its volleys that then land."""
        unit, landing = clock.landed(clock.called_off(unit, time) if out else unit, time + 1)
        unit, _ = clock.aged(self, name, unit, time + 1, 1)
        return clock.rebased(self, name, unit, time + 1, time + 1 - self.rebased_time(time + 1)), landing

    @cached_property
    def _can_be_put_back(self) -> bool:
        return clock.can_be_put_back(self)
