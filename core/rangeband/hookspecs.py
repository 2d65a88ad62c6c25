# mypy: disable-error-code="empty-body"
"""The hooks, in the order that they run. Each is a pure function, and names only the arguments it needs.

Where the first answer counts, the ruleset's last plugin is asked first, and `None` passes the question on.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import pluggy

from rangeband.dice.questions import Dice
from rangeband.model import (
    Action,
    Band,
    Deal,
    Declaration,
    Effect,
    Kept,
    Modifier,
    Opening,
    Outcome,
    Rules,
    Setup,
    Shared,
    Shot,
    Totals,
)

hookimpl = pluggy.HookimplMarker("rangeband")
hookspec = pluggy.HookspecMarker("rangeband")

Wanted = frozenset[str] | None  # The measures whose odds are being worked out, or `None` when the dice are thrown.


@hookspec
def declare(data: Mapping[str, Any]) -> Declaration:
    """Say what the plugin adds. `data` is the ruleset's TOML, merged but unchecked. Every plugin's answer counts."""


@hookspec(firstresult=True)
def volleys(rules: Rules, shot: Shot) -> Sequence[dict[str, Any]] | None:
    """Part the action into volleys that are planned and fired in turn, each with these values. By default it is one."""


@hookspec(firstresult=True)
def plan(rules: Rules, shot: Shot) -> Action | None:
    """Turn one action into its attacks, or raise `Refusal`. By default it is one attack."""


@hookspec(firstresult=True)
def range_bands(rules: Rules, shot: Shot) -> Sequence[Band] | None:
    """Give the shot's bands, nearest first. By default they are `rules.range_table(shot)`."""


@hookspec(firstresult=True)
def classify_range(rules: Rules, shot: Shot, bands: Sequence[Band]) -> Band | None:
    """Choose the shot's band, or raise `Refusal`. By default it is the first that reaches the target."""


@hookspec
def modifiers(rules: Rules, shot: Shot, band: Band) -> Iterable[Modifier] | None:
    """Add modifiers to those of the ruleset. Every plugin's answer counts."""


@hookspec(firstresult=True)
def set_up(
    rules: Rules, shot: Shot, band: Band, totals: Mapping[str, int], modifiers: Sequence[Modifier]
) -> Setup | None:
    """Turn each subject's total into what the dice need, or raise `Refusal`."""


@hookspec(firstresult=True)
def opening_roll(rules: Rules, spec: Any, wanted: Wanted, dice: Dice) -> Opening | None:
    """Roll what comes before every attack, such as their number."""


@hookspec(firstresult=True)
def shared_roll(rules: Rules, spec: Any, wanted: Wanted, dice: Dice) -> Shared | Deal | None:
    """Make a roll that several attacks share. A `Deal` is rolled at once, so a wrapper gets a `Shared`."""


@hookspec(firstresult=True)
def roll(
    rules: Rules,
    shot: Shot,
    to_hit: Any,
    shared: Mapping[str, Any],
    kept: Kept,
    wanted: Wanted,
    again: Callable[[Dice], Outcome],
    dice: Dice,
) -> Outcome | None:
    """Roll to hit. Naming `shot` costs speed, since shots with an equal `to_hit` then no longer share work."""


@hookspec(firstresult=True)
def damage(
    rules: Rules,
    shot: Shot,
    on_hit: Any,
    detail: Any,
    kept: Kept,
    wanted: Wanted,
    again: Callable[[Dice], Effect | None],
    dice: Dice,
) -> Effect | None:
    """Roll the effect of a hit. By default it has none."""


@hookspec
def conclude(
    rules: Rules,
    shot: Shot,
    totals: Totals,
    kept: Kept,
    last: bool,
    wanted: Wanted,
    dice: Dice,
) -> Effect | None:
    """Derive what belongs to the whole action, or to each volley, from the measures named in `concludes_from`."""
