"""The start of a fight: a roster or a game in play, with the inputs that were given for it."""

import os
from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypeAlias

import attrs

import rangeband as rb
from rangeband_encounters import Game, State, Table
from rangeband_fights.inputs import rewritten, sort_inputs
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

    def enemies(self, name: str) -> list[str]:
        return [other for other, side in self.sides.items() if side != self.sides[name]]

    def sides_left(self, out: Collection[str]) -> list[str]:
        return list({side: None for name, side in self.sides.items() if name not in out})

    def stand_ins(self, of_the_shots: Iterable[str]) -> tuple[str, ...]:
        """Those, and the stand-in values behind the units' rounds and conditions."""
        found = list(of_the_shots)
        for name in self.sides:
            unit = self.table.unit(self.state, name)
            found += [key for mount in unit.mounts for key in mount.stand_ins]
            found += self.table.conditions.stand_ins(unit.inputs)
        return tuple(dict.fromkeys(found))


def opened(source: Source) -> Roster | Game:
    return source if isinstance(source, Roster | Game) else load_roster(source)


def table_of(source: Roster | Game) -> Table:
    return source.table if isinstance(source, Game) else Table.of(source)


def under(source: Roster | Game, rules: rb.Ruleset) -> Roster | Game:
    if rules is source.rules:
        return source
    return attrs.evolve(source, rules=rules) if isinstance(source, Game) else source.under(rules)


def line_up(source: Roster | Game, typed: Mapping[str, Any], simultaneous: bool, rounds: int | None) -> Lineup:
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
        table = Table.of(rewritten(source, own))
        state = table.start()
    for name, values in own.items():
        if values:
            state = table.set(state, name, values)
    sides = {name: table.mustered(name).side for name in table.names}
    _check_can_be_won(table, sides)
    steps = {name: _steps(table, name, routines[name]) for name in table.names}
    return Lineup(table, state, shared, sides, routines, steps, typed, simultaneous, rounds)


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


def _check_can_be_won(table: Table, sides: Mapping[str, str]) -> None:
    if len(set(sides.values())) < 2:
        raise rb.InputError(f"{table.file}: a fight needs two sides, and this has only {next(iter(sides.values()))}")
    if not any(condition.out for condition in table.conditions.values()):
        raise rb.InputError(
            f"{table.rules.name}: no condition puts a unit out, so nobody can win. "
            'Add one, such as conditions.down = { when = "taken.hits >= 2", out = true }.'
        )
