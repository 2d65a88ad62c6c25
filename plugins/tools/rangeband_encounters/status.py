"""How a game stands: as plain data, and in words."""

from collections.abc import Iterator, Sequence
from typing import Any

import rangeband as rb
from rangeband_encounters.clock import called_off
from rangeband_encounters.forces import Forces
from rangeband_encounters.order import Status, UnitInPlay
from rangeband_encounters.state import State
from rangeband_encounters.text import measures_text, storable, typed_text, value_text
from rangeband_rosters import on_their_sides


def status(forces: Forces, state: State) -> dict[str, Any]:
    sound = {name: unit for name in forces.names if (unit := forces.if_sound(name, state.units[name]))}
    said = {name: forces.said_of(unit, state.time) for name, unit in sound.items()}
    units = {name: _unit(forces, state, name, sound.get(name), said.get(name, ())) for name in forces.names}
    sides: dict[str, list[str]] = {}
    for name, sided in on_their_sides(sound).items():
        units[name]["side"] = sided.side
    for name, entry in units.items():
        sides.setdefault(entry["side"], []).append(name)
    armed = [name for name, unit in sound.items() if unit.mounts or "weapon" not in forces.rules.inputs]
    notes = [note for each in said.values() for answer in each for note in answer.notes]
    for name, own in state.units.items():
        out = name in sound and sound[name].out
        notes += forces.in_the_air(name, (called_off(own, state.time) if out else own).volleys)
    if state.inputs:
        notes.append(f"Every shot has {typed_text(state.inputs, ', ')}.")
    return {
        "ruleset": forces.rules.name,
        "time": state.time,
        "clock": forces.clock(state.time),
        "units": units,
        "sides": sides,
        "yet_to_act": [name for name in armed if not any(units[name][key] for key in ("acted", "out", "wait"))],
        "distances": {
            one: {other: value_text(far) for other, far in each.items()} for one, each in state.distances.items()
        },
        "inputs": {key: value_text(value) for key, value in state.inputs.items()},
        "notes": notes,
    }


def _unit(forces: Forces, state: State, name: str, unit: UnitInPlay | None, said: Sequence[Status]) -> dict[str, Any]:
    own = state.units[name]
    weapons = [mount.name for mount in unit.mounts] if unit else list(own.ammo)
    loads = [f"{each} {own.ammo[each]:,} left" if each in own.ammo else each for each in weapons]
    words = [", ".join(loads) or "no weapon"] if "weapon" in forces.rules.inputs else []
    words += [*_words(forces, state, name), *(word for answer in said for word in answer.words)]
    return {
        **dict.fromkeys(forces.tallied, 0),
        **own.taken,
        **storable(own.marks),
        "side": name,
        "weapons": weapons,
        "ammo": dict(own.ammo),
        "inputs": {key: value_text(value) for key, value in own.inputs.items()},
        "conditions": list(unit.conditions) if unit else [],
        "out": bool(unit and unit.out),
        "acted": name in state.acted,
        "wait": max((answer.wait for answer in said), default=0),
        "aim": {"target": own.aim.target, "ticks": own.aim.ticks} if own.aim else None,
        "summary": "; ".join(filter(None, words)) or "unhurt",
    }


def _words(forces: Forces, state: State, name: str) -> Iterator[str]:
    own = state.units[name]
    if taken := measures_text(forces.rules, own.taken):
        yield f"taken {taken}"
    yield typed_text(own.inputs, ", ")
    try:
        unit = forces.unit(state, name)
    except rb.InputError as error:  # The ruleset has changed under this unit, but its past still stands.
        yield str(error)
    else:
        yield ", ".join(forces.labels(unit))
        if unit.out:
            yield "out"
    if own.aim:
        yield f"aim {own.aim.ticks:,} at {own.aim.target}"
