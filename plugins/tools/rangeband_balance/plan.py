"""What a sweep will work out: its rulesets, its axes and its question, all checked beforehand."""

from collections.abc import Iterable, Mapping, Sequence
from math import prod
from random import SystemRandom
from typing import TYPE_CHECKING, Any

import attrs

import rangeband as rb
from rangeband_balance import limits
from rangeband_balance.axes import Axis
from rangeband_balance.cells import Quantity
from rangeband_balance.maker import CellMaker
from rangeband_balance.questions import Question
from rangeband_balance.roles import split_off_units, units_by_role
from rangeband_balance.sharing import labelled, share_inputs, sharing_notes, takers, unanswered_notes
from rangeband_balance.spans import common_unit
from rangeband_balance.varying import Vary, read_axes

if TYPE_CHECKING:
    from rangeband_rosters import Roster


class Plan:
    """It raises every error that can be known before the work."""

    def __init__(
        self,
        rulesets: Sequence[rb.Ruleset],
        inputs: Mapping[str, Any],
        vary: Vary,
        question: Question,
        roster: "Roster | None" = None,
        most: int = limits.CELLS,
    ) -> None:
        if len(rulesets) > limits.RULESETS:
            raise rb.LimitError(f"{len(rulesets)} rulesets are past the limit of {limits.RULESETS}")
        if question.samples is None and question.seed is not None:
            raise rb.InputError("a seed needs --samples: exact odds roll no dice")
        if question.samples is not None and question.seed is None:
            question = attrs.evolve(question, seed=SystemRandom().randrange(10**9))
        self.question = question
        self.most = min(most, limits.CELLS)
        self.rulesets = labelled(rulesets)
        self.axes = _axes(rulesets, vary, self.most, roster)
        self.quantities = question.quantities(rulesets)
        inputs, units = split_off_units(roster, inputs, self.axes) if roster else (inputs, {})
        self.fixed = {label: units | own for label, own in share_inputs(self.rulesets, inputs, self.axes).items()}
        self.takers = {axis.name: takers(self.rulesets, axis) for axis in self.axes}
        self._roster = roster
        self._questions = dict(zip(self.rulesets, question.shared_out(rulesets), strict=True))
        self._makers: dict[str, tuple[dict[str, Any], CellMaker]] = {}
        self.notes = sharing_notes(self.rulesets, inputs, self.axes)
        self.notes += unanswered_notes(question.texts, {label: own.texts for label, own in self._questions.items()})

    @property
    def quantity_names(self) -> dict[str, Quantity]:
        """The quantities by the names that people give them."""
        return {each.key if each.kind in ("hit", "until") else each.name: each for each in self.quantities}

    def find_quantity(self, name: str) -> Quantity | None:
        """A quantity by its name, or by its column's heading in a table or in a CSV."""
        known = {heading: each for each in self.quantities for heading in (each.label, each.key)} | self.quantity_names
        return known.get(rb.find_name(name, known) or "")

    def quantity(self, name: str) -> Quantity:
        if (found := self.find_quantity(name)) is None:
            raise rb.InputError(rb.unknown("measure", name, self.quantity_names))
        return found

    def shot(self, label: str, given: Iterable[tuple[Axis, Any]]) -> tuple[CellMaker, dict[str, Any]]:
        """A ruleset's maker and inputs, for the value `given` on each axis."""
        inputs = dict(self.fixed[label])
        changes: dict[str, Any] = {}
        for axis, value in given:
            if name := self.takers[axis.name].get(label):
                (changes if axis.kind == "value" else inputs)[name] = value
        # Only the latest changed ruleset is kept, since each remembers all the dice that it has worked out.
        if label not in self._makers or self._makers[label][0] != changes:
            rules = self.rulesets[label].with_values(changes)
            self._makers[label] = changes, CellMaker(label, rules, self._questions[label], self._roster)
        return self._makers[label][1], inputs

    def check_size(self, cells: int, *, roughly: bool = False) -> None:
        limits.check_cells(cells, self.most, roughly=roughly)
        if (samples := self.question.samples) and samples * cells > limits.ROLLS:
            rolls = f"{samples:,} rolls in each of {cells:,} cells"
            raise rb.LimitError(f"samples: {rolls} are past the limit of {limits.ROLLS:,} in all")


def _axes(rulesets: Sequence[rb.Ruleset], vary: Vary, most: int, roster: "Roster | None") -> list[Axis]:
    axes = read_axes(rulesets, vary, most, units_by_role(roster) if roster else {})
    changed = prod(len(axis.given) for axis in axes if axis.kind == "value")
    if changed > limits.CHANGED_RULESETS:
        limit = f"the limit of {limits.CHANGED_RULESETS:,}"
        raise rb.LimitError(f"{changed:,} combinations of a ruleset's values are past {limit}. Vary fewer values.")
    # The stretches depend on every other axis, so they come last.
    by_band = [attrs.evolve(axis, unit=common_unit(rulesets)) for axis in axes if axis.by_band]
    return [axis for axis in axes if not axis.by_band] + by_band
