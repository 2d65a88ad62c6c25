"""From what was typed to an order: who fires, at whom, and all that need not be typed."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import attrs

import rangeband as rb
from rangeband_encounters.forces import Forces
from rangeband_encounters.model import Order
from rangeband_encounters.state import State
from rangeband_encounters.values import storable

_FIGURES_REMEMBERED = 2_048


def orders(forces: Forces, state: State, typed: Mapping[str, Any], whole_tick: bool = False) -> list[Order]:
    """An order for each choice of weapons, best first."""
    inputs = _named(forces.rules, storable(typed))
    if "shooter" not in inputs:
        raise rb.InputError(f"shooter: is missing. Expected one of: {rb.listed(forces.names)}.", about="shooter")
    shooter = forces.able(state, inputs.pop("shooter"), "shooter")
    order = _on_the_map(forces, state, Order(shooter, inputs, whole_tick=whole_tick))
    order = _in_a_scene(forces, state, order) if order.in_a_scene else _by_name(forces, state, order)
    aimed_at = inputs.get("target") if order.in_a_scene else order.targets and order.targets[0].name
    if shooter.aim and aimed_at and rb.find_name(str(aimed_at), [shooter.aim.target]):
        order = attrs.evolve(order, aim=shooter.aim.ticks)
    return list(forces.hooks.encounter_orders(rules=forces.rules, order=order))


def filled_in(forces: Forces, state: State, order: Order, defaults: Mapping[str, Any]) -> Order:
    """The order with the ground's values, the units', the aim and the plugins'."""
    rules, shooter = forces.rules, order.shooter
    values = {**defaults, **shooter.as_shooter(rules, *order.mounts)}
    # A scene measures its own distances, and has no one target whose armour could pass for every figure's.
    if order.in_a_scene:
        values.pop("distance", None)
    elif order.targets:
        if len(order.targets) == 1:
            values |= order.targets[0].as_target(rules)
        if distance := state.distance(shooter.name, order.targets[0].name):
            values["distance"] = distance
    # The ground's values lie over the roster's, and under what the referee has since given one unit.
    overruled = {key for unit in (shooter, *order.targets) for key in unit.overruled if key in values}
    values |= {key: value for key, value in state.inputs.items() if key not in overruled}
    if order.aim and (name := forces.aim_input):
        given = attrs.evolve(order, inputs={}, defaults=values).read(rules, name)
        values[name] = rules.inputs[name].type == "flag" or max(order.aim, given or 0)
    order = attrs.evolve(order, defaults=values | dict(order.defaults))
    for given in reversed(forces.hooks.encounter_inputs(rules=rules, order=order, time=state.time)):
        order = attrs.evolve(order, defaults={**order.defaults, **given})
    return order


def _named(rules: rb.Ruleset, typed: Mapping[str, Any]) -> dict[str, Any]:
    """The inputs under their own names, so that they can be told from a unit's."""
    names, inputs = dict.fromkeys(("shooter", "target", *rules.inputs)), {}
    for key, value in typed.items():
        head, dot, part = key.partition(".")
        if (name := rb.find_name(head, names)) is None:
            raise rb.InputError(rb.unknown("input", key, names), about=key)
        if name + dot + part in inputs:
            raise rb.InputError(f"{key}: given twice, in two spellings", about=name)
        inputs[name + dot + part] = value
    return inputs


def _on_the_map(forces: Forces, state: State, order: Order) -> Order:
    """Among units that have places, a shot with no distance is a scene."""
    shooter, inputs = order.shooter, order.inputs
    if "figures" not in forces.rules.inputs or "at" not in shooter.inputs or inputs.keys() & {"distance", "figures"}:
        return order
    others = [forces.target(state, name) for name in forces.names if name != shooter.name]
    placed = {unit.name: unit for unit in others if "at" in unit.inputs}
    target = rb.find_name(str(inputs.get("target")), placed)
    if "target" in inputs and not target:
        return order
    # A unit that is out blocks no line of fire, and draws none of a spray.
    standing = [unit for unit in placed.values() if unit.name == target or not unit.out]
    figures = [_figure(forces.rules, unit.name, unit.inputs["at"]) for unit in standing]
    return attrs.evolve(order, inputs={**inputs, "figures": figures})


@lru_cache(_FIGURES_REMEMBERED)
def _figure(rules: rb.Ruleset, name: str, at: object) -> Any:
    return rules.inputs.read({"figures": [{"name": name, "at": at}]})["figures"][0]


def _in_a_scene(forces: Forces, state: State, order: Order) -> Order:
    """The targets are the units that have a figure. The game finds which of them are attacked."""
    found = (rb.find_name(figure.name, forces.names) for figure in order.read(forces.rules, "figures"))
    names = dict.fromkeys(name for name in found if name and name != order.shooter.name)
    return attrs.evolve(order, targets=tuple(forces.target(state, name) for name in names))


def _by_name(forces: Forces, state: State, order: Order) -> Order:
    typed, inputs = order.inputs.get("target"), dict(order.without("target").inputs)
    if typed is None:
        return order
    if not isinstance(typed, list):
        typed = [typed] if rb.find_name(str(typed), forces.names) else str(typed).split(",")
    names = [forces.find(name, "target") for name in typed]
    if len({order.shooter.name, *names}) <= len(names):
        raise rb.InputError("target: name each unit once, and not the shooter", about="target")
    if "targets" in forces.rules.inputs:
        count = forces.rules.inputs.read({"targets": inputs.setdefault("targets", len(names))})["targets"]
        if count != len(names):
            mismatch = f"targets: is {count}, but target names {len(names)}. Name each: target=a,b"
            raise rb.InputError(mismatch, about="targets")
    elif len(names) != 1:
        raise rb.InputError("target: these rules fire at one named target at a time", about="target")
    return attrs.evolve(order, inputs=inputs, targets=tuple(forces.target(state, name) for name in names))
