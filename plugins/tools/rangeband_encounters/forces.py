"""The rules and the units that a game is played with, and each unit as a state leaves it."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from typing import Any

import attrs

import rangeband as rb
from rangeband_conditions import conditions_of
from rangeband_encounters import defaults
from rangeband_encounters.model import Event, Status, Tracking, UnitInPlay
from rangeband_encounters.state import State, UnitState, frozen
from rangeband_rosters import Unit, on_their_sides, read_unit

_UNITS_REMEMBERED = 4_096


class Forces:
    """`units` are `Unit`s, or their tables in `file`.

    A table is read only when it is needed, so a unit that an edited ruleset has broken stops no other.
    A unit tallies the measures `of_targets` from shots at it, and those `of_shooters` from its own.
    """

    def __init__(self, rules: rb.Ruleset, units: Mapping[str, Any], file: str, *, as_format_1: bool = False) -> None:
        self.rules = rules
        self.file = file
        self.names = units.keys()
        self.hooks = rules.hooks("encounter", defaults=defaults)
        self.declared: list[Tracking] = self.hooks.encounter_declare(rules=rules)[::-1]
        self.tracking = Tracking()
        for each in self.declared:
            said = attrs.asdict(each, recurse=False, filter=lambda field, value: value != field.default)
            self.tracking = attrs.evolve(self.tracking, **said)
        self.conditions = conditions_of(rules)
        summed = [name for name, kind in rules.measures.items() if kind.per_target and kind.combine == "sum"]
        self.of_targets = [name for name in summed if all(name not in each.untallied for each in self.declared)]
        self.of_shooters = [name for name in self.conditions.measures if name not in summed]
        self.tallied = (*self.of_targets, *self.of_shooters)
        self.as_format_1 = as_format_1  # It had no conditions, and dropped a target's value that has no side.
        self._written = units
        self.mustered = cache(self._mustered)
        self.in_play = lru_cache(_UNITS_REMEMBERED)(self._in_play)
        self._seen = lru_cache(_UNITS_REMEMBERED)(self._as_seen)

    @cached_property
    def aim_input(self) -> str | None:
        """The flag or number that aiming fills in, if these rules have one."""
        found = (name for name in ("aim", "aimed", "aiming") if name in self.rules.inputs)
        return next((name for name in found if self.rules.inputs[name].type in ("flag", "whole", "number")), None)

    @cached_property
    def sides(self) -> dict[str, str]:
        """Each unit's side. One that can no longer be read is its own."""
        sound = {}
        for name in self.names:
            with suppress(rb.InputError):
                sound[name] = self.mustered(name)
        return {name: name for name in self.names} | {name: unit.side for name, unit in on_their_sides(sound).items()}

    def find(self, typed: object, key: str = "unit") -> str:
        """The name of the unit that was meant."""
        if (name := rb.find_name(str(typed), self.names)) is None:
            raise rb.InputError(f"{key}: {rb.unknown('unit', str(typed), self.names)}", about=key)
        return name

    def fresh(self, name: str) -> UnitState:
        """A unit before anything has happened to it."""
        return UnitState(ammo={mount.name: mount.ammo for mount in self.mustered(name).mounts})

    def is_armed(self, name: str) -> bool:
        """In rules that have no weapons, every unit is."""
        return bool(self.mustered(name).mounts) or "weapon" not in self.rules.inputs

    def unit(self, state: State, name: str) -> UnitInPlay:
        return self.in_play(name, state.units[name])

    def target(self, state: State, name: str) -> UnitInPlay:
        """A unit as a shot at it sees it: without its rounds, its marks or its aim."""
        return self._seen(name, state.units[name])

    def if_sound(self, name: str, state: UnitState) -> UnitInPlay | None:
        """The unit, unless the ruleset has changed so that it can no longer be read."""
        try:
            return self.in_play(name, state) if name in self.names else None
        except rb.InputError:
            return None

    def able(self, state: State, typed: object, key: str = "unit") -> UnitInPlay:
        """The unit that is to act. One that is out is refused."""
        unit = self.unit(state, self.find(typed, key))
        if unit.out:
            raise rb.Refusal("out", f"{unit.name} is out ({unit.out}), and cannot act.", about=key)
        if not self.is_armed(unit.name):
            raise rb.InputError(f"{key}: {unit.name} carries no weapon", about=key)
        return unit

    def marked(
        self, state: UnitState, unit: UnitInPlay, event: Event, time: int, back: int | None = None
    ) -> tuple[UnitState, list[str]]:
        """That state of a unit with every plugin's marks for the event, in the plugins' order, and what they said."""
        says: list[str] = []
        for answer in self.hooks.encounter_after(rules=self.rules, unit=unit, event=event, time=time, back=back)[::-1]:
            state = attrs.evolve(state, marks=state.marks | answer.marks, inputs=state.inputs | answer.inputs)
            says += answer.says
        return state, says

    def status(self, unit: UnitInPlay, time: int) -> Status:
        """All that the plugins say of a unit's marks."""
        said = self.hooks.encounter_status(rules=self.rules, unit=unit, time=time)[::-1]
        words = [word for each in said for word in each.words]
        notes = [note for each in said for note in each.notes]
        return Status(words, notes, max((each.wait for each in said), default=0))

    def clock(self, time: int) -> str:
        """The time in words."""
        if self.tracking.ticks_a_round == 1:
            return self.tick(time)
        return f"{self.tick(time)} (round {time // self.tracking.ticks_a_round + 1:,})"

    def tick(self, time: int) -> str:
        """Turns are counted from 1, and the parts of a round from 0."""
        return f"{self.tracking.tick} {time + 1 if self.tracking.ticks_a_round == 1 else time:,}"

    def labels(self, unit: UnitInPlay) -> list[str]:
        """A unit's conditions, as words to go in a sentence."""
        labels = (self.conditions[name].label or name for name in unit.conditions)
        return [label.lower() if label.istitle() or label[1:].islower() else label for label in labels]

    def _mustered(self, name: str) -> Unit:
        """A unit as its roster has it."""
        written = self._written[name]
        unit = written if isinstance(written, Unit) else read_unit(self.rules, name, written, self.file)
        if copies := self.tracking.copies:
            return unit.with_copies(self.rules.inputs.read(unit.inputs).get(copies, 1))
        return unit

    def _as_seen(self, name: str, state: UnitState) -> UnitInPlay:
        return self.in_play(name, UnitState(taken=state.taken, inputs=state.inputs))

    def _in_play(self, name: str, state: UnitState) -> UnitInPlay:
        for key in state.inputs.keys() - self.rules.inputs.keys():
            raise rb.InputError(f"{name} has {key}, which these rules lack. Take it back: encounter set with {key}=")
        unit = self.mustered(name)
        own = {**unit.inputs, **state.inputs}
        holding, gives, out = ((), {}, None) if self.as_format_1 else self.conditions.standing(own, state.taken)
        mounts = []
        for mount in unit.mounts:
            inputs = {key: value for key, value in mount.inputs.items() if key not in state.inputs}
            if changed := inputs.keys() & gives.keys():  # `skill - 1` starts from this weapon's own skill.
                given = {**gives, **self.conditions.standing(own | inputs, state.taken).gives}
                inputs |= {key: given[key] for key in changed}
            mounts.append(attrs.evolve(mount, inputs=frozen(inputs)))
        return UnitInPlay(
            name,
            frozen({**own, **gives}),
            tuple(mounts),
            unit.side,
            unit.routine,
            conditions=holding,
            out=out,
            ammo=state.ammo,
            overruled=state.inputs,
            marks=state.marks,
            aim=state.aim,
        )
