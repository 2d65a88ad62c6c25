"""The actions that roll no dice: reload, advance and set. Each changes the game, and gives its record."""

from collections.abc import Mapping
from typing import Any

import rangeband as rb
from rangeband_encounters.game import Game
from rangeband_encounters.records import Record
from rangeband_encounters.text import storable
from rangeband_encounters.tracker import Tracker
from rangeband_rosters import Unit


def reload(game: Game, tracker: Tracker, inputs: Mapping[str, Any]) -> Record:
    unit = game.unit(game.find(inputs.get("unit")))
    if not unit.mounts:
        raise rb.InputError(f"{unit.name} carries no weapon")
    mounts = unit.mounts if inputs.get("weapon") is None else unit.find(inputs["weapon"])
    ammo = game.state(unit.name).ammo
    for mount in mounts:
        if mount.ammo is not None:
            ammo[mount.name] = mount.ammo
        elif mount.name in ammo:
            raise rb.InputError(f"{unit.name}'s {mount.name} has no full load to go back to: use `encounter set`")
    tracker.reloaded(game, unit, mounts)
    loaded = (mount.name + ("" if mount.ammo is None else f" ({mount.ammo:,} rounds)") for mount in mounts)
    return _record(game, tracker, "reload", inputs, f"{unit.name} reloads {', '.join(loaded)}.")


def advance(game: Game, tracker: Tracker, inputs: Mapping[str, Any]) -> Record:
    ticks, most = inputs.get("by"), rb.limits.NUMBER // 2 - game.time
    if type(ticks) is not int or not 1 <= ticks <= most:
        raise rb.InputError(f"advance: expected a whole number from 1 to {most:,}")
    game.time += ticks
    return _record(game, tracker, "advance", inputs, " ".join(["the clock moves on.", *tracker.advanced(game)]))


def set_values(game: Game, tracker: Tracker, inputs: Mapping[str, Any]) -> Record:
    unit, values = game.unit(game.find(inputs.get("unit"))), inputs.get("values")
    if not values or not isinstance(values, Mapping):
        raise rb.InputError("expected at least one key=value")
    state, rules = game.state(unit.name), game.rules
    names = [*tracker.tallied, *(name for name in rules.inputs if name not in ("weapon", "weapons")), "ammo"]
    for key, value in values.items():
        head, dot, weapon = key.partition(".")
        if (name := rb.find_name(head, names)) is None or (dot and name != "ammo"):
            raise rb.InputError(rb.unknown("key", key, names))
        if name in tracker.tallied:
            state.taken[name] = _count(key, value)
        elif name in rules.inputs and not dot:
            rules.inputs.read({name: value})
            state.inputs[name] = value
        else:
            state.ammo[_one_weapon(unit, weapon)] = _count(key, value)
    said = ", ".join(f"{key}={value}" for key, value in values.items())
    return _record(game, tracker, "set", inputs, f"the referee gives {unit.name} {said}.")


def _one_weapon(unit: Unit, typed: str) -> str:
    mounts = unit.find(typed) if typed else unit.mounts
    if len(mounts) != 1:
        choices = ", ".join(f"ammo.{mount.name}" for mount in mounts)
        raise rb.InputError(f"ammo: say which: {choices}" if mounts else f"ammo: {unit.name} carries no weapon")
    return mounts[0].name


def _count(key: str, value: object) -> int:
    try:
        count = rb.parse_number(str(value))
    except ValueError as error:
        raise rb.InputError(f"{key}: {error}") from None
    if not isinstance(count, int) or count < 0:
        raise rb.InputError(f"{key}: expected a whole number, 0 or more, got {value}")
    return count


def _record(game: Game, tracker: Tracker, command: Any, inputs: Mapping[str, Any], says: str) -> Record:
    return Record(
        command, storable(inputs), storable(f"{tracker.clock(game.time).capitalize()}: {says}"), game.changes()
    )


UPKEEP = {"reload": reload, "advance": advance, "set": set_values}
