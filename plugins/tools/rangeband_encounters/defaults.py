"""What any game gets: this tool's own answers to its hooks, under every plugin's."""

import attrs

import rangeband as rb
from rangeband_encounters.model import Order


@rb.hookimpl
def encounter_orders(order: Order) -> list[Order]:
    shooter, typed = order.shooter, order.inputs.get("weapon")
    if not (listed := order.inputs.get("weapons")):
        return [attrs.evolve(order.without("weapon"), mounts=(mount,)) for mount in shooter.copies(typed)] or [order]
    if typed is not None:
        raise rb.InputError("weapons: lists all that fire, so leave out weapon", about="weapon")
    empty = [name for name, left in shooter.ammo.items() if not left]
    mounts = shooter.together(shooter.find_each(listed), empty)
    return [attrs.evolve(order.without("weapons"), mounts=mounts, own=[mount.inputs for mount in mounts])]


@rb.hookimpl
def encounter_recast(rules: rb.Ruleset, order: Order, action: rb.Action) -> rb.Action:
    """The plan's targets are the order's units in turn, unless a scene has named them already."""
    labels = dict.fromkeys(attack.target for attack in action.attacks)
    units = dict(
        zip([unit.name for unit in order.targets] if order.in_a_scene else labels, order.targets, strict=False)
    )
    values = {label: order.values(rules, units[label].as_target(rules)) for label in labels if label in units}

    def cast(attack: rb.Attack) -> rb.Attack:
        if attack.target not in units:
            return attack
        own = {**values[attack.target], **attack.values}
        return attrs.evolve(attack, target=units[attack.target].name, values=own)

    return attrs.evolve(action, attacks=list(map(cast, action.attacks)))
