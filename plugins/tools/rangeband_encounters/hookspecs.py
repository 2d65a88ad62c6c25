"""The hooks by which a plugin takes part in an encounter or a fight. Each sees one unit's state, and changes none."""

from collections.abc import Mapping, Sequence
from typing import Any

import attrs

import rangeband as rb
from rangeband_encounters.order import Marked, Order, Outcome, Status, Tracking, UnitInPlay
from rangeband_encounters.state import frozen
from rangeband_encounters.text import storable
from rangeband_rosters import Mount, Unit


@rb.hookspec
def encounter_declare(rules: rb.Ruleset) -> Tracking | None:
    """Say how the game keeps its books. Lists add up, and otherwise the later plugin's word stands."""


@rb.hookspec(firstresult=True)
def encounter_unit(rules: rb.Ruleset, unit: Unit) -> Unit | None:
    """Read a roster's unit in the game's own way."""


@rb.hookspec(firstresult=True)
def encounter_orders(rules: rb.Ruleset, order: Order) -> Sequence[Order] | None:
    """Choose the weapons: one order for each way to fire, best first. The first that is not refused is taken."""


@rb.hookspec
def encounter_inputs(rules: rb.Ruleset, order: Order, time: int) -> Mapping[str, Any] | None:
    """Give inputs that lie under those typed, or raise `Refusal`."""


@rb.hookspec(firstresult=True)
def encounter_recast(rules: rb.Ruleset, order: Order, action: rb.Action) -> rb.Action | None:
    """Give each planned attack its target's name and values."""


@rb.hookspec(firstresult=True)
def encounter_flight(rules: rb.Ruleset, attack: rb.PreparedAttack) -> tuple[int, int] | None:
    """Give the ticks at which an attack leaves and lands, if not at once."""


@rb.hookspec
def encounter_fired(
    rules: rb.Ruleset, order: Order, prepared: rb.Prepared, outcome: Outcome, time: int
) -> Marked | None:
    """Mark on the shooter what an attack did."""


@rb.hookspec
def encounter_reloaded(rules: rb.Ruleset, unit: UnitInPlay, mounts: Sequence[Mount]) -> Marked | None:
    """Clear whatever else a reload puts right."""


@rb.hookspec
def encounter_advanced(rules: rb.Ruleset, unit: UnitInPlay, time: int) -> Marked | None:
    """Bring a unit's marks up to the new time."""


@rb.hookspec
def encounter_status(rules: rb.Ruleset, unit: UnitInPlay, time: int) -> Status | None:
    """Put a unit's marks in words."""


@rb.hookspec
def encounter_rebased(rules: rb.Ruleset, unit: UnitInPlay, time: int, by: int) -> Marked | None:
    """Restate the marks for a clock put back by `by` ticks, and clear those that can bear on no later shot."""


_ANSWERS: dict[str, Any] = {
    "encounter_declare": Tracking,
    "encounter_unit": Unit,
    "encounter_orders": Sequence,
    "encounter_inputs": Mapping,
    "encounter_recast": rb.Action,
    "encounter_flight": tuple,
    "encounter_status": Status,
}


def checked(hook: str, result: Any) -> Any:
    """A plugin's answer, once it is known to be of the right kind."""
    wanted = _ANSWERS.get(hook, Marked)
    if not isinstance(result, wanted):
        raise TypeError(f"expected {wanted.__name__}, got {type(result).__name__}")
    if wanted is Sequence and not (result and all(isinstance(each, Order) for each in result)):
        raise TypeError("expected a list of one Order or more")
    if wanted is tuple and not ([type(each) for each in result] == [int, int] and result[0] <= result[1]):
        raise TypeError("expected two whole numbers, when it leaves and when it lands")
    if wanted in (Marked, Status) and str in map(type, attrs.astuple(result, recurse=False)):
        raise TypeError("expected a list of sentences, not one")
    if wanted is Marked:
        return Marked(_kept(result.marks), tuple(result.says), _kept(result.inputs))
    return result


def _kept(values: Mapping[str, Any]) -> dict[str, Any]:
    try:
        return {key: None if value is None else frozen(storable(value)) for key, value in values.items()}
    except rb.InputError as error:
        raise TypeError(error) from None
