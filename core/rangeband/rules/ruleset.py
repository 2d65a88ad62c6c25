"""A loaded ruleset: its checked tables, and the way in to the engine."""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar, cast

import attrs

from rangeband import limits
from rangeband.dice.notation import Throw
from rangeband.engine.odds import Odds, parse_event
from rangeband.engine.pipeline import CompiledRules, Pipeline
from rangeband.engine.prepared import Prepared
from rangeband.engine.ranges import Ranges
from rangeband.engine.resolution import Resolution
from rangeband.errors import Keys, LimitError, RulesetError
from rangeband.exact import Number
from rangeband.hooks import HookCall, Hooks
from rangeband.model import NOTHING, Action, Band, Measure, Shot, Subject
from rangeband.rules import checks
from rangeband.rules.bands import RangeTable
from rangeband.rules.formulas import Formulas
from rangeband.rules.inputs import Inputs, identifier
from rangeband.rules.layers import Layer, Merged, Origin
from rangeband.rules.modifiers import ModifierTable
from rangeband.rules.structure import read_tables, table_types
from rangeband.rules.tables import CORE_DEFAULTS, Example, Input, Weapon
from rangeband.units import Units

T = TypeVar("T")


class Ruleset:
    """Rules ready to use, made by `load_ruleset`. They never change, and threads may share them."""

    def __init__(self, name: str, layers: Sequence[Layer], plugins: Mapping[str, object]) -> None:
        self.name = name
        self.layers = tuple(layers)
        self.plugins = dict(plugins)
        hooks = Hooks(plugins)
        declarations = list(hooks.declarations.values())
        self.measures: dict[str, Measure] = {"hits": Measure("Hits")}
        self.subjects: dict[str, Subject] = {}
        self.values: dict[str, Input] = {}
        for declared in declarations:
            self.measures |= declared.measures
            self.subjects |= declared.subjects
            self.values |= declared.values
        self.types = table_types(declarations)
        checks.require_a_game(self)

        defaults = [Layer(f"plugin {plugin}", each.defaults) for plugin, each in hooks.declarations.items()]
        defaults.insert(0, Layer("rangeband", CORE_DEFAULTS))
        self.defaults = tuple(layer.data for layer in defaults)
        self._merged = merged = Merged([*defaults, *layers])
        self.data: Mapping[str, Any] = merged.data
        self._tables, reading = read_tables(merged, self.types, declarations)
        self.title: str = self._tables.get("title", name)
        self.credit: str = self._tables.get("credit", "")
        self.examples: tuple[Example, ...] = self._tables.get("examples", ())
        self.weapons: Mapping[str, Weapon] = self._tables["weapons"]
        self.units = cast(Units, reading.units)
        self.inputs = Inputs(reading, {k: v for each in declarations for k, v in each.input_types.items()})
        for key, spec in self._tables["inputs"].items():
            try:
                self.inputs.define(key, spec, self.values)
            except ValueError as error:
                merged.complain_of(error, "inputs", key)

        checks.require_core_inputs(self, merged)

        formulas = Formulas(merged, self._tables, self.types, reading.tables, self.inputs, self.values, self.units)
        self._range_table = RangeTable(self._tables["bands"], formulas, self.units)
        if len(self.weapons) * formulas.size > limits.RULE_WORK:
            raise LimitError(f"{name}: the bands' formulas, for this many weapons, are past the limit of work")
        self.bands: tuple[str, ...] = tuple(self._range_table.names)
        self._compile(formulas, ["range", *(name for each in declarations for name in each.modifiers)])
        for weapon_name, weapon in self.weapons.items():
            self._range_table.check_order(weapon_name, weapon)
        if not merged.problems:
            self._instances = {
                each.tables: each.tables(
                    **{k: v for k, v in self._tables.items() if k in attrs.fields_dict(each.tables)}
                )
                for each in declarations
                if each.tables
            }
            merged.problems += [merged.problem(*each) for each in hooks.validate(self)]
        if not merged.problems:
            self._pipeline = Pipeline(self, hooks, self._rules)
            checks.check_bands(self, merged, self._tables["bands"])
        if merged.problems:
            raise RulesetError(merged.problems)

    def __repr__(self) -> str:
        return f"<Ruleset {self.name}>"

    # For programs.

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
        twin._pipeline = Pipeline(twin, Hooks(self.plugins, listener), self._rules)
        return twin

    def origin(self, *keys: str) -> Origin:
        """The file that a value came from, and whether it is a stand-in."""
        return self._merged.origin(keys)

    def stand_ins(self, uses: Iterable[Keys]) -> tuple[str, ...]:
        """The dotted names of those `uses` that are, or hold, stand-ins."""
        return tuple(".".join(keys) for keys in dict.fromkeys(uses) if self._merged.holds_stand_in(keys))

    # For plugins.

    def tables(self, declared: type[T]) -> T:
        """The tables that a plugin declared, as an instance of its class."""
        return cast(T, self._instances[declared])

    def need(self, shot: Shot, name: str) -> Any:
        """An input's value, or an `InputError` that asks for it."""
        if (value := shot[name]) is None:
            raise self.inputs.missing(name)
        return value

    def bands_of(self, shot: Shot) -> Sequence[Band]:
        """The shot's bands as the `range_bands` hook gives them, for a `plan` that needs them early."""
        return self._pipeline.find_bands(shot)

    def range_table(
        self, shot: Shot, limits: Mapping[str, Number] | None = None, uses: Sequence[Keys] = ()
    ) -> tuple[Band, ...]:
        """The shot's bands by `[bands]`. A game that works out `limits` gives them for the weapon's `ranges`."""
        return self._range_table.bands(shot, self.weapons[self.need(shot, "weapon")], limits, uses)

    def _compile(self, formulas: Formulas, given: Sequence[str]) -> None:
        tables, declared = self._tables, self.data.get("bands")
        names = formulas.with_band(dict.fromkeys((*self.bands, *(declared if isinstance(declared, dict) else ()))))
        self._rules = CompiledRules(
            ModifierTable(tables["modifiers"], tables["groups"], given, list(self.subjects), formulas, names),
            {name: rule.label for name, rule in tables["bands"].items()},
            [
                (name, when, formulas.label(rule.reason, ("refusals", name, "reason")))
                for name, rule in tables["refusals"].items()
                if (when := formulas.compile(rule.when, ("refusals", name, "when"), "condition", names))
                and rule.enabled
            ],
            {
                identifier(key): applies
                for key, spec in tables["inputs"].items()
                if (applies := formulas.compile(spec.applies, ("inputs", key, "applies"), "condition", names))
            },
            formulas.size,
            formulas.named,
        )
