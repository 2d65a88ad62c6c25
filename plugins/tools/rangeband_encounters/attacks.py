"""An attack in two halves: working it out from a state, and applying an outcome to that state."""

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

import rangeband as rb
from rangeband_encounters.aimed import Aimed
from rangeband_encounters.forces import Forces, marked
from rangeband_encounters.order import Order, Outcome, UnitInPlay
from rangeband_encounters.sides import check_nothing_is_dropped
from rangeband_encounters.state import Frozen, InFlight, State, UnitState
from rangeband_encounters.targets import read_order
from rangeband_encounters.text import counted, storable


def prepare(
    forces: Forces, state: State, typed: Mapping[str, Any], defaults: Mapping[str, Any], whole_tick: bool
) -> Aimed:
    asked = attrs.evolve(read_order(forces, state, storable(typed)), whole_tick=whole_tick)
    refusals = []
    for order in forces.hooks.encounter_orders(rules=forces.rules, order=asked):
        try:
            return _aimed(forces, state, typed, _filled_in(forces, state, order, defaults))
        except rb.Refusal as refusal:
            refusals.append(refusal)
    reasons = " ".join(dict.fromkeys(each.reason for each in refusals))
    raise rb.Refusal(refusals[0].rule, reasons, about=refusals[0].about)


def standing(forces: Forces, state: State, typed: Mapping[str, Any]) -> Mapping[str, Any]:
    """The inputs that lie under those typed, for the first choice of weapons."""
    order, *_ = forces.hooks.encounter_orders(rules=forces.rules, order=read_order(forces, state, storable(typed)))
    return _filled_in(forces, state, order, {}).defaults


def _filled_in(forces: Forces, state: State, order: Order, defaults: Mapping[str, Any]) -> Order:
    """The order with all that need not be typed: the ground's values, the units', the aim and the plugins'."""
    rules, shooter = forces.rules, order.shooter
    values = {**defaults, **shooter.as_shooter(rules, *order.mounts)}
    # A scene has no one target whose armour could pass for the shot's, and so for every figure's.
    if order.targets and not order.in_a_scene:
        if len(order.targets) == 1:
            values |= order.targets[0].as_target(rules)
        if distance := state.distance(shooter.name, order.targets[0].name):
            values["distance"] = distance
    units = (shooter, *order.targets)
    values |= {key: value for key, value in state.inputs.items() if not _overruled(values, units, key)}
    if order.aim and (name := forces.aim_input):
        given = attrs.evolve(order, inputs={}, defaults=values).read(rules, name)
        values[name] = rules.inputs[name].type == "flag" or max(order.aim, given or 0)
    order = attrs.evolve(order, defaults=values | dict(order.defaults))
    for given in reversed(forces.hooks.encounter_inputs(rules=rules, order=order, time=state.time)):
        order = attrs.evolve(order, defaults={**order.defaults, **given})
    return order


def _overruled(values: Mapping[str, Any], units: Iterable[UnitInPlay], key: str) -> bool:
    """The ground's values lie over the roster's, and under what the referee has since given one unit."""
    return key in values and any(key in unit.overruled for unit in units)


def _aimed(forces: Forces, state: State, typed: Mapping[str, Any], order: Order) -> Aimed:
    def recast(action: rb.Action) -> rb.Action:
        return forces.hooks.encounter_recast(rules=forces.rules, order=order, action=action)  # type: ignore[no-any-return]

    inputs = rb.Situation(typed=order.inputs.items())
    inputs.files = getattr(typed, "files", {})
    prepared = forces.rules.prepare(inputs, order.defaults, recast, order.own)
    if any(order.own) and len(prepared.volleys) != len(order.own):
        raise rb.Refusal("weapons", "These rules fire those weapons as one, so none can have inputs of its own.")
    aimed = Aimed(forces, state.time, typed, order, inputs, recast, prepared)
    for mount, needed in zip(order.mounts, aimed.rounds_needed, strict=True):
        left = order.shooter.ammo.get(mount.name)
        if left is not None and left < max(needed, 1):
            has = f"{order.shooter.name}'s {mount.name} has {counted(left, 'round')} left"
            raise rb.Refusal("ammo", f"{has}, and this shot needs {needed:,}." if needed else f"{has}.")
    if not forces.as_format_1:
        check_nothing_is_dropped(aimed)
    return aimed


def tallies(forces: Forces, measures: Mapping[str, int]) -> Frozen[int]:
    """Those of the measures that stay with a target."""
    return Frozen({name: measures[name] for name in forces.tallied if measures.get(name)})


def spend(shooter: UnitState, aimed: Aimed, outcome: Outcome) -> tuple[UnitState, list[str]]:
    """The shooter after its attack, and what the plugins say of it."""
    forces, order, spent = aimed.forces, aimed.order, aimed.rounds_spent(outcome)
    ammo = dict(shooter.ammo)
    for mount, rounds in zip(order.mounts, spent, strict=True):
        if mount.name in ammo:
            ammo[mount.name] = max(0, ammo[mount.name] - rounds)
    flying = []
    for volley, measures in zip(aimed.volleys, outcome.volleys, strict=True):
        if volley.lands > aimed.time:
            weapon = order.mounts[0].name if order.mounts else ""
            rounds = sum(spent) * len(volley.attacks) // len(aimed.prepared.attacks)
            target = volley.target or ""
            flying.append(InFlight(target, volley.leaves, volley.lands, weapon, rounds, tallies(forces, measures)))
    shooter = shooter._replace(ammo=Frozen(ammo), aim=None, volleys=(*shooter.volleys, *flying))
    answers = forces.hooks.encounter_fired(
        rules=forces.rules, order=order, prepared=aimed.prepared, outcome=outcome, time=aimed.time
    )
    return marked(shooter, answers)


def apply(state: State, aimed: Aimed, outcome: Outcome) -> tuple[State, list[str]]:
    name = aimed.order.shooter.name
    shooter, says = spend(state.units[name], aimed, outcome)
    state = state.after_action(name, shooter)
    for volley, measures in zip(aimed.volleys, outcome.volleys, strict=True):
        if volley.lands <= aimed.time and volley.target and volley.target in state.units:
            state = state.with_unit(volley.target, state.units[volley.target].struck(tallies(aimed.forces, measures)))
    return state, says
