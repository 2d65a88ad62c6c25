"""A ruleset as data: merged, typed and checked. It runs no shot."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Self, TypeVar, cast

from rangeband import limits
from rangeband.errors import InputError, Keys, LimitError, Problem
from rangeband.exact import Number
from rangeband.formula.formula import Formula, Template
from rangeband.model import NOTHING, Band, Measure, Shot, Subject
from rangeband.names import identifier
from rangeband.rules.bands import RangeTable
from rangeband.rules.convert import structure
from rangeband.rules.fields import fields_of
from rangeband.rules.formulas import Formulas, Written
from rangeband.rules.game import Game
from rangeband.rules.inputs import Inputs
from rangeband.rules.layers import Layer, Origin
from rangeband.rules.merge import Merged
from rangeband.rules.modifiers import NO_SUBJECT, ModifierTable
from rangeband.rules.sheet import Sheet
from rangeband.rules.sheets import no_rows, row_type
from rangeband.rules.structure import Shape
from rangeband.rules.tables import Example, Input, SheetRule, Weapon
from rangeband.rules.terms import Terms
from rangeband.rules.typed import input_type

T = TypeVar("T")


class CompiledRules(NamedTuple):
    """The parts of a ruleset's data that run for each shot."""

    modifiers: ModifierTable
    band_labels: Mapping[str, str]
    refusals: Sequence[tuple[str, Formula, Template]]
    applies: Mapping[str, Formula]
    size: int
    names: Collection[str]  # Every name that a formula has in it.


class Rulebook:
    """What a ruleset says. `like` is one that lacks only the last layer, which changes no table's shape."""

    def __init__(
        self, name: str, layers: Sequence[Layer], plugins: Mapping[str, object], like: "Rulebook | None" = None
    ) -> None:
        self.name = name
        self.layers = tuple(layers)
        self.listed_plugins = dict(plugins)
        self._built: dict[Callable[..., Any], Any] = {}
        self._read_tables(like)
        self._take_declarations()
        self._define_inputs()
        self._compile()
        for weapon_name, weapon in self.weapons.items():
            if like is None or weapon is not like.weapons.get(weapon_name):
                self._range_table.check_order(weapon_name, weapon)
        self._merged.check()
        self._validate()

    def __repr__(self) -> str:
        return f"<Ruleset {self.name}>"

    @property
    def files(self) -> tuple[str, ...]:
        """The user's files that these rules were read from: rulesets, sheets and loose plugins."""
        own = [layer for layer in self.layers if layer.own]
        sheets = [sheet.file for layer in own for sheet in layer.sheets.values()]
        loose = [name for name in self.plugins if name.endswith(".py")]
        return (*(layer.file for layer in own), *sheets, *loose)

    @property
    def tables_of_rows(self) -> list[str]:
        """The tables that a sheet can fill."""
        return [table for table in self.types if row_type(self.types, table)]

    def origin(self, *keys: str) -> Origin:
        """The file that a value came from, and whether it is a stand-in."""
        return self._merged.origin(keys)

    def stand_ins(self, uses: Iterable[Keys]) -> tuple[str, ...]:
        """The dotted names of those `uses` that are, or hold, stand-ins."""
        return tuple(".".join(keys) for keys in dict.fromkeys(uses) if self._merged.holds_stand_in(keys))

    def tables(self, declared: type[T]) -> T:
        """The tables that a plugin declared, as an instance of its class."""
        return cast(T, self._instances[declared])

    def built(self, build: Callable[[Self], T]) -> T:
        """`build(rules)`, worked out once for this ruleset: the place for a plugin's compiled formulas."""
        if build not in self._built:
            self._built[build] = build(self)
        return cast(T, self._built[build])

    def problem(self, keys: Keys, message: str) -> Problem:
        """A mistake at `keys`, with the file and the line that gave the value."""
        return self._merged.problem(keys, message)

    def complain(self, keys: Keys, message: str) -> None:
        """Add a mistake to those of a ruleset that is loading. Once it has loaded, this raises `RulesetError`."""
        self._merged.complain(keys, message)

    def read_sheet(
        self,
        text: str,
        table: str | None,
        *,
        file: str = "the table",
        options: Mapping[str, Any] = NOTHING,
        more: Collection[str] = (),
    ) -> Sheet:
        """CSV, or cells pasted from a spreadsheet, as rows for `table`. `options` are those of `[sheets]`.

        With no table the headings are the inputs, and `more` whose cells stay text. Raises `InputError`.
        """
        if table is None:
            inputs = {name: input_type(spec.type, spec.choices, spec.many) for name, spec in self.inputs.items()}
            row: Any = inputs | dict.fromkeys(more, str)
        elif (row := row_type(self.types, table)) is None:
            raise InputError(no_rows(self.types, table))
        return Sheet(file, text, row, structure(options, SheetRule, file), self._shape.reading)

    def need(self, shot: Shot, name: str) -> Any:
        """An input's value, or an `InputError` that asks for it."""
        if (value := shot[name]) is None:
            raise self.inputs.missing(name)
        return value

    def range_table(
        self, shot: Shot, limits: Mapping[str, Number] | None = None, uses: Sequence[Keys] = ()
    ) -> tuple[Band, ...]:
        """The shot's bands by `[bands]`. A game that works out `limits` gives them for the weapon's `ranges`."""
        weapon = self.weapons[self.need(shot, "weapon")] if self.weapons else None
        return self._range_table.bands(shot, weapon, limits, uses)

    def bands_of(self, shot: Shot) -> Sequence[Band]:
        """The shot's bands as the `range_bands` hook gives them, for a `plan` that needs them early."""
        if self.weapons:
            self.need(shot, "weapon")
        bands = self._hooks.call.range_bands(rules=self, shot=shot)
        return self.range_table(shot) if bands is None else tuple(bands)

    def _read_tables(self, like: "Rulebook | None") -> None:
        if like:
            self._game: Game = like._game
            self._merged: Merged = Merged(self.layers[-1:], like._merged)
            self._shape: Shape = like._shape
        else:
            self._game = Game(self.layers, self.listed_plugins)
            self._merged = Merged([*self._game.defaults, *self._game.layers])
            self._shape = Shape(self._merged, self._game.declarations)
        self.data: Mapping[str, Any] = self._merged.data
        self._tables: dict[str, Any] = self._shape.read(
            self._merged, *((like.data, like._tables) if like else ({}, {}))
        )
        self.types = self._shape.types
        self.units = self._shape.units
        self.title: str = self._tables.get("title", self.name)
        self.credit: str = self._tables.get("credit", "")
        self.examples: tuple[Example, ...] = self._tables.get("examples", ())
        self.weapons: Mapping[str, Weapon] = self._tables["weapons"]

    def _take_declarations(self) -> None:
        self._hooks = self._game.hooks
        self.plugins = self._game.plugins
        self.defaults = tuple(layer.data for layer in self._game.defaults)
        self.has_range = self._game.has_range
        self.measures: dict[str, Measure] = {"hits": Measure("Hits")}
        self.subjects: dict[str, Subject] = {}
        self.values: dict[str, Input] = {}
        for declared in self._game.declarations:
            self.measures |= declared.measures
            self.subjects |= declared.subjects
            self.values |= declared.values

    def _define_inputs(self) -> None:
        types = {name: wanted for each in self._game.declarations for name, wanted in each.input_types.items()}
        self.inputs = Inputs(self._shape.reading, types)
        for key, spec in self._tables["inputs"].items():
            try:
                self.inputs.define(key, spec, self.values)
            except ValueError as error:
                self._merged.complain_of(error, "inputs", key)
        for key, stock in self.defaults[0]["inputs"].items():
            spec = self.inputs.get(key)
            kept = spec and not spec.many and (spec.type, spec.table) == (stock["type"], stock.get("table", ""))
            if key != "modifier" and not kept:
                if not self._merged.problems:
                    self.complain(("inputs", key), "this game needs the input, with its stock type")
                self._merged.check()
        if self._game.has_weapons and not self.data.get("weapons"):
            self.complain(("weapons",), "needs at least one weapon")

    def _compile(self) -> None:
        tables, merged = self._tables, self._merged
        terms = Terms(self._shape, tables)
        self._written = written = Written()
        vocabulary = terms.vocabulary({**self.inputs, **self.values}, merged)
        self._range_table = RangeTable(tables["bands"], Formulas(vocabulary, merged, written), merged, self.units)
        if len(self.weapons) * written.size > limits.RULE_WORK:
            raise LimitError(f"{self.name}: the bands' formulas, for this many weapons, are past the limit of work")
        self.bands: tuple[str, ...] = tuple(self._range_table.names)
        self.endless_band = self._range_table.endless
        if self.has_range:
            band = terms.band(dict.fromkeys((*self.bands, *self._shape.reading.tables["bands"])))
            vocabulary = vocabulary._replace(names={**vocabulary.names, "band": band})
        self.formulas = formulas = Formulas(vocabulary, merged, written)

        self.stock_modifiers = ["range", *(name for each in self._game.declarations for name in each.modifiers)]
        modifiers = ModifierTable(
            tables["modifiers"], tables["groups"], self.stock_modifiers, list(self.subjects), formulas, merged
        )
        labels = {name: rule.label for name, rule in tables["bands"].items()}
        self.compiled = CompiledRules(modifiers, labels, self._refusals(), self._applies(), written.size, written.names)
        self._check_without_sums()

    def _refusals(self) -> list[tuple[str, Formula, Template]]:
        refusals = []
        for name, rule in self._tables["refusals"].items():
            when = self.formulas.compile(rule.when, "condition", ("refusals", name, "when"))
            if when and rule.enabled:
                refusals.append((name, when, self.formulas.label(rule.reason, ("refusals", name, "reason"))))
        return refusals

    def _applies(self) -> dict[str, Formula]:
        applies = {}
        for key, spec in self._tables["inputs"].items():
            if formula := self.formulas.compile(spec.applies, "condition", ("inputs", key, "applies")):
                applies[identifier(key)] = formula
        return applies

    def _check_without_sums(self) -> None:
        """A number that a game has no use for would be passed over in silence."""
        for name, rule in self._tables["bands"].items():
            if rule.modifier and not self.subjects:
                self.complain(("bands", name, "modifier"), NO_SUBJECT)
        for name, weapon in () if self.has_range else self.weapons.items():
            if weapon.minimum:
                self.complain(("weapons", name, "minimum"), "needs a band: add one, such as [bands.any]")

    def _validate(self) -> None:
        self._instances = {}
        for declared in filter(None, (each.tables for each in self._game.declarations)):
            own = {key: self._tables[key] for key in fields_of(declared) if key in self._tables}
            self._instances[declared] = declared(**own)
        for mistake in self._hooks.validate(self):
            self.complain(*mistake)
        self._merged.check()
