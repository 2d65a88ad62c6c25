"""The values that the encounter hooks take and return."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import attrs

import rangeband as rb
from rangeband_encounters.state import EMPTY, Aim
from rangeband_encounters.values import storable
from rangeband_rosters import Mount, Unit


@attrs.frozen(kw_only=True)
class Tracking:
    """How a game keeps its books. docs/encounters.md describes each field."""

    tick: str = "turn"
    ticks_a_round: int = 1
    aims_by_the_clock: bool = False
    flight: tuple[str, str] | None = None
    copies: str | None = None
    ammo_counts_shots: bool = False
    untallied: Sequence[str] = ()
    marks: type | None = None


@attrs.frozen(kw_only=True)
class UnitInPlay(Unit):
    """A unit with what the referee has `overruled` and what its conditions give among its `inputs`.

    It has all that bears on its next action and nothing more, so its tallies show only as its `conditions`.
    `out` is the condition that stops it from acting, if any.
    """

    conditions: tuple[str, ...]
    out: str | None
    ammo: Mapping[str, int]
    overruled: Mapping[str, Any]
    marks: Mapping[str, Any]
    aim: Aim | None


@attrs.frozen
class Order:
    """An attack on its way to the engine. `inputs` were typed, and win over `defaults`, which are the units' own.

    `mounts` are the weapons that fire, and `aim` is the ticks of aim that count against these `targets`.
    Where several weapons fire in turn, `own` has each one's further defaults.
    In a fight it is the unit's one action of this tick, so it is to use the `whole_tick`.
    """

    shooter: UnitInPlay
    inputs: Mapping[str, Any]
    targets: tuple[UnitInPlay, ...] = ()
    mounts: tuple[Mount, ...] = ()
    defaults: Mapping[str, Any] = EMPTY
    aim: int = 0
    own: Sequence[Mapping[str, Any]] = ()
    whole_tick: bool = False

    @property
    def in_a_scene(self) -> bool:
        return "figures" in self.inputs

    def without(self, *names: str) -> "Order":
        """With those inputs dealt with."""
        return attrs.evolve(self, inputs={name: value for name, value in self.inputs.items() if name not in names})

    def read(self, rules: rb.Ruleset, name: str) -> Any:
        """The exact value that an input will have."""
        given = self.inputs.get(name, self.defaults.get(name))
        return rules.inputs.read({name: given}).get(name, rules.inputs[name].default)

    def values(self, rules: rb.Ruleset, standing: Mapping[str, Any]) -> dict[str, Any]:
        """A target's or a weapon's own inputs as exact values, but for those that were typed."""
        return rules.inputs.read({name: value for name, value in standing.items() if name not in self.inputs})


class Outcome(NamedTuple):
    """What the dice gave: the whole action's measures, and each volley's.

    An exact fight lists outcomes without rolling, so it has no `resolution`.
    """

    measures: Mapping[str, int]
    volleys: Sequence[Mapping[str, int]]
    resolution: rb.Resolution | None = None


@attrs.frozen
class Fired:
    order: Order
    prepared: rb.Prepared
    outcome: Outcome


@attrs.frozen
class Reloaded:
    mounts: Sequence[Mount]


@attrs.frozen
class Advanced:
    by: int


Event = Fired | Reloaded | Advanced


def _sentences(given: Sequence[str]) -> Sequence[str]:
    if isinstance(given, str):
        raise TypeError("expected a list of sentences, not one")
    return tuple(given)


def _to_keep(values: Mapping[str, Any]) -> Mapping[str, Any]:
    try:
        return {key: None if value is None else storable(value) for key, value in values.items()}
    except rb.InputError as error:
        raise TypeError(error) from None  # It is the plugin's fault, and not the user's.


@attrs.frozen
class Marked:
    """New values for some of a unit's marks and standing inputs, and what to say of it. `None` clears one."""

    marks: Mapping[str, Any] = attrs.field(default=EMPTY, converter=_to_keep)
    says: Sequence[str] = attrs.field(default=(), converter=_sentences)
    inputs: Mapping[str, Any] = attrs.field(default=EMPTY, converter=_to_keep)


@attrs.frozen
class Status:
    """A unit's marks in `words` for its own line, and in `notes` under the list. It can act in `wait` ticks."""

    words: Sequence[str] = attrs.field(default=(), converter=_sentences)
    notes: Sequence[str] = attrs.field(default=(), converter=_sentences)
    wait: int = 0
