"""A loaded ruleset: its rulebook, and the way in to the engine."""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from rangeband import limits
from rangeband.dice.notation import Throw
from rangeband.engine.odds import Odds, parse_event
from rangeband.engine.pipeline import Pipeline, Recast
from rangeband.engine.prepared import Prepared
from rangeband.engine.ranges import Ranges, find_ranges
from rangeband.engine.resolution import Resolution
from rangeband.engine.stretches import Stretch, everywhere, find_stretches
from rangeband.hooks import HookCall, Hooks
from rangeband.model import NOTHING, Band, Shot
from rangeband.names import find_name
from rangeband.rules.bands import OutOfRange
from rangeband.rules.changes import Changes
from rangeband.rules.checks import check_bands
from rangeband.rules.layers import Layer
from rangeband.rules.rulebook import Rulebook
from rangeband.rules.situation import with_input


class Ruleset(Rulebook):
    """Rules ready to use, made by `load_ruleset`. They never change, and threads may share them."""

    def __init__(
        self, name: str, layers: Sequence[Layer], plugins: Mapping[str, object], like: Rulebook | None = None
    ) -> None:
        super().__init__(name, layers, plugins, like)
        self._pipeline = Pipeline(self, self._hooks, self.compiled)
        if self.has_range and like is None:
            check_bands(self, self._tables["bands"])
        self._merged.finish()

    def prepare(
        self,
        inputs: Mapping[str, Any],
        defaults: Mapping[str, Any] = NOTHING,
        recast: Recast | None = None,
        own: Sequence[Mapping[str, Any]] = (),
    ) -> Prepared:
        """Work out everything that needs no dice. Raises `Refusal` if the rules do not allow the shot.

        `defaults` lie under `inputs`, as a unit's standing values do: one that cannot apply refuses nothing.
        `recast` may change the planned action, say to give each target its own name and armour.
        `own` are further defaults for each volley in turn, where several weapons fire.
        """
        try:
            return self._pipeline.prepare(inputs, defaults, recast, own)
        except OutOfRange as refusal:
            typed = {**defaults, **inputs}
            raise refusal.as_typed(typed.get(find_name("distance", typed) or ""), self.units) from None

    def stretches(
        self,
        inputs: Mapping[str, Any],
        defaults: Mapping[str, Any] = NOTHING,
        recast: Recast | None = None,
    ) -> tuple[Stretch, ...]:
        """The stretches of distance, from 0 outwards, in each of which the shot is the same."""
        if "distance" not in self.inputs:
            return (everywhere(lambda: self.prepare(inputs, defaults, recast)),)

        def prepare_at(distance: object) -> Prepared:
            return self.prepare(with_input(inputs, "distance", distance), defaults, recast)

        return find_stretches(prepare_at, self.units)

    def with_values(self, changes: Mapping[str, Any]) -> "Ruleset":
        """These rules with some values changed, as by a last file: `{"weapons.rifle.damage": "2d6"}`."""
        if not changes:
            return self
        layer = Changes(self._shape, self.data, self._game.stock_modifiers).layer(changes)
        same_shape = layer.data.keys().isdisjoint(("units", "columns", *self.source_tables, *self._game.draft.read))
        return Ruleset(self.name, [*self.layers, layer], self.listed_plugins, self if same_shape else None)

    def resolve(
        self,
        inputs: Mapping[str, Any],
        *,
        seed: int | None = None,
        dice: str | Iterable[int | str] | Throw | None = None,
    ) -> Resolution:
        """Roll an action, with a seed or with physical dice."""
        return self.prepare(inputs).resolve(seed=seed, dice=dice)

    def odds(
        self,
        inputs: Mapping[str, Any],
        events: Iterable[str] = (),
        *,
        samples: int | None = None,
        seed: int | None = None,
        work: int = limits.WORK,
    ) -> Odds:
        """An action's exact odds or, with `samples`, an estimate of them."""
        return self.prepare(inputs).odds(events, samples=samples, seed=seed, work=work)

    def check_event(self, event: str) -> None:
        """Raise the `InputError` that `odds` would for this event."""
        parse_event(self, event)

    def ranges(
        self, inputs: Mapping[str, Any], unit: str | None = None, defaults: Mapping[str, Any] = NOTHING
    ) -> Ranges:
        """A weapon's range bands. Nothing is said of `defaults` that have no bearing on them, which is quicker."""
        return find_ranges(self, self._pipeline, {**defaults, **inputs} if defaults else inputs, unit, inputs)

    def traced(self, listener: Callable[[HookCall], object]) -> "Ruleset":
        """A copy that remembers nothing yet, and tells `listener` what each plugin answers."""
        twin = copy.copy(self)
        twin._hooks = Hooks(self.plugins, listener, self.data)
        twin._pipeline = Pipeline(twin, twin._hooks, self.compiled)
        return twin

    def band_of(self, shot: Shot) -> Band:
        """The band that the shot falls in, for a `plan` that needs it early. Raises `Refusal` if there is none."""
        return self._pipeline.find_band(shot)

    def hooks(self, tool: str, defaults: object = None) -> Any:
        """pluggy's relay of a tool's hooks over these plugins. The tool's own `defaults` lie under them all."""
        return self._hooks.of_tool(tool, defaults)
