"""Heavy Gear in an encounter: which copies of a weapon make up a link, and which are out of ammo."""

from collections.abc import Generator, Mapping, Sequence
from typing import Any

import attrs

import rangeband as rb
from rangeband_encounters import Fired, Marked, Order, Outcome, Reloaded, Status, Tracking, UnitInPlay
from rangeband_heavygear.links import MOST_LINKED, link

# These are for the link as a whole, whichever of its weapons has one.
_OF_THE_LINK = ("link", "attack_dice", "targets", "spread")


@attrs.frozen
class Marks:
    out_of_ammo: list[str]


@rb.hookimpl
def encounter_declare() -> Tracking:
    return Tracking(copies="linked", ammo_counts_shots=True, marks=Marks)


@rb.hookimpl
def encounter_orders(rules: rb.Ruleset, order: Order) -> list[Order]:
    shooter, linked = order.shooter, rules.inputs.read({"linked": order.inputs.get("linked")}).get("linked")
    if listed := order.inputs.get("weapons"):
        wanted = shooter.find_each(listed)
        if "weapon" in order.inputs or linked not in (None, len(wanted)):
            raise rb.InputError("weapons: lists the whole link, so leave out weapon and linked", about="weapons")
    else:
        copies = shooter.copies(order.inputs.get("weapon"))
        standing = rules.inputs.read(shooter.as_shooter(rules, copies[0])).get("linked", 1)
        # A unit's standing link is of as many as can still fire.
        able = max(1, sum(mount.name not in _empty(shooter) for mount in copies))
        wanted = [copies] * min(linked or min(standing, able), MOST_LINKED + 1)
    mounts = shooter.together(wanted, passing_over=_empty(shooter))
    if out := [mount.name for mount in mounts if mount.name in _empty(shooter)]:
        raise rb.Refusal("ammo", f"{shooter.name}'s {' and '.join(out)} {'are' if out[1:] else 'is'} out of ammo.")
    inputs = {**order.without("weapon", "weapons").inputs, "linked": len(mounts)}
    return [attrs.evolve(order, inputs=inputs, mounts=mounts)]


@rb.hookimpl
def encounter_inputs(order: Order) -> dict[str, Any] | None:
    """A link whose weapons have inputs of their own is planned with values that suit any, and then recast."""
    if not _differ(order):
        return None
    shared = {key: mount.inputs[key] for mount in order.mounts[::-1] for key in _OF_THE_LINK if key in mount.inputs}
    return {"rof": "full", "indirect": None, **shared}


@rb.hookimpl(wrapper=True)
def encounter_recast(rules: rb.Ruleset, order: Order) -> Generator[None, rb.Action, rb.Action]:
    action = yield
    attacks = _with_their_own_inputs(rules, order, action.attacks) if _differ(order) else action.attacks
    return attrs.evolve(action, attacks=_with_their_own_defence(attacks))


@rb.hookimpl
def encounter_after(unit: UnitInPlay, event: object, back: int | None) -> Marked | None:
    out = unit.marks.get("out_of_ammo", ())
    if isinstance(event, Fired) and (emptied := _emptied(event.order, event.outcome)):
        return Marked({"out_of_ammo": [*out, *emptied]}, [f"{unit.name}'s {name} is out of ammo." for name in emptied])
    if isinstance(event, Reloaded) and out:
        loaded = {mount.name for mount in event.mounts}
        return Marked({"out_of_ammo": [name for name in out if name not in loaded]})
    return None if back is None else Marked({"out_of_ammo": sorted(out) or None})


@rb.hookimpl
def encounter_status(unit: UnitInPlay) -> Status | None:
    out = unit.marks.get("out_of_ammo")
    return Status([f"out of ammo: {', '.join(out)}"]) if out else None


def _emptied(order: Order, outcome: Outcome) -> list[str]:
    count = outcome.measures.get("out_of_ammo", 0)
    if 0 < count < len(order.mounts):
        if outcome.resolution:
            results = (attack.shared["attack"] for attack in outcome.resolution.attacks)
            return [mount.name for mount, result in zip(order.mounts, results, strict=False) if result.out_of_ammo]
        if len({(each.weapon, str(each.inputs)) for each in order.mounts}) > 1:
            raise rb.LimitError("only the dice can tell which of a link's unlike weapons runs out of ammo")
    # The dice are dealt highest first, so of like weapons it is the last that run out.
    return [mount.name for mount in order.mounts[len(order.mounts) - count :]]


def _empty(unit: UnitInPlay) -> set[str]:
    return {*unit.marks.get("out_of_ammo", ()), *(name for name, left in unit.ammo.items() if not left)}


def _differ(order: Order) -> bool:
    return len(order.mounts) > 1 and any(mount.inputs for mount in order.mounts)


def _with_their_own_inputs(rules: rb.Ruleset, order: Order, attacks: Sequence[rb.Attack]) -> list[rb.Attack]:
    own = [order.values(rules, mount.inputs) for mount in order.mounts]
    standing = {name: order.shooter.inputs.get(name) for name in ("rof", "indirect")}
    shot: Mapping[str, Any] = rules.inputs.defaults | rules.inputs.read({**order.defaults, **standing, **order.inputs})
    firings, pool = link(rules, rb.Shot(shot), [rb.Shot({**shot, **values}) for values in own])
    if len(firings) < len(own) and any(values != own[0] for values in own):
        raise rb.Refusal("link", "A combined link takes identical weapons only.")
    dice = rb.SharedRoll("attack", pool)

    def recast(attack: rb.Attack) -> rb.Attack:
        weapon = next(part for roll, part in attack.shares if roll.name == "attack")
        shares = tuple((dice if roll.name == "attack" else roll, part) for roll, part in attack.shares)
        return attrs.evolve(attack, values={**attack.values, **own[weapon], **firings[weapon].values}, shares=shares)

    return list(map(recast, attacks))


def _with_their_own_defence(attacks: Sequence[rb.Attack]) -> list[rb.Attack]:
    defences: dict[rb.SharedRoll, rb.SharedRoll] = {}

    def own(roll: rb.SharedRoll, attack: rb.Attack) -> rb.SharedRoll:
        if roll.name != "defence" or "defence_dice" not in attack.values:
            return roll
        pool = attrs.evolve(roll.spec, dice=attack.values["defence_dice"])  # type: ignore[misc]
        return defences.setdefault(roll, attrs.evolve(roll, spec=pool))

    return [attrs.evolve(each, shares=tuple((own(roll, each), part) for roll, part in each.shares)) for each in attacks]
