"""How a game stands: as plain data, and in words."""

from typing import Any

import rangeband as rb
from rangeband_encounters.clock import called_off
from rangeband_encounters.forces import Forces
from rangeband_encounters.model import Status
from rangeband_encounters.state import State
from rangeband_encounters.telling import in_the_air
from rangeband_encounters.values import storable
from rangeband_encounters.words import measures_text, typed_text, value_text


def status(forces: Forces, state: State) -> dict[str, Any]:
    sound = {name: unit for name in forces.names if (unit := forces.if_sound(name, state.units[name]))}
    said = {name: forces.status(unit, state.time) for name, unit in sound.items()}
    units = {name: _unit(forces, state, name, said.get(name, Status())) for name in forces.names}
    sides: dict[str, list[str]] = {}
    for name, side in forces.sides.items():
        sides.setdefault(side, []).append(name)
    notes = [note for each in said.values() for note in each.notes]
    for name, own in state.units.items():
        out = name in sound and sound[name].out
        notes += in_the_air(forces, name, (called_off(own, state.time) if out else own).volleys)
    if state.inputs:
        notes.append(f"Every shot has {typed_text(state.inputs, ', ')}.")
    busy = [name for name, unit in units.items() if unit["acted"] or unit["out"] or unit["wait"]]
    return {
        "ruleset": forces.rules.name,
        "time": state.time,
        "clock": forces.clock(state.time),
        "units": units,
        "sides": sides,
        "yet_to_act": [name for name in sound if forces.is_armed(name) and name not in busy],
        "distances": {one: _as_text(others) for one, others in state.distances.items()},
        "inputs": _as_text(state.inputs),
        "notes": notes,
    }


def _unit(forces: Forces, state: State, name: str, said: Status) -> dict[str, Any]:
    own, taken = state.units[name], measures_text(forces.rules, state.units[name].taken)
    try:
        unit = forces.unit(state, name)
        weapons, conditions, out = [mount.name for mount in unit.mounts], list(unit.conditions), unit.out
        standing = ", ".join(forces.labels(unit))
    except rb.InputError as error:  # The ruleset has changed under this unit, but its past still stands.
        weapons, conditions, out, standing = list(own.ammo), [], None, str(error)
    loads = ", ".join(f"{each} {own.ammo[each]:,} left" if each in own.ammo else each for each in weapons)
    words = [
        "weapon" in forces.rules.inputs and (loads or "no weapon"),
        taken and f"taken {taken}",
        typed_text(own.inputs, ", "),
        standing,
        out and "out",
        own.aim and f"aim {own.aim.ticks:,} at {own.aim.target}",
        *said.words,
    ]
    return {
        **dict.fromkeys(forces.tallied, 0),
        **own.taken,
        **storable(own.marks),
        "side": forces.sides[name],
        "weapons": weapons,
        "ammo": dict(own.ammo),
        "inputs": _as_text(own.inputs),
        "conditions": conditions,
        "out": bool(out),
        "acted": name in state.acted,
        "wait": said.wait,
        "aim": own.aim and {"target": own.aim.target, "ticks": own.aim.ticks},
        "summary": "; ".join(str(word) for word in words if word) or "unhurt",
    }


def _as_text(values: dict[str, Any]) -> dict[str, str]:
    return {key: value_text(value) for key, value in values.items()}
