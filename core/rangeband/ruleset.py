"""A loaded ruleset: its rulebook, and the way in to the engine."""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from rangeband import limits
from rangeband.dice.notation import Throw
from rangeband.engine.odds import Odds, parse_event
from rangeband.engine.pipeline import Pipeline
from rangeband.engine.prepared import Prepared
from rangeband.engine.ranges import Ranges
from rangeband.engine.resolution import Resolution
from rangeband.errors import RulesetError
from rangeband.hooks import HookCall, Hooks
from rangeband.model import NOTHING, Action, Band, Shot
from rangeband.rules import checks
from rangeband.rules.layers import Layer
from rangeband.rules.rulebook import Rulebook


class Ruleset(Rulebook):
    """Rules ready to use, made by `load_ruleset`. They never change, and threads may share them."""

    def __init__(self, name: str, layers: Sequence[Layer], plugins: Mapping[str, object]) -> None:
        super().__init__(name, layers, plugins)
        self._pipeline = Pipeline(self, self._hooks, self.compiled)
        checks.check_bands(self, self._merged, self._tables["bands"])
        if self._merged.problems:
            raise RulesetError(self._merged.problems)

    def prepare(
        self,
        inputs: Mapping[str, Any],
        defaults: Mapping[str, Any] = NOTHING,
        recast: Callable[[Action], Action] | None = None,
    ) -> Prepared:
        """Work out everything that needs no dice. Raises `Refusal` if the rules do not allow the shot.

        `defaults` lie under `inputs`, as a unit's standing values do: one that cannot apply refuses nothing.
        `recast` may change the planned action, say to give each target its own name and armour.
        """
        return self._pipeline.prepare(inputs, defaults, recast)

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
        parse_event(event, tuple(self.measures))

    def ranges(self, inputs: Mapping[str, Any], unit: str | None = None) -> Ranges:
        """A weapon's range bands."""
        return Ranges.of(self, *self._pipeline.bands(inputs), unit)

    def traced(self, listener: Callable[[HookCall], object]) -> "Ruleset":
        """A copy that remembers nothing yet, and tells `listener` what each plugin answers."""
        twin = copy.copy(self)
        twin._hooks = Hooks(self.plugins, listener, self.data)
        twin._pipeline = Pipeline(twin, twin._hooks, self.compiled)
        return twin

    def bands_of(self, shot: Shot) -> Sequence[Band]:
        """The shot's bands as the `range_bands` hook gives them, for a `plan` that needs them early."""
        return self._pipeline.find_bands(shot)

    def hooks(self, tool: str, defaults: object = None) -> Any:
        """pluggy's relay of a tool's hooks over these plugins. The tool's own `defaults` lie under them all."""
        return self._hooks.of_tool(tool, defaults)
