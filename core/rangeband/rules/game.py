"""Which plugins a ruleset runs, what they declare, and so what lies under its files."""

from collections.abc import Mapping, Sequence
from typing import Any

from rangeband.discovery import installed, load_entry_point
from rangeband.errors import RangebandError, RulesetError
from rangeband.guard import blame
from rangeband.hooks import Hooks
from rangeband.model import Declaration, Input, Measure, Subject
from rangeband.rules.columns import declared_types
from rangeband.rules.draft import Draft, merged_only
from rangeband.rules.layers import Layer
from rangeband.rules.slots import Slot
from rangeband.rules.structure import Shape
from rangeband.rules.tables import CORE_TABLES, core_defaults

TABLES = "rangeband.tables"


def whole_game(layers: Sequence[Layer], listed: Mapping[str, object]) -> "Game":
    """The game, with the layers that its plugins make of other files."""
    game = first = Game(layers, listed)
    for name, declared in first.hooks.declarations.items():
        if declared.layers:
            try:
                layers = declared.layers(layers, lambda some: Game(some, first.plugins).rough_slots())
            except RangebandError:
                raise
            except Exception as error:
                raise blame(name, "declare", error) from error
            game = Game(layers, first.plugins)
    return game


class Game:
    """The `listed` plugins, and after them those that the ruleset's tables call for."""

    def __init__(self, layers: Sequence[Layer], listed: Mapping[str, object]) -> None:
        self.layers = layers
        self.draft = Draft(layers)
        self.plugins = dict(listed)
        self.declarations: list[Declaration] = []
        self.types: dict[str, Any] = {}
        if listed:
            self._declare()
        called = [table for table in installed(TABLES) if self._has(table) and table not in self.types]
        for plugin in [load_entry_point(TABLES, table) for table in called]:
            if plugin not in self.plugins.values():
                self.plugins[getattr(plugin, "__name__", type(plugin).__name__).removeprefix("rangeband_")] = plugin
        if len(self.plugins) > len(listed) or not listed:
            self._declare()
        self._require_a_game(layers[-1])

        self.defaults = [Layer(f"plugin {name}", each.defaults) for name, each in self.hooks.declarations.items()]
        self.short_forms = [form for each in self.declarations for form in each.short_forms]
        self.source_tables = tuple(declared_types([each for each in self.declarations if each.layers]))
        self.has_weapons = "weapons" in self.types or self._has("weapons")
        self.has_range = self._has("bands") or not {"range_bands", "classify_range"}.isdisjoint(self.hooks.names())
        core = core_defaults(self.has_weapons, self.has_range, bool(self.subjects))
        self.defaults.insert(0, Layer("rangeband", core))

    def rough_slots(self) -> Slot:
        """What each table may hold, as far as that can be known before every table has its rows."""
        merged = merged_only(("units", "columns", "bands"), [*self.defaults, *self.layers])
        shape = Shape(merged, self.declarations, rough=True)
        if problems := [each for each in merged.problems if each.keys[:1] in (("units",), ("columns",))]:
            raise RulesetError(problems)
        return shape.slots

    def _declare(self) -> None:
        self.hooks = Hooks(self.plugins, data=self.draft)
        self.declarations = list(self.hooks.declarations.values())
        self.types = declared_types(self.declarations)
        self.measures = {"hits": Measure("Hits")}
        self.subjects: dict[str, Subject] = {}
        self.values: dict[str, Input] = {}
        self.input_types: dict[str, Any] = {}
        self.stock_modifiers = ["range"]
        for declared in self.declarations:
            self.measures |= declared.measures
            self.subjects |= declared.subjects
            self.values |= declared.values
            self.input_types |= declared.input_types
            self.stock_modifiers += declared.modifiers

    def _has(self, table: str) -> bool:
        return table in self.draft or any(table in each.defaults for each in self.declarations)

    def _require_a_game(self, layer: Layer) -> None:
        if "set_up" in self.hooks.names() or ("weapons" in self.types and self.subjects):
            return
        cause = (
            "names no game. Begin with extends = 'NAME', above any [table], "
            "or write the game in [steps], or list it in plugins."
        )
        keys = [key for key in layer.data if key not in self.types and (key not in CORE_TABLES or key == "weapons")]
        if keys:
            cause += f" Its other keys: {', '.join(keys[:10])}."
        raise RulesetError([layer.problem((), cause)])
