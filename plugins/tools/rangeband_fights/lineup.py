"""The start of a fight: a roster or a game in play, with the inputs that were given for it."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, TypeAlias

import attrs

import rangeband as rb
from rangeband_encounters import Game, State, Table
from rangeband_fights.limits import MOST_ROUNDS, check_count
from rangeband_fights.routines import Step, read_routine
from rangeband_rosters import Roster, load_roster

Source: TypeAlias = str | os.PathLike[str] | Roster | Game

ROSTER_KEYS = ("weapon", "weapons", "ammo", "side", "routine")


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
    """A key may be an input, or `NAME.KEY` for one unit or side. The more particular wins."""
    if rounds is not None:
        check_count("rounds", rounds, 1, MOST_ROUNDS)
    table = table_of(source)
    shared, own = _sort_inputs(table, typed)
    routines = {
        name: str(own[name].pop("routine", "") or table.mustered(name).routine or "fire") for name in table.names
    }
    if isinstance(source, Game):
        source.check_plugins()
        state = source.state
    else:
        table = Table.of(_rewritten(source, own))
        state = table.start()
    for name, values in own.items():
        if values:
            state = table.set(state, name, values)
    sides = {name: table.mustered(name).side for name in table.names}
    _check_can_be_won(table, sides)
    steps = {name: _steps(table, name, routines[name]) for name in table.names}
    return Lineup(table, state, shared, sides, routines, steps, typed, simultaneous, rounds)


def whose(table: Table, key: str) -> tuple[list[str], str] | None:
    """The units that a key such as `joe.skill` or `gang.routine` is for, and what it gives them."""
    head, dot, own_key = key.rpartition(".")
    of_a_part = (whole := table.rules.inputs.find(key)) and not table.rules.inputs.is_plain(whole)
    if not dot or of_a_part:
        return None
    if name := rb.find_name(head, table.names):
        return [name], own_key
    sides = {name: table.mustered(name).side for name in table.names}
    if side := rb.find_name(head, dict.fromkeys(sides.values())):
        return [name for name in sides if sides[name] == side], own_key
    return None


def _sort_inputs(table: Table, typed: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
    """Those for every shot, and each unit's own."""
    inputs, shared = table.rules.inputs, rb.Situation()
    of_conditions = {inputs.find(key) for condition in table.conditions.values() for key in condition.gives}
    of_conditions.update(table.conditions.inputs)
    armed = [name for name in table.names if table.mustered(name).mounts or "weapon" not in inputs]
    layers, everyone = [], len(table.names) + 1
    for key, value in _flattened(table, typed):
        name = inputs.find(key)
        if found := whose(table, key):
            layers.append((len(found[0]), *found, value))
        elif rb.find_name(key, ROSTER_KEYS):
            layers.append((everyone, armed, key, value))
        elif name is None or name == "target":
            raise rb.InputError(_unknown(table, key), about=key)
        elif "." not in key and inputs[name].of != "situation":
            layers.append((everyone, list(table.names), key, value))
        elif name in of_conditions:
            layers.append((everyone, armed, key, value))
        else:
            shared[key] = value
    shared.files = getattr(typed, "files", {})
    inputs.read(shared)
    own: dict[str, dict[str, Any]] = {name: {} for name in table.names}
    for _, units, key, value in sorted(layers, key=lambda layer: -layer[0]):
        for unit in units:
            own[unit][rb.find_name(key, [*ROSTER_KEYS, *inputs]) or key] = value
    return shared, own


def _flattened(table: Table, typed: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """A file, or a program, gives `joe.skill` as a table under `joe`."""
    for key, value in typed.items():
        if isinstance(value, Mapping) and whose(table, f"{key}."):
            yield from ((f"{key}.{own_key}", item) for own_key, item in value.items())
        else:
            yield key, value


def _unknown(table: Table, key: str) -> str:
    if key.lower() in ("shooter", "target"):
        return f"{key}: in a fight every unit acts, at the first enemy that is not out"
    if "." in key:
        known = dict.fromkeys([*table.names, *(table.mustered(name).side for name in table.names)])
        return f"{key}: {rb.unknown('unit or side', key.rpartition('.')[0], known)}"
    return rb.unknown("input", key, dict.fromkeys([*table.rules.inputs, *ROSTER_KEYS]))


def _rewritten(roster: Roster, own: Mapping[str, dict[str, Any]]) -> Roster:
    """The roster with each unit's weapons, rounds and side as given. Those keys are taken out of `own`."""
    tables = dict(roster.tables)
    for name, values in own.items():
        for key in [key for key in values if key in ROSTER_KEYS]:
            value, replaced = values.pop(key), ("weapon", "weapons") if key.startswith("weapon") else (key,)
            if key == "ammo" and isinstance(value, str) and value.strip().isdecimal():
                value = int(value)
            kept = {each: item for each, item in tables[name].items() if not rb.find_name(each, replaced)}
            tables[name] = {**kept, key: value}
    return roster if tables == roster.tables else attrs.evolve(roster, tables=tables).under(roster.rules)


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
