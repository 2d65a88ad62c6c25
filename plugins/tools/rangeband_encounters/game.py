"""A game at one moment, as an action sees and changes it."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any

import attrs

import rangeband as rb
from rangeband_encounters.changes import changed
from rangeband_encounters.records import UnitState
from rangeband_encounters.text import storable
from rangeband_rosters import Unit


class Game:
    """`time` counts the clock's ticks from 0. `marks` are for the game's own use, and hold only what TOML can."""

    def __init__(
        self,
        rules: rb.Ruleset,
        names: Mapping[str, Any],
        muster: Callable[[str], Unit],
        state: Mapping[str, Any],
        check: Callable[[str, Mapping[str, Any]], None],
    ) -> None:
        self.rules = rules
        self.names = names.keys()
        self.time: int = state.get("time", 0)
        self.marks: dict[str, Any] = deepcopy(state.get("marks", {}))
        self._muster = muster
        self._check = check
        self._before = state
        self._seen: dict[str, UnitState] = {}

    def find(self, typed: object, key: str = "unit") -> str:
        """The name of the unit that was meant."""
        if (name := rb.find_name(str(typed), self.names)) is None:
            raise rb.InputError(f"{key}: {rb.unknown('unit', str(typed), self.names)}")
        return name

    def unit(self, name: str) -> Unit:
        """A unit as its roster has it, but for what the referee has set since."""
        unit, state = self._muster(name), self.state(name)
        for mount in unit.mounts:
            if mount.ammo is not None:
                state.ammo.setdefault(mount.name, mount.ammo)
        mounts = tuple(
            attrs.evolve(mount, inputs={key: value for key, value in mount.inputs.items() if key not in state.inputs})
            for mount in unit.mounts
        )
        return attrs.evolve(unit, inputs={**unit.inputs, **state.inputs}, mounts=mounts)

    def state(self, name: str) -> UnitState:
        """What has happened to a unit. Change it in place."""
        if name not in self._seen:
            state = UnitState(**deepcopy(self._before.get("units", {}).get(name, {})))
            self._check(name, state.marks)
            self._seen[name] = state
        return self._seen[name]

    def changes(self) -> dict[str, Any]:
        units = {name: attrs.asdict(state) for name, state in self._seen.items()}
        return changed({"time": 0, **self._before}, storable({"time": self.time, "units": units, "marks": self.marks}))
