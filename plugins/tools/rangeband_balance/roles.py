"""Which of a roster's units a sweep is about."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import rangeband as rb
from rangeband_balance.axes import Axis

if TYPE_CHECKING:
    from rangeband_rosters import Roster

ROLES = ("shooter", "target")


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
