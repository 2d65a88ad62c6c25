"""An attack in a game: from what was typed to the engine's inputs, and from the dice to the record."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

import attrs

import rangeband as rb
from rangeband_encounters.game import Game
from rangeband_encounters.order import Order
from rangeband_encounters.records import Record
from rangeband_encounters.status import measures_text
from rangeband_encounters.text import storable
from rangeband_encounters.tracker import Tracker


class Aimed(NamedTuple):
    """An attack that the game allows. `prepared` is `rules.prepare(inputs, order.defaults, recast)`."""

    typed: Mapping[str, Any]
    order: Order
    inputs: Mapping[str, Any]
    recast: Callable[[rb.Action], rb.Action]
    prepared: rb.Prepared
    warnings: tuple[str, ...]


def aim(game: Game, tracker: Tracker, typed: Mapping[str, Any]) -> Aimed:
    """Raises `Refusal` if the rules, or the state of the shooter's weapons, do not allow it."""
    inputs = _named(game.rules, storable(typed))
    if "shooter" not in inputs:
        raise rb.InputError(f"shooter: is missing. Expected one of: {rb.listed(game.names)}.")
    order = Order(game.unit(game.find(inputs.pop("shooter"), "shooter")), inputs)
    if not order.shooter.mounts:
        raise rb.InputError(f"shooter: {order.shooter.name} carries no weapon")
    tracker.find_targets(game, order, inputs.pop("target", None))
    refusals = []
    for mounts in tracker.choices(game, order):
        try:
            return _with(game, tracker, typed, attrs.evolve(order, inputs=dict(order.inputs), mounts=mounts))
        except rb.Refusal as refusal:
            refusals.append(refusal)
    raise rb.Refusal(refusals[0].rule, " ".join(dict.fromkeys(each.reason for each in refusals)))


def _named(rules: rb.Ruleset, typed: Mapping[str, Any]) -> dict[str, Any]:
    """The inputs under their own names, so that they can be told from a unit's."""
    names, inputs = dict.fromkeys(("shooter", "target", *rules.inputs)), {}
    for key, value in typed.items():
        head, dot, part = key.partition(".")
        if (name := rb.find_name(head, names)) is None:
            raise rb.InputError(rb.unknown("input", key, names))
        if name + dot + part in inputs:
            raise rb.InputError(f"{key}: given twice, in two spellings")
        inputs[name + dot + part] = value
    return inputs


def _with(game: Game, tracker: Tracker, typed: Mapping[str, Any], order: Order) -> Aimed:
    rules = game.rules
    order.defaults = {**order.shooter.as_shooter(rules, order.mounts[0]), **order.defaults}
    if len(order.targets) == 1:
        order.defaults |= order.targets[0].as_target(rules)
    tracker.aim(game, order)
    inputs = rb.Situation(typed=order.inputs.items())
    inputs.files = getattr(typed, "files", {})
    recast = partial(tracker.recast, game, order)
    prepared = rules.prepare(inputs, order.defaults, recast)
    _check_ammo(game, order, tracker.rounds(prepared.action, prepared.action.measures))
    names = dict.fromkeys(name for name in (order.shooter.name, *prepared.targets) if name in game.names)
    hurt = {name: {key: game.state(name).taken.get(key, 0) for key in tracker.casualties} for name in names}
    warnings = (
        f"Note: {name} had already taken {measures_text(rules, taken)}."
        for name, taken in hurt.items()
        if any(taken.values())
    )
    return Aimed(typed, order, inputs, recast, prepared, tuple(warnings))


def _check_ammo(game: Game, order: Order, needed: int) -> None:
    ammo = game.state(order.shooter.name).ammo
    for mount in order.mounts:
        if mount.name in ammo and (left := ammo[mount.name]) < max(needed, 1):
            weapon = f"{order.shooter.name}'s {mount.name}"
            needs = f", and this shot needs {needed:,}" * bool(needed)
            raise rb.Refusal("ammo", f"{weapon} has {left:,} round{'s' * (left != 1)} left{needs}.")


def record(game: Game, tracker: Tracker, aimed: Aimed, resolution: rb.Resolution) -> tuple[Record, list[str]]:
    """Carry a rolled attack into the game. Gives its record, and what it changed in words."""
    order, rules = aimed.order, game.rules
    remarks = [*aimed.warnings, *_spend(game, order, tracker.rounds(resolution.prepared.action, resolution.measures))]
    struck = resolution.targets
    for name in (name for name in struck if name in game.names):
        taken = game.state(name).taken
        fell = {key: value for key in tracker.tallied if (value := struck[name][key])}
        taken |= {key: taken.get(key, 0) + value for key, value in fell.items()}
        remarks += [f"{name} has now taken {measures_text(rules, taken)}."] * bool(fell)
    remarks += tracker.fired(game, order, resolution)
    weapons = " and ".join(mount.name for mount in order.mounts)
    at = f" at {', '.join(struck)}" * bool(struck)
    outcome = measures_text(rules, resolution.measures) or "no effect"
    says = f"{tracker.clock(game.time).capitalize()}: {order.shooter.name} fires {weapons}{at}: {outcome}."
    dice = ",".join(map(str, resolution.faces))
    result = {name: value for name, value in resolution.measures.items() if value}
    facts = _facts(resolution.prepared)
    return Record("attack", storable(aimed.typed), says, game.changes(), dice, facts, result), remarks


def _spend(game: Game, order: Order, rounds: int) -> Iterator[str]:
    ammo = game.state(order.shooter.name).ammo
    for name in (mount.name for mount in order.mounts if mount.name in ammo):
        left = ammo[name] = max(0, ammo[name] - rounds)
        yield f"{order.shooter.name}'s {name} has {left:,} round{'s' * (left != 1)} left."


def _facts(prepared: rb.Prepared) -> dict[str, Any]:
    """Each fact of the attacks: its one value, or else its different values in order."""
    found: dict[str, dict[Any, None]] = {}
    for attack in prepared.attacks:
        for name, value in (("band", attack.band.name), *attack.facts.items()):
            found.setdefault(name, {})[value] = None
    return {name: list(values) if len(values) > 1 else next(iter(values)) for name, values in found.items()}
