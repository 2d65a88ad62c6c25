"""The hooks by which a plugin takes part in an encounter or a fight. Each sees one unit's state, and changes none."""

from collections.abc import Mapping, Sequence
from typing import Any

import rangeband as rb
from rangeband_encounters.model import Event, Marked, Order, Status, Tracking, UnitInPlay


@rb.hookspec
def encounter_declare(rules: rb.Ruleset) -> Tracking | None:
    """Say how the game keeps its books. Where two plugins differ, the later one's word stands."""


@rb.hookspec(firstresult=True)
def encounter_orders(rules: rb.Ruleset, order: Order) -> Sequence[Order] | None:
    """Choose the weapons: one order for each way to fire, best first. The first that is not refused is taken."""


@rb.hookspec
def encounter_inputs(rules: rb.Ruleset, order: Order, time: int) -> Mapping[str, Any] | None:
    """Give inputs that lie under those typed, or raise `Refusal`."""


@rb.hookspec(firstresult=True)
def encounter_recast(rules: rb.Ruleset, order: Order, action: rb.Action) -> rb.Action | None:
    """Give each planned attack its target's name and values."""


@rb.hookspec
def encounter_after(rules: rb.Ruleset, unit: UnitInPlay, event: Event, time: int, back: int | None) -> Marked | None:
    """Mark on a unit that it has fired or reloaded, or that the clock has advanced.

    A fight puts the clock `back` at each tick, by 0 or more, so that equal situations are equal.
    """


@rb.hookspec
def encounter_status(rules: rb.Ruleset, unit: UnitInPlay, time: int) -> Status | None:
    """Put a unit's marks in words."""


_ANSWERS: dict[str, Any] = {
    "encounter_declare": Tracking,
    "encounter_orders": Sequence,
    "encounter_inputs": Mapping,
    "encounter_recast": rb.Action,
    "encounter_after": Marked,
    "encounter_status": Status,
}


def checked(hook: str, result: Any) -> Any:
    """A plugin's answer, once it is known to be of the right kind."""
    wanted = _ANSWERS[hook]
    if not isinstance(result, wanted):
        raise TypeError(f"expected {wanted.__name__}, got {type(result).__name__}")
    if wanted is Sequence and not (result and all(isinstance(each, Order) for each in result)):
        raise TypeError("expected a list of one Order or more")
    return result
