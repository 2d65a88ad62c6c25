# mypy: disable-error-code="empty-body"
"""The hooks, in the order that they run. Each is a pure function, and names only the arguments it needs.

Where the first answer counts, the ruleset's last plugin is asked first, and `None` passes the question on.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import pluggy

from rangeband.dice.questions import Dice
from rangeband.model import Action, Band, Declaration, Effect, Modifier, Outcome, Setup, Shared, Shot

if TYPE_CHECKING:
    from rangeband.rules.ruleset import Ruleset

hookimpl = pluggy.HookimplMarker("rangeband")
_hookspec = pluggy.HookspecMarker("rangeband")


@_hookspec
def declare(data: Mapping[str, Any]) -> Declaration:
    """Say what the plugin adds. `data` is the ruleset's TOML, merged but unchecked. Every plugin's answer counts."""


@_hookspec(firstresult=True)
def plan(rules: "Ruleset", shot: Shot) -> Action | None:
    """Turn one action into its attacks, or raise `Refusal`. By default it is one attack."""


@_hookspec(firstresult=True)
def range_bands(rules: "Ruleset", shot: Shot) -> Sequence[Band] | None:
    """Give the shot's bands, nearest first. By default they are `rules.range_table(shot)`."""


@_hookspec(firstresult=True)
def classify_range(rules: "Ruleset", shot: Shot, bands: Sequence[Band]) -> Band | None:
    """Choose the shot's band, or raise `Refusal`. By default it is the first that reaches the target."""


@_hookspec
def modifiers(rules: "Ruleset", shot: Shot, band: Band) -> Iterable[Modifier] | None:
    """Add modifiers to those of the ruleset. Every plugin's answer counts."""


@_hookspec(firstresult=True)
def set_up(
    rules: "Ruleset", shot: Shot, band: Band, totals: Mapping[str, int], modifiers: Sequence[Modifier]
) -> Setup | None:
    """Turn each subject's total into what the dice need, or raise `Refusal`."""


@_hookspec(firstresult=True)
def shared_roll(rules: "Ruleset", spec: Any, dice: Dice) -> Shared | None:
    """Make a roll that several attacks share."""


@_hookspec(firstresult=True)
def roll(rules: "Ruleset", shot: Shot, to_hit: Any, shared: Mapping[str, Any], dice: Dice) -> Outcome | None:
    """Roll to hit. Naming `shot` costs speed, since shots with an equal `to_hit` then no longer share work."""


@_hookspec(firstresult=True)
def damage(rules: "Ruleset", shot: Shot, on_hit: Any, detail: Any, dice: Dice) -> Effect | None:
    """Roll the effect of a hit. By default it has none."""


@_hookspec
def conclude(rules: "Ruleset", shot: Shot, totals: Mapping[str, int], dice: Dice) -> Effect | None:
    """Derive what belongs to the whole action from the measures named in `concludes_from`."""
