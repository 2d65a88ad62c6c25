"""An action in words and figures, for the log and for whoever made it."""

from collections.abc import Iterable, Iterator
from typing import Any

import rangeband as rb
from rangeband_encounters.aimed import Aimed
from rangeband_encounters.forces import Forces
from rangeband_encounters.sides import unsided
from rangeband_encounters.state import InFlight, State
from rangeband_encounters.values import storable
from rangeband_encounters.words import counted, measures_text, value_text


def notes(aimed: Aimed, *, distance: bool = True) -> Iterator[str]:
    """What a referee should know before the dice: conditions, what the game has filled in, and what is in doubt."""
    order, forces = aimed.order, aimed.forces
    attacked = [unit for unit in order.targets if unit.name in aimed.prepared.targets]
    for unit in (order.shooter, *attacked):
        if unit.conditions:
            yield f"Note: {unit.name} is {' and '.join(forces.labels(unit))}."
    for name, _ in unsided(aimed, order.shooter):
        if name not in order.inputs:
            yield f'Note: {order.shooter.name}\'s {name} counts in its own shots, as that input has no of = "target".'
    if distance and "distance" in order.defaults and not order.inputs.keys() & {"distance", "figures"}:
        yield f"Note: the distance is {value_text(order.defaults['distance'])}, as last given."


def remarks(aimed: Aimed, before: State, after: State) -> Iterator[str]:
    """What an attack has changed."""
    forces, shooter = aimed.forces, aimed.order.shooter.name
    ammo = after.units[shooter].ammo
    for weapon in (mount.name for mount in aimed.order.mounts if mount.name in ammo):
        yield f"{shooter}'s {weapon} has {counted(ammo[weapon], 'round')} left."
    for name, unit in after.units.items():
        if unit.taken != before.units[name].taken:
            yield f"{name} has now taken {measures_text(forces.rules, unit.taken) or 'nothing'}."
    yield from in_the_air(forces, shooter, after.units[shooter].volleys[len(before.units[shooter].volleys) :])


def in_the_air(forces: Forces, shooter: str, volleys: Iterable[InFlight]) -> Iterator[str]:
    """When a unit's fire will reach each target."""
    arrivals: dict[str, list[int]] = {}
    for volley in volleys:
        arrivals.setdefault(volley.target or "the target", []).append(volley.lands)
    for target, ticks in arrivals.items():
        first, last = forces.tick(min(ticks)), forces.tick(max(ticks))
        when = f"at {first}" if first == last else f"from {first} to {last}"
        yield f"{shooter}'s fire reaches {target} {when}."


def new_conditions(forces: Forces, before: State, after: State) -> Iterator[str]:
    for name in (name for name in forces.names if after.units[name] != before.units[name]):
        was, now = (forces.if_sound(name, state.units[name]) for state in (before, after))
        if was and now and (new := [label for label in forces.labels(now) if label not in forces.labels(was)]):
            yield f"{name} is now {' and '.join(new)}."


def dated(forces: Forces, state: State, *sentences: str) -> str:
    return str(storable(f"{forces.clock(state.time).capitalize()}: {' '.join(sentences)}"))


def summary(aimed: Aimed, resolution: rb.Resolution) -> str:
    weapons = " and ".join(mount.name for mount in aimed.order.mounts)
    at = f"at {', '.join(resolution.targets)}" if resolution.targets else ""
    fires = " ".join(filter(None, (aimed.order.shooter.name, "fires", weapons, at)))
    missed = "" if resolution.measures.get("hits") else "no hit"
    effects = filter(None, (missed, measures_text(aimed.forces.rules, resolution.measures)))
    return f"{fires}: {', '.join(effects)}."


def facts(prepared: rb.Prepared) -> dict[str, Any]:
    """Each fact of the attacks: its one value, or else its different values in order."""
    found: dict[str, dict[Any, None]] = {}
    for attack in prepared.attacks:
        band = {"band": attack.band.name} if prepared.rules.bands else {}
        for name, value in (band | dict(attack.facts)).items():
            found.setdefault(name, {})[value] = None
    return {name: list(values) if len(values) > 1 else next(iter(values)) for name, values in found.items()}


def working(resolution: rb.Resolution) -> Iterator[str]:
    """The attack's report, a line to each sum and each roll. The log keeps it, since the rules may change."""
    for block in (block for section in rb.report(resolution).sections for block in section):
        if isinstance(block, rb.blocks.Sum):
            yield from filter(None, _sum(block))
        elif isinstance(block, rb.blocks.Rolls):
            yield from map(_stage, block.stages)
        elif isinstance(block, rb.blocks.Text) and block.role in ("note", "more"):
            yield block.text


def _sum(block: rb.blocks.Sum) -> Iterator[str]:
    yield block.heading
    for total in block.totals:
        yield f"{total.label} {total.value}: {', '.join(f'{line.label} {line.value}' for line in total.lines)}"
    yield from (f"Not applied: {line.label}" for line in block.void)
    yield block.summary


def _stage(stage: rb.blocks.Stage) -> str:
    rolls = ", ".join(f"{f'{roll.label} {roll.dice}'.strip()}: {roll.shown}" for roll in stage.rolls)
    told = " -> ".join(filter(None, (rolls, stage.note)))
    return f"{f'{stage.attack} {stage.target}'.strip()}: {told}" if stage.attack else told
