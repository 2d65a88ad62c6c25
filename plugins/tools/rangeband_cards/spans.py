"""Spans of distance within which none of several shots changes, and their ends in words."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_cards.parts import Cell
from rangeband_cards.shots import Reading, Shots

Edge = tuple[Any, bool]  # A distance, and whether the edge lies just after it or just before.

_NEAREST: Edge = (0, False)


class Span(NamedTuple):
    """`readings` has each shot, or `None` where it is refused. `follows` says that it begins where the last ended."""

    near: Edge
    far: Edge
    readings: Sequence[Reading | None]
    follows: bool

    @property
    def first(self) -> Reading:
        return next(filter(None, self.readings))


def spans(shots: Sequence[Shots]) -> Iterator[Span]:
    """The spans in which any of the shots is allowed. Where the rules cannot be followed, they are single points."""
    each_shots = [[(stretch.near, stretch.far, reading) for stretch, reading in each.stretches] for each in shots]
    edges = sorted({edge for stretches in each_shots for near, far, _ in stretches for edge in (near, far)})
    reached = _NEAREST
    for near, far in pairwise(edges):
        readings = []
        for each, stretches in zip(shots, each_shots, strict=True):
            while stretches and stretches[0][1] <= near:
                del stretches[0]
            if stretches and stretches[0][0] <= near:
                readings.append(stretches[0][2])
            elif near[0] == far[0]:
                readings.append(each.at(f"{each.rules.units.convert(near[0])} {each.rules.units.default}"))
        if len(readings) == len(shots) and any(readings):
            yield Span(near, far, readings, follows=near == reached)
            reached = far


def merged(shots: Sequence[Shots], shown: Callable[[Span], Hashable]) -> list[tuple[Span, Any]]:
    """Each span with what is `shown` of it. Neighbours that show the same are one."""
    found: list[tuple[Span, Any]] = []
    for span in spans(shots):
        content = shown(span)
        if found and span.follows and found[-1][1] == content:
            found[-1] = found[-1][0]._replace(far=span.far), content
        else:
            found.append((span, content))
    return found


def limit_cell(span: Span, unit: str | None = None) -> Cell:
    """A span's far end, and its near end too if there is a gap before it."""
    first = span.first
    return first.shots.once((span.near, span.far, span.follows, first.band, unit), lambda: _limit_cell(span, unit))


def _limit_cell(span: Span, unit: str | None) -> Cell:
    rules = span.first.shots.rules
    (start, after_start), (end, after_end) = span.near, span.far
    near = rb.decimal_text(rules.units.convert(start, unit))
    if end == inf:
        return Cell("any" if span.follows else f"over {near}" if after_start else f"from {near}")
    if start == end:
        return Cell(f"at {near}")
    far = rb.decimal_text(rules.units.limit(end, unit))
    if not after_end and rules.units.limit(end, unit) == rules.units.convert(end, unit):
        far = f"<{far}"
    text = far if span.follows else f">{near}–{far}" if after_start else f"{near}–{far}"
    return Cell(text, stand_ins=_stand_ins_of_the_ends(span))


def span_text(span: Span) -> str:
    units = span.first.shots.rules.units
    near, far = ((at if at == inf else units.convert(at), after) for at, after in (span.near, span.far))
    return rb.span_text(near, far, units.default)


def _stand_ins_of_the_ends(span: Span) -> tuple[str, ...]:
    rules, band = span.first.shots.rules, span.first.band
    if not rules.stand_ins(band.uses):
        return ()
    if not span.follows:
        return rules.stand_ins(band.uses)
    if span.far[0] != band.limit:
        return ()
    # A band's `uses` begin with those of the limit before it, which this limit does not rest on.
    own: tuple[rb.Keys, ...] = ()
    before: tuple[rb.Keys, ...] = ()
    for each in rules.bands_of(span.first.attack.shot):
        own = each.uses[len(before) :] if each.uses[: len(before)] == before else each.uses
        if each.name == band.name:
            break
        before = before if each.closed else own
    return rules.stand_ins(own)
