"""A ruleset as data: merged, typed and checked. It runs no shot."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar, cast

import attrs

from rangeband import limits
from rangeband.errors import Keys, LimitError, RulesetError
from rangeband.exact import Number
from rangeband.formula.compiler import Formula
from rangeband.hooks import Hooks
from rangeband.model import Band, Measure, Shot, Subject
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


class CompiledRules(NamedTuple):
    """The parts of a ruleset's data that run for each shot."""

    modifiers: ModifierTable
    band_labels: Mapping[str, str]
    refusals: Sequence[tuple[str, Formula, Callable[[Shot], str]]]
    applies: Mapping[str, Formula]
    size: int
    names: Collection[str]  # Every name that a formula has in it.


class Rulebook:
    """What a ruleset says. The engine runs shots from it."""

    def __init__(self, name: str, layers: Sequence[Layer], plugins: Mapping[str, object]) -> None:
        self.name = name
        self.layers = tuple(layers)
        self.plugins = dict(plugins)
        self._hooks = hooks = Hooks(plugins)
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
        if merged.problems:
            raise RulesetError(merged.problems)

    def __repr__(self) -> str:
        return f"<Ruleset {self.name}>"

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

    def range_table(
        self, shot: Shot, limits: Mapping[str, Number] | None = None, uses: Sequence[Keys] = ()
    ) -> tuple[Band, ...]:
        """The shot's bands by `[bands]`. A game that works out `limits` gives them for the weapon's `ranges`."""
        return self._range_table.bands(shot, self.weapons[self.need(shot, "weapon")], limits, uses)

    def _compile(self, formulas: Formulas, given: Sequence[str]) -> None:
        tables, declared = self._tables, self.data.get("bands")
        names = formulas.with_band(dict.fromkeys((*self.bands, *(declared if isinstance(declared, dict) else ()))))
        self.compiled = CompiledRules(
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
