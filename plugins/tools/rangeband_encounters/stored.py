"""A state as the values that a game file holds, and back again."""

from collections.abc import Collection, Mapping
from typing import Any

import attrs

import rangeband as rb
from rangeband_encounters.flat import Flat, flat, nested
from rangeband_encounters.forces import Forces
from rangeband_encounters.state import State, UnitState
from rangeband_encounters.values import storable, structured


def as_stored(state: State) -> Flat:
    """Whatever is empty is left out."""
    tables = attrs.asdict(state, filter=lambda field, value: value or field.name not in ("time", "acted", "volleys"))
    return flat(storable(tables))


def as_state(forces: Forces, stored: Flat) -> State:
    """The state of the units as they are now written: a past follows a name that is respelled, or a weapon copied."""
    state = rb.structure(nested(stored), State, f"{forces.file}: damaged")
    names = _respelled(forces, state.units)
    pasts = dict.fromkeys(forces.names, UnitState()) | _renamed(state.units, names)
    units = {name: _unit(forces, name, past, names) for name, past in pasts.items()}
    acted, distances = _renamed([state.acted, state.distances], names)
    return attrs.evolve(state, units=units, acted=acted, distances=distances)


def check_nobody_is_lost(forces: Forces, stored: Flat) -> None:
    """Refuse a past that no unit has, beside a unit that has none: a new name must not heal and reload it."""
    pasts = dict.fromkeys(keys[1] for keys in stored if keys[0] == "units")
    present = _renamed(pasts, _respelled(forces, pasts))
    lost = [name for name in present if name not in forces.names]
    new = [name for name in forces.names if name not in present]
    if lost and new:
        raise rb.InputError(
            f"{forces.file}: units: {lost[0]!r} has a past in this game, but is no longer among its units. "
            f"Put it back, or if it is now called {new[0]!r}, replace the name throughout the file."
        )


def _respelled(forces: Forces, stored: Collection[str]) -> dict[str, str]:
    """The present name of each unit whose past is stored under another."""
    unknown = [name for name in forces.names if name not in stored]
    names = {}
    for name in (name for name in stored if name not in forces.names):
        if found := rb.find_name(name, unknown):
            names[name] = found
            unknown.remove(found)
    return names


def _unit(forces: Forces, name: str, past: UnitState, names: Mapping[str, str]) -> UnitState:
    try:
        mounts = forces.mustered(name).mounts if name in forces.names else ()
    except rb.InputError:  # The ruleset has changed under this unit, but its past still stands.
        mounts = ()
    # `saw` and `saw#1` are one weapon, before and after a second is added.
    weapons = {f"{mount.weapon}#1": mount.name for mount in mounts if mount.name == mount.weapon}
    weapons |= {mount.weapon: mount.name for mount in mounts if mount.name == f"{mount.weapon}#1"}
    ammo, marks = _renamed([past.ammo, past.marks], weapons)
    for kind in (each.marks for each in forces.declared if each.marks):
        if own := {key: value for key, value in marks.items() if key in attrs.fields_dict(kind)}:
            structured(own, kind, f"{forces.file}: damaged: units.{name}.marks")
    aim = past.aim and attrs.evolve(past.aim, target=_renamed(past.aim.target, names))
    volleys = [
        attrs.evolve(each, target=_renamed(each.target, names), weapon=_renamed(each.weapon, weapons))
        for each in past.volleys
    ]
    full = {mount.name: mount.ammo for mount in mounts}
    return UnitState(full | ammo, {}, past.inputs, marks, aim, volleys).struck(past.taken)


def _renamed(value: Any, names: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {names.get(key, key): _renamed(item, names) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_renamed(item, names) for item in value]
    return names.get(value, value) if isinstance(value, str) else value
