"""The parts of a ruleset's data that run for each shot."""

from collections.abc import Iterator, Mapping
from typing import Any

from rangeband import limits
from rangeband.errors import LimitError
from rangeband.formula.formula import Formula, Template
from rangeband.model import Input
from rangeband.names import identifier
from rangeband.rules.bands import RangeTable, band_in_formulas
from rangeband.rules.formulas import Formulas, Written
from rangeband.rules.game import Game
from rangeband.rules.merge import Merged
from rangeband.rules.modifiers import NO_SUBJECT, ModifierTable
from rangeband.rules.structure import Shape
from rangeband.rules.terms import Terms


class CompiledRules:
    """`size` is that of all the formulas, as limits.RULE_WORK counts it. `names` are all that they read."""

    def __init__(
        self, game: Game, shape: Shape, tables: Mapping[str, Any], inputs: Mapping[str, Input], merged: Merged
    ) -> None:
        self._tables = tables
        self._merged = merged
        terms, written = Terms(shape, tables), Written()
        vocabulary = terms.vocabulary({**inputs, **game.values}, merged)
        every_band = shape.reading.tables["bands"]

        broken = [band_in_formulas(name) for name in every_band if name not in tables["bands"]]
        for_limits = Formulas(vocabulary.with_locals(dict.fromkeys(broken, "broken")), merged, written)
        self.range_table = RangeTable(tables["bands"], for_limits, merged, shape.units)
        if len(tables["weapons"]) * written.size > limits.RULE_WORK:
            cause = "their formulas, for this many weapons, are past the limit of work"
            raise LimitError(str(merged.problem(("bands",), cause)))
        self.band_labels: dict[str, str] = {name: rule.label for name, rule in tables["bands"].items()}

        if game.has_range:
            band = terms.band(dict.fromkeys((*self.range_table.names, *every_band)))
            vocabulary = vocabulary._replace(names={**vocabulary.names, "band": band})
        self.formulas = Formulas(vocabulary, merged, written)
        self.modifiers = ModifierTable(
            tables["modifiers"], tables["groups"], game.stock_modifiers, list(game.subjects), self.formulas, merged
        )
        self.refusals = list(self._refusals())
        self.applies = dict(self._applies())
        self.size = written.size
        self.names = written.names
        self._check_for_idle_numbers(game)

    def _refusals(self) -> Iterator[tuple[str, Formula, Template]]:
        for name, rule in self._tables["refusals"].items():
            when = self.formulas.compile(rule.when, "condition", ("refusals", name, "when"))
            if when and rule.enabled:
                yield name, when, self.formulas.label(rule.reason, ("refusals", name, "reason"))

    def _applies(self) -> Iterator[tuple[str, Formula]]:
        for key, spec in self._tables["inputs"].items():
            if applies := self.formulas.compile(spec.applies, "condition", ("inputs", key, "applies")):
                yield identifier(key), applies

    def _check_for_idle_numbers(self, game: Game) -> None:
        """A number that the game has no use for would be passed over in silence."""
        if not game.subjects:
            for name, rule in self._tables["bands"].items():
                if rule.modifier:
                    self._merged.complain(("bands", name, "modifier"), NO_SUBJECT)
        if not game.has_range:
            for name, weapon in self._tables["weapons"].items():
                if weapon.minimum:
                    self._merged.complain(("weapons", name, "minimum"), "needs a band: add one, such as [bands.any]")
