"""What a sweep and a comparison found, as data."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from functools import cached_property
from itertools import chain

import rangeband as rb
from rangeband_balance.cells import Cell, Quantity
from rangeband_balance.findings import Findings, find
from rangeband_balance.grid import Grid, Progress, Step
from rangeband_balance.plan import Plan


class Results:
    """The odds of every combination of some values. Once sorted, `order` has the shots' indices in `as_varied`."""

    def __init__(self, plan: Plan, grid: Grid, progress: Progress | None = None) -> None:
        self.plan = plan
        self.rulesets = plan.rulesets
        self.fixed = plan.fixed
        self.axes = tuple(plan.axes)
        self.events = plan.question.events
        self.quantities = plan.quantities
        self.samples = plan.question.samples
        self.seed = plan.question.seed
        self.exact = self.samples is None
        with nullcontext() if progress else rb.batch():  # A caller's function is free to use `random`.
            self.as_varied = grid.work_out(progress)
        self.sorted_by = ""
        self.order: Sequence[int] | None = None
        self._grid = grid

    @cached_property
    def cells(self) -> list[Cell]:
        """Every cell, ruleset by ruleset."""
        return list(chain.from_iterable(map(self.cells_of, self.rulesets)))

    def cells_of(self, ruleset: str) -> list[Cell]:
        """One ruleset's cells. Every ruleset's come in the same order."""
        cells = self.as_varied[ruleset]
        return cells if self.order is None else [cells[index] for index in self.order]

    def quantity(self, name: str) -> Quantity:
        """A measure's mean, an event, a formula that is shown, `until` or `hit_chance`."""
        return self.plan.quantity(name)

    def stretches(self, cells: Sequence[Cell]) -> list[Step]:
        """Cells that differ only in distance, as steps that break where the shot really changes."""
        return self._grid.steps(cells)

    @cached_property
    def findings(self) -> tuple[Findings, ...]:
        """In a comparison, what each ruleset after the first changes."""
        olds, *others = self.as_varied.values()
        return tuple(find(self.plan, olds, news) for news in others) if self.plan.question.spreads else ()

    @cached_property
    def stand_ins(self) -> tuple[str, ...]:
        """The stand-in values that any cell rests on."""
        distinct = dict.fromkeys(cell.stand_ins for cell in self.cells)
        return tuple(dict.fromkeys(name for names in distinct for name in names))

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """What was assumed, shared out or left blank, and what a ruleset says of every shot that it allows."""
        said: dict[str, list[str]] = {}
        for label, cells in self.as_varied.items():
            distinct = list(dict.fromkeys(cell.notes for cell in cells if not cell.refused))
            for note in distinct[0] if distinct else ():
                if all(note in notes for notes in distinct):
                    said.setdefault(note, []).append(label)
        everyone = list(self.rulesets)
        own = (note if labels == everyone else f"{', '.join(labels)}: {note}" for note, labels in said.items())
        return (*self.plan.notes, *own, *self._gaps())

    @property
    def caption(self) -> str:
        """The rulesets, the fixed inputs, and whether the odds are exact."""
        fixed = {name: value for inputs in self.fixed.values() for name, value in inputs.items()}
        said = ", ".join(f"{name}={_typed(value)}" for name, value in fixed.items())
        subject = ": ".join(filter(None, (", ".join(self.rulesets), said)))
        if self.exact:
            return f"{subject}. Exact odds."
        return f"{subject}. An estimate from {self.samples:,} rolls a cell (--seed {self.seed}), with 95% intervals."

    def _gaps(self) -> Iterator[str]:
        legal = [cell for cell in self.cells if not cell.refused]
        if large := sum(not all(spread.values for spread in cell.spreads.values()) for cell in legal):
            yield f"{large:,} of the cells have too many outcomes to list, and are compared by mean and deviation."
        if any(cell.span and not cell.span.followed for cell in self.cells):
            yield "A row at a distance speaks for that point alone: between points, the rules cannot be followed."
        for label in self.plan.question.show:
            if any(label not in cell.shown for cell in legal):
                yield f"{label} is blank where it divides by zero, or reads a value that the shot lacks."


def _typed(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    if "{" in text or "[" in text:
        return "(a table)"
    return text if len(text) <= 60 else f"{text[:57]}..."
