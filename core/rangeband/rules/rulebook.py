"""A ruleset as data: merged, typed and checked. It runs no shot."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from rangeband.errors import InputError, Keys, Problem, RulesetError
from rangeband.exact import Number
from rangeband.model import NOTHING, Band, Shot
from rangeband.rules.compiled import CompiledRules
from rangeband.rules.convert import structure
from rangeband.rules.fields import fields_of
from rangeband.rules.game import Game
from rangeband.rules.inputs import Inputs
from rangeband.rules.layers import Layer, Origin
from rangeband.rules.merge import Merged
from rangeband.rules.sheets.stack import no_rows, row_type
from rangeband.rules.slots import input_type
from rangeband.rules.structure import Shape
from rangeband.rules.tables import Example, SheetRule, Weapon

if TYPE_CHECKING:
    from rangeband.rules.sheets.sheet import Sheet

T = TypeVar("T")


class Rulebook:
    """What a ruleset says. `like` is one that lacks only the last layer, which changes no table's shape."""

    def __init__(
        self, name: str, layers: Sequence[Layer], plugins: Mapping[str, object], like: "Rulebook | None" = None
    ) -> None:
        self.name = name
        self.layers = tuple(layers)
        self.listed_plugins = dict(plugins)
        self._built: dict[Callable[..., Any], Any] = {}

        self._game: Game = like._game if like else Game(layers, plugins)
        game = self._game
        self._hooks = game.hooks
        self.plugins = game.plugins
        self.measures = game.measures
        self.subjects = game.subjects
        self.values = game.values
        self.has_range = game.has_range
        self.defaults = tuple(layer.data for layer in game.defaults)

        self._merged: Merged = Merged(layers[-1:], like._merged) if like else Merged([*game.defaults, *game.layers])
        self._shape: Shape = like._shape if like else Shape(self._merged, game.declarations)
        self.data: Mapping[str, Any] = self._merged.data
        self.types = self._shape.types
        self.slots = self._shape.slots
        self.units = self._shape.units
        known = (like.data, like._tables) if like else (NOTHING, NOTHING)
        self._tables: dict[str, Any] = self._shape.read(self._merged, *known)
        self.title: str = self._tables.get("title", name)
        self.credit: str = self._tables.get("credit", "")
        self.examples: tuple[Example, ...] = self._tables.get("examples", ())
        self.weapons: Mapping[str, Weapon] = self._tables["weapons"]
        self.inputs = self._defined_inputs()

        self.compiled = CompiledRules(game, self._shape, self._tables, self.inputs, self._merged)
        self.formulas = self.compiled.formulas
        self.bands = tuple(self.compiled.range_table.names)
        self.endless_band = self.compiled.range_table.endless
        self._check_weapons(like.weapons if like else NOTHING)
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

    def answered(self, hook: str, wrappers: bool = False) -> list[str]:
        """The plugins that answer a hook themselves and, if asked, those that wrap it."""
        return self._hooks.answered(hook, wrappers)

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
    ) -> "Sheet":
        """CSV, or cells pasted from a spreadsheet, as rows for `table`. `options` are those of `[sheets]`.

        With no table the headings are the inputs, and `more` whose cells stay text. Raises `InputError`.
        """
        from rangeband.rules.sheets.sheet import Sheet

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
        return self.compiled.range_table.bands(shot, weapon, limits, uses)

    def bands_of(self, shot: Shot) -> Sequence[Band]:
        """The shot's bands as the `range_bands` hook gives them, for a `plan` that needs them early."""
        if self.weapons:
            self.need(shot, "weapon")
        bands = self._hooks.call.range_bands(rules=self, shot=shot)
        return self.range_table(shot) if bands is None else tuple(bands)

    def _defined_inputs(self) -> Inputs:
        inputs = Inputs(self._shape.reading, self._game.input_types)
        for key, spec in self._tables["inputs"].items():
            try:
                inputs.define(key, spec, self.values)
            except ValueError as error:
                self._merged.complain_of(error, "inputs", key)
        stock = self.defaults[0]["inputs"]
        for key in stock.keys() & {"weapon", "distance"}:
            spec = inputs.get(key)
            if (
                spec is None
                or spec.many
                or (spec.type, spec.table) != (stock[key]["type"], stock[key].get("table", ""))
            ):
                self._merged.check()
                raise RulesetError([self.problem(("inputs", key), "this game needs the input, with its stock type")])
        return inputs

    def _check_weapons(self, checked: Mapping[str, Weapon]) -> None:
        if self._game.has_weapons and not self.data.get("weapons"):
            self.complain(("weapons",), "needs at least one weapon")
        for name, weapon in self.weapons.items():
            if weapon is not checked.get(name):
                self.compiled.range_table.check_order(name, weapon)

    def _validate(self) -> None:
        self._instances = {}
        for declared in filter(None, (each.tables for each in self._game.declarations)):
            own = {key: self._tables[key] for key in fields_of(declared) if key in self._tables}
            self._instances[declared] = declared(**own)
        for mistake in self._hooks.validate(self):
            self.complain(*mistake)
        self._merged.check()
