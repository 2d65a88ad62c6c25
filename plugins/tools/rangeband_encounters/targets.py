"""From what was typed to an order: who fires, at whom, and where they stand."""

from collections.abc import Mapping
from typing import Any

import attrs

import rangeband as rb
from rangeband_encounters.forces import Forces
from rangeband_encounters.order import Order
from rangeband_encounters.state import State


def read_order(forces: Forces, state: State, typed: Mapping[str, Any]) -> Order:
    """An order with its shooter and its targets, but no weapons yet."""
    rules, inputs = forces.rules, _named(forces.rules, typed)
    if "shooter" not in inputs:
        raise rb.InputError(f"shooter: is missing. Expected one of: {rb.listed(forces.names)}.", about="shooter")
    shooter = forces.able(state, inputs.pop("shooter"), "shooter")
    if "weapon" in rules.inputs and not shooter.mounts:
        raise rb.InputError(f"shooter: {shooter.name} carries no weapon", about="shooter")
    if "figures" in rules.inputs and "at" in shooter.inputs and not inputs.keys() & {"distance", "figures"}:
        others = {name: at for name, at in places(forces, state).items() if name != shooter.name}
        target = rb.find_name(str(inputs.get("target")), others)
        if target or "target" not in inputs:
            # A unit that is out blocks no line of fire, and draws none of a spray.
            standing = [name for name in others if name == target or not forces.unit(state, name).out]
            inputs["figures"] = [{"name": name, "at": others[name]} for name in standing]
    order = Order(shooter, inputs)
    order = _in_a_scene(forces, state, order) if order.in_a_scene else _by_name(forces, state, order)
    aimed_at = inputs.get("target") if order.in_a_scene else order.targets and order.targets[0].name
    if shooter.aim and aimed_at and rb.find_name(str(aimed_at), [shooter.aim.target]):
        return attrs.evolve(order, aim=shooter.aim.ticks)
    return order


def places(forces: Forces, state: State) -> dict[str, Any]:
    """Where each unit that is on the map stands: its input `at`, as it was given."""
    units = (forces.unit(state, name) for name in forces.names)
    return {unit.name: unit.inputs["at"] for unit in units if "at" in unit.inputs}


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
