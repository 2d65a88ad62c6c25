"""The rules and the units that a game is played with, and each unit as a state leaves it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any

import attrs

import rangeband as rb
from rangeband_conditions import conditions_of
from rangeband_encounters import defaults
from rangeband_encounters.order import Marked, Status, Tracking, UnitInPlay
from rangeband_encounters.state import EMPTY, Frozen, InFlight, State, UnitState, frozen
from rangeband_rosters import Unit, read_unit

_UNITS_REMEMBERED = 4_096


class Forces:
    """`units` are `Unit`s, or their tables in `file`.

    A table is read only when it is needed, so a unit that an edited ruleset has broken stops no other.
    """

    def __init__(self, rules: rb.Ruleset, units: Mapping[str, Any], file: str, *, as_format_1: bool = False) -> None:
        self.rules = rules
        self.file = file
        self.names = units.keys()
        self.hooks = rules.hooks("encounter", defaults=defaults)
        self.declared: list[Tracking] = self.hooks.encounter_declare(rules=rules)[::-1]
        self.tracking = _merged(self.declared)
        summed = [name for name, kind in rules.measures.items() if kind.per_target and kind.combine == "sum"]
        self.tallied = tuple(name for name in summed if name not in self.tracking.untallied)
        self.bearing = tuple(name for name in ("ammo_used", *self.tracking.bearing) if name in rules.measures)
        self.conditions = conditions_of(rules)
        self.as_format_1 = as_format_1  # It had no conditions, and dropped a target's value that has no side.
        self._written = units
        self._mustered: dict[str, Unit] = {}
        self.in_play = lru_cache(_UNITS_REMEMBERED)(self._in_play)

    @cached_property
    def aim_input(self) -> str | None:
        """The flag or number that aiming fills in, if these rules have one."""
        found = (name for name in ("aim", "aimed", "aiming") if name in self.rules.inputs)
        return next((name for name in found if self.rules.inputs[name].type in ("flag", "whole", "number")), None)

    def find(self, typed: object, key: str = "unit") -> str:
        """The name of the unit that was meant."""
        if (name := rb.find_name(str(typed), self.names)) is None:
            raise rb.InputError(f"{key}: {rb.unknown('unit', str(typed), self.names)}", about=key)
        return name

    def mustered(self, name: str) -> Unit:
        """A unit as its roster has it."""
        if name not in self._mustered:
            unit = self._written[name]
            if not isinstance(unit, Unit):
                unit = read_unit(self.rules, name, unit, self.file)
            self._mustered[name] = self.hooks.encounter_unit(rules=self.rules, unit=unit)
        return self._mustered[name]

    def fresh(self, name: str) -> UnitState:
        """A unit before anything has happened to it."""
        mounts = self.mustered(name).mounts
        return UnitState(Frozen({mount.name: mount.ammo for mount in mounts if mount.ammo is not None}))

    def unit(self, state: State, name: str) -> UnitInPlay:
        return self.in_play(name, state.units[name])

    def target(self, state: State, name: str) -> UnitInPlay:
        """A unit as a shot at it sees it: without its rounds, its marks or its aim."""
        own = state.units[name]
        return self.in_play(name, UnitState(taken=own.taken, inputs=own.inputs))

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
        return unit

    def said_of(self, unit: UnitInPlay, time: int) -> list[Status]:
        return self.hooks.encounter_status(rules=self.rules, unit=unit, time=time)[::-1]  # type: ignore[no-any-return]

    def wait(self, state: State, name: str) -> int:
        """The ticks before a unit can use a weapon."""
        return max((each.wait for each in self.said_of(self.unit(state, name), state.time)), default=0)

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

    def in_the_air(self, shooter: str, volleys: Iterable[InFlight]) -> Iterator[str]:
        """When a unit's fire will reach each target."""
        arrivals: dict[str, list[int]] = {}
        for volley in volleys:
            arrivals.setdefault(volley.target or "the target", []).append(volley.lands)
        for target, ticks in arrivals.items():
            first, last = self.tick(min(ticks)), self.tick(max(ticks))
            when = f"at {first}" if first == last else f"from {first} to {last}"
            yield f"{shooter}'s fire reaches {target} {when}."

    def _in_play(self, name: str, state: UnitState) -> UnitInPlay:
        unit = self.mustered(name)
        own = {**unit.inputs, **state.inputs}
        holding, gives, out = ((), EMPTY, "") if self.as_format_1 else self.conditions.standing(own, state.taken)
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
            conditions=tuple(holding),
            out=out or "",
            ammo=state.ammo,
            overruled=state.inputs,
            marks=state.marks,
            aim=state.aim,
        )


def marked(unit: UnitState, answers: Iterable[Marked]) -> tuple[UnitState, list[str]]:
    """A unit with every plugin's marks made, in the plugins' order, and what they said."""
    says: list[str] = []
    for answer in reversed(list(answers)):
        unit = unit._replace(marks=frozen(unit.marks | answer.marks), inputs=frozen(unit.inputs | answer.inputs))
        says += answer.says
    return unit, says


def _merged(declared: Iterable[Tracking]) -> Tracking:
    fields = attrs.asdict(Tracking(), recurse=False)
    for each in declared:
        for field in attrs.fields(Tracking):
            value = getattr(each, field.name)
            if field.default == ():
                fields[field.name] = (*fields[field.name], *value)
            elif value != field.default:
                fields[field.name] = value
    return Tracking(**fields)
