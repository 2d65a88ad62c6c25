"""The distances that a cell stands for: the engine's stretches, cut wherever any of the compared shots changes."""

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

import rangeband as rb

# A place between distances: just before this distance or, with `True`, just after it.
_Cut = tuple[Any, bool]
NEAREST, FARTHEST = (0, False), (inf, False)


class Span(NamedTuple):
    """Distances in a sweep's unit. `end` is `inf` where they go on for ever, and `at` is the one that stands for all.

    Where the rules are not `followed`, a span is one point, and says nothing of the distances around it.
    """

    start: rb.Number
    end: rb.Number | float
    includes_start: bool
    includes_end: bool
    at: rb.Number
    followed: bool = True

    @staticmethod
    def point(at: rb.Number) -> "Span":
        return Span(at, at, True, True, at, followed=False)

    @staticmethod
    def between(near: _Cut, far: _Cut, followed: bool = True) -> "Span":
        (start, after_start), (end, after_end) = near, far
        if end == inf:
            return Span(start, end, not after_start, False, start + 1, followed)
        at = end if after_end else rb.simplest(Fraction(start + end, 2))
        return Span(start, end, not after_start, after_end, at, followed)

    @property
    def is_point(self) -> bool:
        return self.start == self.end

    @property
    def near(self) -> _Cut:
        return self.start, not self.includes_start

    @property
    def far(self) -> _Cut:
        return self.end, self.includes_end

    def text(self, unit: str) -> str:
        """Its ends in words, as in `over 30 to 75 m`."""
        return rb.span_text(self.near, self.far, unit)


def common_unit(rulesets: Sequence[rb.Ruleset]) -> str:
    for unit in rulesets[0].units.names:
        if all(unit in rules.units.names for rules in rulesets):
            return unit
    units = "; ".join(f"{rules.name} has {', '.join(rules.units.names)}" for rules in rulesets)
    raise rb.InputError(f"these rulesets share no unit of distance: {units}")


def spans_of(rules: rb.Ruleset, stretches: Sequence[rb.Stretch], unit: str) -> list[Span]:
    """One shot's spans from 0 to its reach. What lies between the engine's points is a span that is not followed."""
    unit = rules.units.find(unit)
    spans, reached = [], NEAREST
    for each in stretches:
        start = rules.units.convert(each.start, unit)
        end = inf if each.end is None else rules.units.convert(each.end, unit)
        span = Span.between((start, not each.includes_start), (end, each.includes_end), each.followed)
        if span.near != reached:
            spans.append(Span.between(reached, span.near, followed=False))
        if end != inf or not isinstance(each.shot, rb.Refusal):
            spans.append(span)
        reached = span.far
    if reached != FARTHEST:
        spans.append(Span.between(reached, FARTHEST, followed=False))
    return spans


def as_points(spans: Sequence[Span]) -> list[Span]:
    """For an answer that changes inside a stretch: each span is known only at the distance that stands for it."""
    return [span._replace(followed=False) for span in spans] + [Span.point(span.at) for span in spans if span.followed]


def merged(shots: Sequence[Sequence[Span]]) -> list[Span]:
    """The spans in which none of the shots changes. Where one is known only at points, so are they all."""
    cuts = sorted({span.far for spans in shots for span in spans})
    unknown = [span for spans in shots for span in spans if not span.followed]
    doubtful = {far for span in unknown for far in cuts[bisect_right(cuts, span.near) : bisect_right(cuts, span.far)]}
    found = []
    for near, far in pairwise([NEAREST, *cuts] if cuts else [NEAREST, FARTHEST]):
        span = Span.between(near, far)
        if far not in doubtful:
            found.append(span)
        elif span.includes_end:
            found.append(Span.point(span.at))
    return found


def across(spans: Sequence[Span], points: Sequence[rb.Number]) -> list[Span]:
    """The spans from the first of some points to the last, with each point that none of them holds."""
    near, far = (points[0], True), (points[-1], True)
    if spans and spans[-1].followed and spans[-1].far < far:
        spans = [*spans, Span.between(spans[-1].far, far)]  # Out of reach.
    inside = (span for span in spans if span.far > near and span.near < far and near < far)
    found = [Span.between(max(span.near, near), min(span.far, far), span.followed) for span in inside]
    ends = [span.far for span in found]
    for at in points:
        place = bisect_right(ends, (at, False))
        if place == len(ends) or found[place].near > (at, False):
            found.append(Span.point(at))
    return sorted(found, key=lambda span: span.near)
