"""FMA in an encounter: auto fire of what is left, suppression, and scenes whose figures are units."""

from collections.abc import Generator

import attrs

import rangeband as rb
from rangeband_encounters import Advanced, Marked, Order, UnitInPlay
from rangeband_fma.tables import Figure, Tables


@rb.hookimpl(wrapper=True)
def encounter_orders(rules: rb.Ruleset) -> Generator[None, list[Order], list[Order]]:
    orders = yield
    return [_with_figures(rules, order) if order.in_a_scene else order for order in orders]


@rb.hookimpl
def encounter_inputs(rules: rb.Ruleset, order: Order) -> dict[str, int] | None:
    """Auto fire with no count fires what is left."""
    if len(order.mounts) != 1 or order.read(rules, "mode") != "auto" or order.read(rules, "rounds"):
        return None
    (mount,), tables = order.mounts, rules.tables(Tables)
    left = order.shooter.ammo.get(mount.name)
    if left is None or left >= tables.weapons[mount.weapon].auto:
        return None
    # With too few for auto fire, the least is asked for, and the shot is refused for want of rounds.
    return {"rounds": max(left, min(tables.modes["auto"].rounds_per_attack, tables.weapons[mount.weapon].auto))}


@rb.hookimpl
def encounter_after(unit: UnitInPlay, event: object) -> Marked | None:
    # The article has no rule for shaking off suppression, so it stays until the referee sets it to 0.
    if isinstance(event, Advanced) and "suppressed" in unit.conditions and not unit.out:
        return Marked(says=[f"Still suppressed: {unit.name}."])
    return None


def _with_figures(rules: rb.Ruleset, order: Order) -> Order:
    """Each figure with its unit's name and values. The shooter's own figure only says where and how it stands."""
    units, figures, own = {unit.name: unit for unit in order.targets}, [], {}
    for figure in order.read(rules, "figures"):
        if name := rb.find_name(figure.name, units):
            figures.append(_as_its_unit(rules, order, figure, units[name]))
        elif rb.find_name(figure.name, [order.shooter.name]):
            own = {"at": figure.at} | ({"posture": figure.posture} if figure.posture else {})
        else:
            figures.append(figure)
    return attrs.evolve(order, inputs={**order.inputs, "figures": figures}, defaults={**order.defaults, **own})


def _as_its_unit(rules: rb.Ruleset, order: Order, figure: Figure, unit: UnitInPlay) -> Figure:
    """What is typed wins over a unit's cover and armour. A typed posture is the firer's."""
    lacking = [key for key in ("posture", "cover", "armour") if getattr(figure, key) is None]
    own = {
        key: unit.inputs[key] for key in lacking if key in unit.inputs and (key == "posture" or key not in order.inputs)
    }
    return attrs.evolve(figure, name=unit.name, **rules.inputs.read(own)) if own or figure.name != unit.name else figure
