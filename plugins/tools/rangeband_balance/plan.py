"""A sweep checked and counted, before any cell is worked out."""

import os
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

import attrs

import rangeband as rb
from rangeband_balance import limits
from rangeband_balance.axes import Axis, Value, Vary, read_axes
from rangeband_balance.bands import band_distances, common_unit, edges_of
from rangeband_balance.cells import HIT, Cell, Entrant, Method, Quantity
from rangeband_balance.sharing import share_events, share_inputs, sharing_notes
from rangeband_balance.spelling import Measured

Rules = rb.Ruleset | str | os.PathLike[str]
Point = tuple[tuple[Any, ...], tuple[Value, ...]]  # What the rules are given, and the same as values.
_FORECAST = 1_000


def load(rulesets: Rules | Iterable[Rules]) -> list[rb.Ruleset]:
    listed = [rulesets] if isinstance(rulesets, rb.Ruleset | str | os.PathLike) else list(rulesets)
    if not listed:
        raise rb.InputError("expected a ruleset, got none")
    if len(listed) > limits.RULESETS:
        raise rb.LimitError(f"{len(listed)} rulesets are past the limit of {limits.RULESETS}")
    return [each if isinstance(each, rb.Ruleset) else rb.load_ruleset(each) for each in listed]


class Plan:
    """What will be worked out. It raises every error that can be known beforehand, and `size` counts the cells."""

    def __init__(
        self,
        rulesets: Sequence[rb.Ruleset],
        inputs: Mapping[str, Any],
        vary: Vary,
        events: Iterable[str] = (),
        *,
        samples: int | None = None,
        seed: int | None = None,
        cells: int = limits.CELLS,
        work: int = rb.limits.WORK,
    ) -> None:
        if seed is not None and samples is None:
            raise rb.InputError("a seed needs --samples: exact odds roll no dice")
        self.samples = samples
        self.seed = secrets.randbelow(10**9) if samples is not None and seed is None else seed
        self.events = tuple(dict.fromkeys([events] if isinstance(events, str) else events))
        self.axes = read_axes(rulesets, vary, cells)
        self.axes.sort(key=lambda axis: axis.by_band)  # The bands depend on every other input.
        if self.axes and self.axes[-1].by_band:
            self.axes[-1] = attrs.evolve(self.axes[-1], unit=common_unit(rulesets))
        labelled = _labelled(rulesets)
        fixed, taken = share_inputs(labelled, inputs, self.axes), share_events(labelled, self.events)
        method = Method(samples, self.seed, work)
        self.entrants = [
            Entrant(label, rules, fixed[label], self.axes, taken[label], method) for label, rules in labelled.items()
        ]
        self.notes = sharing_notes(labelled, [*inputs, *(axis.name for axis in self.axes)], taken)
        replaced = (
            axis.name for axis in self.axes if rb.find_name(axis.name, [k for k in inputs if inputs[k] is not None])
        )
        self.notes += [f"{name} is varied, so its fixed value was not used." for name in replaced]
        measures = {name: measure.label for rules in rulesets for name, measure in rules.measures.items()}
        means = (Quantity.mean(name, label) for name, label in measures.items())
        self.quantities = (HIT, *map(Quantity.chance, self.events), *means)
        self._points = list(self._grid(min(cells, limits.CELLS)))
        self.size = len(self._points) * len(rulesets)
        if samples is not None and samples * self.size > limits.ROLLS:
            rolls = f"{samples:,} rolls in each of {self.size:,} cells"
            raise rb.LimitError(f"samples: {rolls} are past the limit of {limits.ROLLS:,} in all")

    def quantity(self, name: str) -> Quantity:
        named = {each.measure or each.event or each.key: each for each in self.quantities}
        known = {each.key: each for each in self.quantities} | named
        if (found := rb.find_name(name, known)) is None:
            raise rb.InputError(rb.unknown("measure", name, named))
        return known[found]

    def work_out(self, progress: Callable[[int, int], object] | None) -> list[Cell]:
        """The cells, ruleset by ruleset."""
        cells = []
        for entrant in self.entrants:
            for given, at in self._points:
                try:
                    cells.append(entrant.cell(entrant.inputs(given), at))
                except (rb.InputError, rb.LimitError) as error:
                    place = ", ".join([entrant.label, *filter(None, [place_text(self.axes, at)])])
                    raise type(error)(f"{place}: {error}") from None
                if progress:
                    progress(len(cells), self.size)
        return cells

    def _grid(self, most: int) -> Iterator[Point]:
        listed = [axis for axis in self.axes if not axis.by_band]
        points = zip(product(*(axis.given for axis in listed)), product(*(axis.values for axis in listed)), strict=True)
        if len(listed) == len(self.axes):
            yield from points
            return
        unit, count, total = self.axes[-1].unit, 0, prod(len(axis.given) for axis in listed)
        for done, (given, at) in enumerate(points, 1):
            distances = band_distances(edges_of(((each.rules, each.inputs(given)) for each in self.entrants), unit))
            count += len(distances) * len(self.entrants)
            # Finding every band of a vast grid is slow, so its first part stands for the whole.
            limits.check_cells(count * total // done if done == _FORECAST else count, most, roughly=True)
            for distance, ends in distances.items():
                self.axes[-1].covers[*at, distance] = ends
                yield (*given, str(Measured(distance, unit))), (*at, distance)


def place_text(axes: Sequence[Axis], at: Sequence[Value]) -> str:
    return ", ".join(f"{axis.name}={axis.text(value)}" for axis, value in zip(axes, at, strict=True))


def _labelled(rulesets: Sequence[rb.Ruleset]) -> dict[str, rb.Ruleset]:
    """Rulesets of one name are told apart by the plugins that they add, or else by number."""
    labelled: dict[str, rb.Ruleset] = {}
    for number, rules in enumerate(rulesets, 1):
        twin = labelled.get(rules.name, rules)
        label = " + ".join([rules.name, *(name for name in rules.plugins if name not in twin.plugins)])
        labelled[f"{label} ({number})" if label in labelled else label] = rules
    return labelled
