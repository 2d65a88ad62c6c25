"""A sweep's steps over distance, made fit to draw."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import inf

from rangeband_balance import Cell, Step, Sweep

_BEYOND = 1.25  # A band with no limit is drawn this far past the last edge.


def steps_of(result: Sweep, rows: Iterable[Sequence[Cell]]) -> list[list[Step]]:
    """The steps of each row of cells, in which one that goes on for ever ends a little past all the others."""
    found = [result.stretches(cells) for cells in rows]
    farthest = max(float(end) for steps in found for step in steps for end in step[:2] if end != inf)
    edge = _BEYOND * farthest or 1.0
    return [[step._replace(end=edge) if step.end == inf else step for step in steps] for steps in found]


def lone_points(steps: Sequence[Step]) -> list[Step]:
    """The steps that are one distance. The first of a listed sweep is only where its line begins."""
    begins_a_line = len(steps) > 1 and steps[0].end == steps[1].start and steps[1].start < steps[1].end
    return [step for step in (steps[1:] if begins_a_line else steps) if step.start == step.end]


def has_gaps(steps: Sequence[Step]) -> bool:
    """Whether the rules cannot be followed somewhere, so that only points are known there."""
    return any(near.end != far.start for near, far in pairwise(steps))
