"""Time passing: missiles land, aim builds up, and marks run out."""

from collections.abc import Sequence

import attrs

import rangeband as rb
from rangeband_encounters.forces import Forces
from rangeband_encounters.model import Advanced
from rangeband_encounters.state import Aim, InFlight, State, UnitState
from rangeband_encounters.words import measures_text


def advance(forces: Forces, state: State, by: object) -> tuple[State, list[str]]:
    most = rb.limits.NUMBER // 2 - state.time
    if type(by) is not int or not 1 <= by <= most:
        raise rb.InputError(f"advance: expected a whole number from 1 to {most:,}")
    units, now, end, says = dict(state.units), state.time, state.time + by, ["the clock moves on."]
    landings = {volley.lands for unit in units.values() for volley in unit.volleys if volley.lands < end}
    for time in (*sorted(landings), end):  # Each landing may put out a unit that has yet to fire.
        for name, unit in units.items():
            if unit.volleys and (shooter := forces.if_sound(name, unit)) and shooter.out:
                units[name] = called_off(unit, now)
                if units[name] != unit:
                    says.append(f"{name} is out, and fires no more.")
        for name in [name for name, unit in units.items() if unit.volleys]:
            units[name], landing = _landed(units[name], time)
            for volley in landing:
                if volley.target in units:
                    units[volley.target] = units[volley.target].struck(volley.measures)
                effect = measures_text(forces.rules, volley.measures) or "no effect"
                says.append(f"{name}'s fire reached {volley.target or 'the target'} at {forces.tick(time)}: {effect}.")
        now = time
    for name, unit in units.items():
        units[name], said = _aged(forces, name, unit, end, by)
        says += said
    return attrs.evolve(state, time=end, units=units, acted=()), says


def ticked(forces: Forces, name: str, unit: UnitState, time: int, back: int) -> tuple[UnitState, Sequence[InFlight]]:
    """One unit's share of an advance from `time`, with the clock then put `back`, and its volleys that land."""
    if forces.in_play(name, unit).out:
        unit = called_off(unit, time)
    unit, landing = _landed(unit, now := time + 1)
    unit, _ = _aged(forces, name, unit, now, 1, back)
    # A miss that has left can change nothing, and nor can the tick at which a hit left.
    volleys = [each for each in unit.volleys if each.measures or each.leaves > now]
    shifted = [attrs.evolve(each, leaves=max(each.leaves, now) - back, lands=each.lands - back) for each in volleys]
    return attrs.evolve(unit, volleys=shifted), landing


def called_off(unit: UnitState, time: int) -> UnitState:
    """A unit that is out at `time` never fires what has yet to leave, and keeps those rounds."""
    ammo = dict(unit.ammo)
    for volley in unit.volleys:
        if volley.leaves > time and volley.weapon in ammo:
            ammo[volley.weapon] += volley.rounds
    return attrs.evolve(unit, ammo=ammo, volleys=[each for each in unit.volleys if each.leaves <= time])


def built_up(forces: Forces, ticks: int) -> int:
    """As much of that aim as its input can hold."""
    spec = forces.rules.inputs[forces.aim_input] if forces.aim_input else None
    if spec is None or spec.type == "flag":
        return min(ticks, 1)
    return ticks if spec.max is None else min(ticks, int(spec.max))


def _landed(unit: UnitState, time: int) -> tuple[UnitState, list[InFlight]]:
    """A unit without those of its volleys that have landed by `time`, and those."""
    landing = [volley for volley in unit.volleys if volley.lands <= time]
    return attrs.evolve(unit, volleys=[volley for volley in unit.volleys if volley.lands > time]), landing


def _aged(
    forces: Forces, name: str, unit: UnitState, time: int, by: int, back: int | None = None
) -> tuple[UnitState, list[str]]:
    """A unit's aim and marks, once the clock has moved on `by` so much to `time`."""
    if (in_play := forces.if_sound(name, unit)) is None:
        return unit, []
    if unit.aim:
        ticks = built_up(forces, unit.aim.ticks + by) if forces.tracking.aims_by_the_clock else unit.aim.ticks
        unit = attrs.evolve(unit, aim=None if in_play.out else Aim(unit.aim.target, ticks, fresh=False))
    return forces.marked(unit, in_play, Advanced(by), time, back)
