"""A state as the plain tables that a game file holds, and back again."""

from collections.abc import Collection, Mapping
from typing import Any

import attrs

import rangeband as rb
from rangeband_encounters.changes import changed
from rangeband_encounters.forces import Forces
from rangeband_encounters.records import StoredState, StoredUnit
from rangeband_encounters.state import EMPTY, Aim, Frozen, InFlight, State, UnitState, frozen
from rangeband_encounters.text import storable


def as_tables(state: State) -> dict[str, Any]:
    """Whatever is empty is left out."""
    units = {name: _unit_table(unit) for name, unit in state.units.items()}
    tables = {**state._asdict(), "time": state.time or None, "units": units, "acted": state.acted or None}
    return changed({}, storable(tables))


def _unit_table(unit: UnitState) -> dict[str, Any]:
    volleys = [volley._asdict() for volley in unit.volleys]
    return {**unit._asdict(), "aim": unit.aim and unit.aim._asdict(), "volleys": volleys or None}


def as_state(forces: Forces, tables: Mapping[str, Any]) -> State:
    """The state of the units as they are now written: a past follows a name that is respelled, or a weapon copied."""
    stored = rb.structure(tables, StoredState, f"{forces.file}: damaged")
    names = _respelled(forces, stored.units)
    pasts = dict.fromkeys(forces.names, StoredUnit())
    pasts |= {names.get(name, name): past for name, past in stored.units.items()}
    units = {name: _unit(forces, name, past, names) for name, past in pasts.items()}
    acted = tuple(names.get(name, name) for name in stored.acted)
    distances = {
        names.get(one, one): {names.get(other, other): distance for other, distance in others.items()}
        for one, others in stored.distances.items()
    }
    return State(stored.time, Frozen(units), acted, frozen(distances), frozen(stored.inputs))


def _respelled(forces: Forces, stored: Collection[str]) -> dict[str, str]:
    """The present name of each unit whose past is stored under another."""
    unknown = [name for name in forces.names if name not in stored]
    names = {}
    for name in (name for name in stored if name not in forces.names):
        if found := rb.find_name(name, unknown):
            names[name] = found
            unknown.remove(found)
    return names


def check_nobody_is_lost(forces: Forces, tables: Mapping[str, Any]) -> None:
    """Refuse a past that no unit has, beside a unit that has none: a new name must not heal and reload it."""
    stored = tables.get("units", {})
    names = _respelled(forces, stored)
    lost = [name for name in stored if name not in forces.names and name not in names]
    new = [name for name in forces.names if name not in stored and name not in names.values()]
    if lost and new:
        raise rb.InputError(
            f"{forces.file}: units: {lost[0]!r} has a past in this game, but is no longer among its units. "
            f"Put it back, or if it is now called {new[0]!r}, replace the name throughout the file."
        )


def _unit(forces: Forces, name: str, past: StoredUnit, names: Mapping[str, str]) -> UnitState:
    try:
        fresh = forces.fresh(name) if name in forces.names else UnitState()
        weapons = _renumbered(forces, name) if name in forces.names else {}
    except rb.InputError:  # The ruleset has changed under this unit, but its past still stands.
        fresh, weapons = UnitState(), {}
    marks = _renamed(past.marks, weapons)
    for kind in (each.marks for each in forces.declared if each.marks):
        if own := {key: value for key, value in marks.items() if key in attrs.fields_dict(kind)}:
            rb.structure(own, kind, f"{forces.file}: damaged: units.{name}.marks")
    aim = Aim(names.get(held.target, held.target), held.ticks, held.fresh) if (held := past.aim) else None
    volleys = []
    for volley in past.volleys:
        target, weapon = names.get(volley.target, volley.target), weapons.get(volley.weapon, volley.weapon)
        volleys.append(InFlight(target, volley.leaves, volley.lands, weapon, volley.rounds, Frozen(volley.measures)))
    ammo = fresh.ammo | _renamed(past.ammo, weapons)
    return UnitState(ammo, EMPTY, frozen(past.inputs), frozen(marks), aim, tuple(volleys)).struck(past.taken)


def _renumbered(forces: Forces, name: str) -> dict[str, str]:
    """`saw` and `saw#1` are one weapon, before and after a second is added."""
    former = {}
    for mount in forces.mustered(name).mounts:
        first = f"{mount.weapon}#1"
        if mount.name in (mount.weapon, first):
            former[mount.weapon if mount.name == first else first] = mount.name
    return former


def _renamed(value: Any, names: Mapping[str, str]) -> Any:
    if isinstance(value, Mapping):
        return {names.get(key, key): _renamed(item, names) for key, item in value.items()}
    if isinstance(value, list):
        return [_renamed(item, names) for item in value]
    return names.get(value, value) if isinstance(value, str) else value
