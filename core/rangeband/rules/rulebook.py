"""A ruleset as data: merged, typed and checked. It runs no shot."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Self, TypeVar, cast

from rangeband.errors import Keys, Problem, RulesetError
from rangeband.exact import Number
from rangeband.model import NOTHING, Band, Shot
from rangeband.rules.compiled import CompiledRules
from rangeband.rules.fields import fields_of
from rangeband.rules.game import Game, whole_game
from rangeband.rules.inputs import Inputs
from rangeband.rules.layers import Layer, Origin
from rangeband.rules.merge import Merged
from rangeband.rules.structure import Shape
from rangeband.rules.tables import Example, Weapon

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

        self._game: Game = like._game if like else whole_game(layers, plugins)
        game = self._game
        self._hooks = game.hooks
        self.plugins = game.plugins
        self.measures = game.measures
        self.subjects = game.subjects
        self.values = game.values
        self.has_range = game.has_range
        self.defaults = tuple(layer.data for layer in game.defaults)
        self.source_tables = game.source_tables

        added = layers[-1:] if like else [*game.defaults, *game.layers]
        self._merged: Merged = Merged(added, game.short_forms, like._merged if like else None)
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
        """The user's files that these rules were read from: rulesets, the files that they name, and loose plugins."""
        own = [layer for layer in self.layers if layer.own]
        named = [path for layer in own if layer.folder for path in layer.folder.texts]
        loose = [name for name in self.plugins if name.endswith(".py")]
        return (*(layer.file for layer in own), *named, *loose)

    def origin(self, *keys: str) -> Origin:
        """The file that a value came from, and whether it is a stand-in."""
        return self._merged.origin(keys)

    def stand_ins(self, uses: Iterable[Keys]) -> tuple[str, ...]:
        """The dotted names of those `uses` that are, or hold, stand-ins."""
        return self._merged.stand_ins(tuple(uses))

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
