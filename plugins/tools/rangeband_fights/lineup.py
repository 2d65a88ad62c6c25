"""The start of a fight: a roster or a game in play, with the inputs that were given for it."""

import os
from collections.abc import Collection, Mapping
from typing import Any, TypeAlias

import attrs

import rangeband as rb
from rangeband_encounters import Game, State, Table
from rangeband_fights.inputs import ROSTER_KEYS, sort_inputs
from rangeband_fights.limits import MOST_ROUNDS, check_count
from rangeband_fights.routines import Step, read_routine
from rangeband_rosters import Roster, load_roster

Source: TypeAlias = str | os.PathLike[str] | Roster | Game


@attrs.frozen
class Lineup:
    """`inputs` go to every shot. What belongs to a unit is in the `state`, where its conditions can see it."""

    table: Table
    state: State
    inputs: Mapping[str, Any]
    sides: Mapping[str, str]
    routines: Mapping[str, str]
    steps: Mapping[str, tuple[Step, ...]]
    typed: Mapping[str, Any]
    simultaneous: bool
    rounds: int | None
    defaults: Mapping[str, Any]

    def sides_left(self, out: Collection[str]) -> list[str]:
        return list({side: None for name, side in self.sides.items() if name not in out})

    def in_a_scene(self) -> bool:
        """Whether a shot may be among figures: those that are given, or the units in their places."""
        in_routines = [key for steps in self.steps.values() for step in steps for key, _ in step.inputs]
        placed = any("at" in self.table.unit(self.state, name).inputs for name in self.sides)
        return bool(rb.find_name("figures", [*self.inputs, *in_routines])) or (placed and "distance" not in self.inputs)


def opened(source: Source) -> Roster | Game:
    return source if isinstance(source, Roster | Game) else load_roster(source)


def table_of(source: Roster | Game) -> Table:
    return source.table if isinstance(source, Game) else Table.of(source)


def line_up(
    source: Roster | Game, typed: Mapping[str, Any], simultaneous: bool, rounds: int | None, defaults: Mapping[str, Any]
) -> Lineup:
    if rounds is not None:
        check_count("rounds", rounds, 1, MOST_ROUNDS)
    table = table_of(source)
    shared, own = sort_inputs(table, typed)
    routines = {
        name: str(own[name].pop("routine", "") or table.mustered(name).routine or "fire") for name in table.names
    }
    if isinstance(source, Game):
        source.check_plugins()
        state = source.state
    else:
        in_the_roster = {name: {key: own[name].pop(key) for key in ROSTER_KEYS if key in own[name]} for name in own}
        table = Table.of(source.with_values(in_the_roster))
        state = table.start()
    for name, values in own.items():
        if values:
            state = table.play(state, "set", unit=name, values=values).state
    _check_can_be_won(table)
    steps = {name: _steps(table, name, routines[name]) for name in table.names}
    return Lineup(table, state, shared, table.sides, routines, steps, typed, simultaneous, rounds, defaults)


def _steps(table: Table, name: str, routine: str) -> tuple[Step, ...]:
    mounts = table.mustered(name).mounts
    weapons = list(dict.fromkeys(each for mount in mounts for each in (mount.weapon, mount.name)))
    try:
        steps = read_routine(routine, weapons)
        for step in dict.fromkeys(steps):
            table.rules.inputs.read(dict(step.inputs))
            if step.verb == "aim" and table.aim_input is None:
                raise rb.InputError("these rules have no aiming: it needs a flag or a number named aim")
    except (rb.InputError, rb.LimitError) as error:
        raise type(error)(f"{name}'s routine: {error}") from None
    return steps


def _check_can_be_won(table: Table) -> None:
    if len(sides := set(table.sides.values())) < 2:
        raise rb.InputError(f"{table.file}: a fight needs two sides, and this has only {rb.listed(sides)}")
    if not any(condition.out for condition in table.conditions.values()):
        raise rb.InputError(
            f"{table.rules.name}: no condition puts a unit out, so nobody can win. "
            'Add one, such as conditions.down = { when = "taken.hits >= 2", out = true }.'
        )
