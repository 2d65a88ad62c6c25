"""Time passing: missiles land, aim builds up, and marks run out."""

import rangeband as rb
from rangeband_encounters.forces import Forces, marked
from rangeband_encounters.state import Aim, Frozen, InFlight, State, UnitState
from rangeband_encounters.text import measures_text

_HOOKS_IN_TIME = ("encounter_inputs", "encounter_fired", "encounter_advanced")


def advance(forces: Forces, state: State, by: object) -> tuple[State, list[str]]:
    most = rb.limits.NUMBER // 2 - state.time
    if type(by) is not int or not 1 <= by <= most:
        raise rb.InputError(f"advance: expected a whole number from 1 to {most:,}")
    end = state.time + by
    landings = {volley.lands for unit in state.units.values() for volley in unit.volleys if volley.lands < end}
    says: list[str] = []
    for time in (*sorted(landings), end):  # Each landing may put out a unit that has yet to fire.
        state, said = _on_to(forces, state, time)
        says += said
    units = dict(state.units)
    for name, unit in state.units.items():
        units[name], said = aged(forces, name, unit, end, by)
        says += said
    return state._replace(units=Frozen(units), acted=()), says


def _on_to(forces: Forces, state: State, time: int) -> tuple[State, list[str]]:
    units, says = dict(state.units), []
    for name, unit in state.units.items():
        if unit.volleys and (shooter := forces.if_sound(name, unit)) and shooter.out:
            units[name] = called_off(unit, state.time)
            if units[name] != unit:
                says.append(f"{name} is out, and fires no more.")
    for name in state.units:
        units[name], landing = landed(units[name], time)
        for volley in landing:
            if volley.target in units:
                units[volley.target] = units[volley.target].struck(volley.measures)
            effect = measures_text(forces.rules, volley.measures) or "no effect"
            says.append(f"{name}'s fire reached {volley.target or 'the target'} at {forces.tick(time)}: {effect}.")
    return state._replace(time=time, units=Frozen(units)), says


def called_off(unit: UnitState, time: int) -> UnitState:
    """A unit that is out at `time` never fires what has yet to leave, and keeps those rounds."""
    ammo = dict(unit.ammo)
    for volley in unit.volleys:
        if volley.leaves > time and volley.weapon in ammo:
            ammo[volley.weapon] += volley.rounds
    return unit._replace(ammo=Frozen(ammo), volleys=tuple(each for each in unit.volleys if each.leaves <= time))


def landed(unit: UnitState, time: int) -> tuple[UnitState, list[InFlight]]:
    """A unit without those of its volleys that have landed by `time`, and those."""
    landing = [volley for volley in unit.volleys if volley.lands <= time]
    return unit._replace(volleys=tuple(volley for volley in unit.volleys if volley.lands > time)), landing


def aged(forces: Forces, name: str, unit: UnitState, time: int, by: int) -> tuple[UnitState, list[str]]:
    """A unit's aim and marks, once the clock has moved on `by` so much to `time`."""
    if not (unit.aim or forces.hooks.encounter_advanced.get_hookimpls()):
        return unit, []
    if (in_play := forces.if_sound(name, unit)) is None:
        return unit, []
    if unit.aim:
        ticks = built_up(forces, unit.aim.ticks + by) if forces.tracking.aims_by_the_clock else unit.aim.ticks
        unit = unit._replace(aim=None if in_play.out else Aim(unit.aim.target, ticks, fresh=False))
    return marked(unit, forces.hooks.encounter_advanced(rules=forces.rules, unit=in_play, time=time))


def built_up(forces: Forces, ticks: int) -> int:
    """As much of that aim as its input can hold."""
    spec = forces.rules.inputs[forces.aim_input] if forces.aim_input else None
    if spec is None or spec.type == "flag":
        return min(ticks, 1)
    return ticks if spec.max is None else min(ticks, int(spec.max))


def can_be_put_back(forces: Forces) -> bool:
    """Whether every plugin that reads the clock can restate its marks for another."""
    reading = {
        each.plugin_name
        for hook in _HOOKS_IN_TIME
        for each in getattr(forces.hooks, hook).get_hookimpls()
        if "time" in each.argnames
    }
    return reading <= {each.plugin_name for each in forces.hooks.encounter_rebased.get_hookimpls()}


def rebased(forces: Forces, name: str, unit: UnitState, time: int, by: int) -> UnitState:
    """A unit at `time`, restated for a clock put back by `by` ticks."""
    if forces.hooks.encounter_rebased.get_hookimpls():
        in_play = forces.in_play(name, unit)
        unit, _ = marked(unit, forces.hooks.encounter_rebased(rules=forces.rules, unit=in_play, time=time, by=by))
    # A miss that has left can change nothing, and nor can the tick at which a hit left.
    volleys = (each for each in unit.volleys if each.measures or each.leaves > time)
    shifted = (each._replace(leaves=max(each.leaves, time) - by, lands=each.lands - by) for each in volleys)
    return unit._replace(volleys=tuple(shifted))
