"""Where the bands end, for a distance that goes by band and for steps that break at the true edges."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_balance.cells import Cell, Entrant
from rangeband_balance.spelling import Measured
from rangeband_balance.turns import turns


class Edges(NamedTuple):
    """A band includes its limit, but a minimum range refuses only what lies under it."""

    limits: set[rb.Number]
    minimums: set[rb.Number]


class Stretch(NamedTuple):
    """The distances over `start` and up to `end`, and the cell that stands for them."""

    start: rb.Number
    end: rb.Number
    cell: Cell


def common_unit(rulesets: Sequence[rb.Ruleset]) -> str:
    for unit in rulesets[0].units.names:
        if all(unit in rules.units.names for rules in rulesets):
            return unit
    units = "; ".join(f"{rules.name} has {', '.join(rules.units.names)}" for rules in rulesets)
    raise rb.InputError(f"these rulesets share no unit of distance: {units}")


def edges_of(shots: Iterable[tuple[rb.Ruleset, Mapping[str, Any]]], unit: str) -> Edges:
    """Where any of these shots changes: at its bands' ends, and wherever a rule turns inside a band."""
    edges = Edges(set(), set())
    for rules, inputs in shots:
        own, found = rules.units.find(unit), Edges(set(), set())
        for ranges in _ranges(rules, inputs):
            found.limits.update(rules.units.convert(band.limit, own) for band in ranges.bands)
            found.minimums.update(rules.units.convert(band.minimum, own) for band in ranges.bands if band.minimum)
        for start, end in pairwise(sorted({0} | found.limits | found.minimums)):
            for turn, included in turns(rules, inputs, start, end, own):
                (found.limits if included else found.minimums).add(turn)
        edges.limits.update(found.limits)
        edges.minimums.update(found.minimums)
    return edges


def _ranges(rules: rb.Ruleset, inputs: Mapping[str, Any]) -> Iterator[rb.Ranges]:
    """The bands of each weapon that the inputs name. Their faults are left for the cell to report."""
    naming = {name: value for name, value in inputs.items() if names_a_weapon(rules, name)}
    try:
        named = rules.inputs.read(naming).values()
        for weapon in [each for value in named for each in (value if isinstance(value, tuple) else [value])] or [None]:
            yield rules.ranges({**inputs, "weapon": weapon})
    except (rb.InputError, rb.Refusal):
        return


def names_a_weapon(rules: rb.Ruleset, name: str) -> bool:
    """`weapon`, or a list of weapons that a game takes in its place."""
    spec = rules.inputs.get(name)
    return spec is not None and (name == "weapon" or (spec.table == "weapons" and spec.many))


def band_distances(edges: Edges) -> dict[rb.Number, tuple[str, str]]:
    """One distance for each stretch in which nothing changes, with the stretch's two ends in words."""
    found = {}
    for start, end in pairwise(sorted({0} | edges.limits | edges.minimums)):
        near, far = rb.decimal_text(start), rb.decimal_text(end)
        opening = "0" if not start else near if start in edges.minimums - edges.limits else f"over {near}"
        found[_standing_for(start, end, edges)] = (opening, f"under {far}" if end in edges.minimums else far)
        if end in edges.minimums & edges.limits:
            found[end] = (far, far)
    return found or {0: ("0", "0")}


def _standing_for(start: rb.Number, end: rb.Number, edges: Edges) -> rb.Number:
    return rb.simplest(Fraction(start + end, 2)) if end in edges.minimums else end


def stretches(entrant: Entrant, cells: Sequence[Cell], index: int, unit: str, from_zero: bool) -> list[Stretch]:
    """Cells that differ only in distance, with more worked out wherever a band ends between two of them."""
    known: dict[Any, Cell] = {cell.at[index]: cell for cell in cells}
    first, last, model = 0 if from_zero else min(known), max(known), cells[0]
    edges = edges_of([(entrant.rules, model.inputs)], unit)
    knots = sorted({first, *known, *(edge for edge in edges.limits | edges.minimums if first < edge < last)})

    def cell_at(distance: rb.Number) -> Cell:
        inputs = {**model.inputs, "distance": str(Measured(distance, unit))}
        return entrant.cell(inputs, (*model.at[:index], distance, *model.at[index + 1 :]))

    found = [] if from_zero and last else [Stretch(first, first, known[first])]
    for start, end in pairwise(knots):
        distance = _standing_for(start, end, edges)
        found.append(Stretch(start, end, known.get(distance) or cell_at(distance)))
    return found
