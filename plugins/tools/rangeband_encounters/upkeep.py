"""The actions that roll no dice: aim, reload, and the referee's word. Each gives the next state, and what to say."""

from typing import Any

import attrs

import rangeband as rb
from rangeband_encounters.clock import built_up
from rangeband_encounters.forces import Forces
from rangeband_encounters.model import Reloaded, UnitInPlay
from rangeband_encounters.state import Aim, State
from rangeband_encounters.words import is_signed, typed_text
from rangeband_rosters import check_sides


def aim(forces: Forces, state: State, unit: object, target: object, distance: object = None) -> tuple[State, list[str]]:
    shooter, at, tick = forces.able(state, unit), forces.find(target, "target"), forces.tracking.tick
    if forces.aim_input is None:
        raise rb.Refusal("aim", "These rules have no aiming: it needs a flag or a number among the inputs, named aim.")
    if at == shooter.name:
        raise rb.InputError("target: a unit cannot aim at itself", about="target")
    if wait := forces.status(shooter, state.time).wait:
        raise rb.Refusal("not-ready", f"{shooter.name} cannot aim before {forces.tick(state.time + wait)}.")
    if distance is not None:
        state = state.with_distance(shooter.name, at, _input(forces.rules, "distance", distance))
    held = shooter.aim if shooter.aim and shooter.aim.target == at else Aim(at, 0, fresh=False)
    if forces.tracking.aims_by_the_clock:
        ticks, says = held.ticks, f"It builds up with each {tick} that passes."
    elif held.fresh:
        ticks, says = held.ticks, f"It builds up once a {tick}, so it stays at {held.ticks:,}."
    else:
        ticks = built_up(forces, held.ticks + 1)
        says = f"The aim is now {ticks:,}."
    aiming = attrs.evolve(state.units[shooter.name], aim=Aim(at, ticks, fresh=True))
    return state.after_action(shooter.name, aiming), [f"{shooter.name} aims at {at}.", says]


def reload(forces: Forces, state: State, unit: object, weapon: object = None) -> tuple[State, list[str]]:
    loader = forces.able(state, unit)
    if not loader.mounts:
        raise rb.InputError(f"{loader.name} carries no weapon", about="unit")
    mounts = loader.mounts if weapon is None else loader.find(weapon)
    for mount in mounts:
        if mount.ammo is None and mount.name in loader.ammo:
            raise rb.InputError(f"{loader.name}'s {mount.name} has no full load to go back to: use `encounter set`")
    own, full = state.units[loader.name], {mount.name: mount.ammo for mount in mounts}
    loaded = attrs.evolve(own, ammo=own.ammo | full, aim=None)
    loaded, says = forces.marked(loaded, loader, Reloaded(mounts), state.time)
    names = (mount.name if mount.ammo is None else f"{mount.name} ({mount.ammo:,} rounds)" for mount in mounts)
    return state.after_action(loader.name, loaded), [f"{loader.name} reloads {', '.join(names)}.", *says]


def set_values(forces: Forces, state: State, unit: object, values: object) -> tuple[State, list[str]]:
    name, rules, given = forces.find(unit), forces.rules, _pairs(values)
    inputs = [key for key in {**rules.inputs, **state.units[name].inputs} if key not in ("weapon", "weapons")]
    keys = [*forces.tallied, *inputs, "ammo"]
    for typed, value in given.items():
        head, dot, part = typed.partition(".")
        if (key := rb.find_name(head, keys)) is None or (dot and key not in ("ammo", "distance")):
            raise rb.InputError(rb.unknown("key", typed, keys), about=typed)
        own = state.units[name]
        if key in forces.tallied:
            was = own.taken.get(key, 0)
            own = own.struck({key: _count(typed, value, was) - was})
        elif key == "distance" and dot:
            state = state.with_distance(name, forces.find(part, typed), _input(rules, key, value))
        elif key in inputs and not dot:
            own = attrs.evolve(own, inputs=own.inputs | {key: _input(rules, key, value)})
            check_sides(rules, forces.mustered(name), own.inputs.keys() & {key})
        else:
            weapon = _one_weapon(forces.unit(state, name), part)
            own = attrs.evolve(own, ammo=own.ammo | {weapon: _count(typed, value, own.ammo.get(weapon))})
        state = state.with_unit(name, own)
    return state, [f"the referee gives {name} {typed_text(given, ', ')}."]


def set_ground(forces: Forces, state: State, values: object) -> tuple[State, list[str]]:
    inputs, given = dict(state.inputs), _pairs(values)
    keys = [key for key in {**forces.rules.inputs, **inputs} if key not in ("weapon", "weapons", "target", "figures")]
    for typed, value in given.items():
        if (key := rb.find_name(typed, keys)) is None:
            raise rb.InputError(rb.unknown("input", typed, keys), about=typed)
        inputs[key] = _input(forces.rules, key, value)
        for name, unit in state.units.items():  # The referee's latest word stands.
            if key in unit.inputs:
                state = state.with_unit(name, attrs.evolve(unit, inputs=unit.inputs | {key: None}))
    return attrs.evolve(state, inputs=inputs), [f"the referee gives every shot {typed_text(given, ', ')}."]


def _pairs(values: object) -> dict[str, Any]:
    if not values or not isinstance(values, dict):
        raise rb.InputError("expected at least one key=value")
    return values


def _input(rules: rb.Ruleset, key: str, value: Any) -> Any:
    """The value as it was typed, once it is known to be good. Nothing at all takes the referee's word back."""
    if value == "":
        return None
    rules.inputs.read({key: value})
    return value


def _one_weapon(unit: UnitInPlay, typed: str) -> str:
    mounts = unit.find(typed) if typed else unit.mounts
    if len(mounts) != 1:
        choices = ", ".join(f"ammo.{mount.name}" for mount in mounts)
        raise rb.InputError(f"ammo: say which: {choices}" if mounts else f"ammo: {unit.name} carries no weapon")
    return mounts[0].name


def _count(key: str, value: object, was: int | None) -> int:
    try:
        number = rb.parse_number(str(value))
    except ValueError as error:
        raise rb.InputError(f"{key}: {error}", about=key) from None
    if not isinstance(number, int):
        raise rb.InputError(f"{key}: expected a whole number, got {value}", about=key)
    if not is_signed(value):
        return number
    if was is None:
        raise rb.InputError(f"{key}: has no count yet to adjust: give one without a sign", about=key)
    if was + number < 0:
        raise rb.InputError(f"{key}: is {was:,}, so {value} would take it below 0", about=key)
    return was + number
