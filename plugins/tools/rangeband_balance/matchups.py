"""A roster's shooter against its target: the ways in which one may fire at the other."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import rangeband as rb
from rangeband_balance.axes import Axis

if TYPE_CHECKING:
    from rangeband_rosters import Roster

ROLES = ("shooter", "target")


class Attempt(NamedTuple):
    """The arguments of `rules.prepare`, and the name of the unit's weapon."""

    inputs: Mapping[str, Any]
    defaults: Mapping[str, Any]
    weapon: str = ""


def units_by_role(roster: "Roster") -> dict[str, list[str]]:
    """Every unit is a target. In a game with weapons, only those that carry one are shooters."""
    armed = [name for name, unit in roster.units.items() if unit.mounts]
    return {"shooter": armed or list(roster.units), "target": list(roster.units)}


def split_off_units(
    roster: "Roster", inputs: Mapping[str, Any], axes: Sequence[Axis]
) -> tuple[Mapping[str, Any], dict[str, str]]:
    """The fixed inputs without `shooter` and `target`, and the units that those name."""
    others = inputs.copy() if isinstance(inputs, rb.Situation) else dict(inputs)
    varied = [axis.name for axis in axes]
    units = {}
    for role, known in units_by_role(roster).items():
        if typed := rb.find_name(role, others):
            name = str(others.pop(typed))
            if (found := rb.find_name(name, known)) is None:
                raise rb.InputError(f"{roster.name}: {rb.unknown(role, name, known)}", about=role)
            if role not in varied:
                units[role] = found
    if "shooter" not in (*units, *varied):
        raise rb.InputError("with a roster, say who fires: shooter=NAME, or --vary shooter", about="shooter")
    return others, units


def attempts(roster: "Roster", inputs: Mapping[str, Any]) -> list[Attempt]:
    """One for each of the shooter's weapons, in order, or for the one that `inputs` name.

    The units' values lie under the inputs, as they do in an encounter.
    """
    rules, shooter = roster.rules, roster.units[inputs["shooter"]]
    others = {name: value for name, value in inputs.items() if name not in ROLES}
    target = roster.units[inputs["target"]].as_target(rules) if "target" in inputs else {}
    if not shooter.mounts:
        return [Attempt(others, shooter.as_shooter(rules) | target)]
    wanted = rules.inputs.read({"weapon": others.pop("weapon", None)}).get("weapon")
    mounts = [mount for mount in shooter.mounts if wanted in (None, mount.weapon)]
    if not mounts:
        raise rb.Refusal("weapon", f"{shooter.name} carries no {wanted}.")
    return [Attempt(others, shooter.as_shooter(rules, mount) | target, mount.name) for mount in mounts]
