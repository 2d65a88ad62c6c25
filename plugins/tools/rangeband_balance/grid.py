"""Working through a plan, one line at a time. A line is the shots that differ only in their distance."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, product
from math import prod
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_balance.axes import Axis
from rangeband_balance.cells import Cell
from rangeband_balance.maker import CellMaker
from rangeband_balance.plan import Plan
from rangeband_balance.spans import Span, across, merged
from rangeband_balance.spelling import Measured

Progress = Callable[[int, int], object]
Line = tuple[int, ...]  # The place of its value on each axis but the distance.
_FORECAST = 12  # The lines that stand for all, in counting the cells of a sweep by bands.
_NOT_VARIED = Axis("")


class Step(NamedTuple):
    """The distances from `start` to `end`, and the cell that holds for them. They are equal for a point."""

    start: rb.Number
    end: rb.Number | float
    cell: Cell


class Grid:
    """The cells of a plan. `size` counts them, which by bands is a forecast until the work is done."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._outer = [axis for axis in plan.axes if axis.name != "distance"]
        self._lines = list(product(*(range(len(axis.given)) for axis in self._outer)))
        self._distance = next((axis for axis in plan.axes if axis.name == "distance"), _NOT_VARIED)
        self._place = [*plan.axes, _NOT_VARIED].index(self._distance)
        self._spans: dict[Line, list[Span]] = {}
        self._each = len(plan.rulesets) * (
            self._forecast() if self._distance.by_band else len(self._distance.given) or 1
        )
        self.size = self._each * len(self._lines)
        plan.check_size(self.size, roughly=self._distance.by_band)

    def work_out(self, progress: Progress | None) -> dict[str, list[Cell]]:
        """Each ruleset's cells, with the last axis changing fastest."""
        plan, done = self._plan, 0
        found: dict[str, dict[Line, list[Cell]]] = {label: {} for label in plan.rulesets}
        for line in self._in_working_order(self._lines):
            spans = self._spans.pop(line, None) or self._spans_of(line)
            if spans:
                self.size += len(spans) * len(found) - self._each
                plan.check_size(done + len(spans) * len(found))
            for label, lines in found.items():
                with self._placed(label, line):
                    cells = self._cells(label, line, spans)
                    lines[line] = list(self._reported(cells, done, progress) if progress else cells)
                done += len(lines[line])
        return {label: self._in_rows([lines[line] for line in self._lines]) for label, lines in found.items()}

    def steps(self, cells: Sequence[Cell]) -> list[Step]:
        """Cells that differ only in distance, with more worked out wherever the shot changes between two of them."""
        if self._distance is _NOT_VARIED:
            raise rb.InputError("the distance was not varied")
        if spanned := [Step(cell.span.start, cell.span.end, cell) for cell in cells if cell.span]:
            return sorted(spanned, key=lambda step: step[:2])
        label = cells[0].ruleset
        known: dict[Any, Cell] = {cell.at[self._place]: cell for cell in cells}
        values = zip(self._plan.axes, cells[0].at, strict=True)
        line = tuple(axis.values.index(value) for axis, value in values if axis is not self._distance)
        try:
            spans = across(self._merged(line, [label]), sorted(known))
        except rb.LimitError:
            spans = [Span.point(at) for at in sorted(known)]  # It changes too often to be followed.
        with self._placed(label, line):
            more = self._cells(label, line, [span for span in spans if span.at not in known])
            return [Step(span.start, span.end, known.get(span.at) or next(more)) for span in spans]

    def _reported(self, cells: Iterable[Cell], done: int, progress: Progress) -> Iterator[Cell]:
        for count, cell in enumerate(cells, done + 1):
            progress(count, self.size)
            yield cell

    def _forecast(self) -> int:
        """The spans of an average line, going by a few from all over, so that a vast grid is refused at once."""
        stride = max(1, len(self._lines) // _FORECAST)
        for line in self._in_working_order(self._lines[stride // 2 :: stride]):
            self._spans[line] = self._spans_of(line)
        return round(sum(map(len, self._spans.values())) / len(self._spans))

    def _in_working_order(self, lines: list[Line]) -> list[Line]:
        """Lines with the same ruleset values come together, so that each changed ruleset is loaded once."""
        changing = [place for place, axis in enumerate(self._outer) if axis.kind == "value"]
        return sorted(lines, key=lambda line: [line[place] for place in changing]) if changing else lines

    def _in_rows(self, lines: Sequence[list[Cell]]) -> list[Cell]:
        """The cells of the lines, with the distance back in its place among the axes."""
        inner = prod(len(axis.given) for axis in self._plan.axes[self._place + 1 :])
        blocks = (zip(*lines[start : start + inner], strict=True) for start in range(0, len(lines), inner))
        return list(chain.from_iterable(chain.from_iterable(blocks)))

    def _spans_of(self, line: Line) -> list[Span]:
        return self._merged(line, self._plan.rulesets) if self._distance.by_band else []

    def _merged(self, line: Line, labels: Iterable[str]) -> list[Span]:
        shots = []
        for label in labels:
            with self._placed(label, line):
                maker, inputs = self._shot(label, line)
                shots += maker.spans(inputs, self._distance.unit)
        return merged(shots)

    def _cells(self, label: str, line: Line, spans: Sequence[Span]) -> Iterator[Cell]:
        values = tuple([axis.values[place] for axis, place in zip(self._outer, line, strict=True)])
        before, after = values[: self._place], values[self._place :]
        maker, inputs = self._shot(label, line)
        if self._distance is _NOT_VARIED:
            return iter([maker.cell(inputs, values)])
        if not spans:
            return maker.along(inputs, self._distance, before, after)
        shots = (maker.at_distance(inputs, str(Measured(span.at, self._distance.unit))) for span in spans)
        return map(maker.cell, shots, [(*before, span.at, *after) for span in spans], spans)

    def _shot(self, label: str, line: Line) -> tuple[CellMaker, dict[str, Any]]:
        places = zip(self._outer, line, strict=True)
        return self._plan.shot(label, [(axis, axis.given[place]) for axis, place in places])

    @contextmanager
    def _placed(self, label: str, line: Line) -> Iterator[None]:
        """Say in an error where the sweep had got to."""
        try:
            yield
        except (rb.InputError, rb.LimitError) as error:
            axes = zip(self._outer, line, strict=True)
            where = ", ".join([label, *(f"{axis.name}={axis.text(axis.values[place])}" for axis, place in axes)])
            error.args = (f"{where}: {error.args[0]}", *error.args[1:])
            raise
