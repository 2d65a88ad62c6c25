"""The stretches of distance within which a shot does not change, found by following the distance through the rules."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from math import floor, inf
from typing import Any, NamedTuple

from rangeband import limits
from rangeband.dice.notation import Notation
from rangeband.engine.prepared import Prepared
from rangeband.errors import LimitError, PluginError, Refusal
from rangeband.exact import Number, decimal_text, simplest
from rangeband.followed import Cut, Trail
from rangeband.formula.formula import Formula, Template
from rangeband.rules.rulebook import Rulebook
from rangeband.units import Units

_NEAREST = Cut(0, after=False)
_FARTHEST = Cut(limits.NUMBER, after=True)
_POINTS = 4  # For each stretch that cannot be followed.
_OF_THE_RULES = (Rulebook, Formula, Template, Notation)  # These are made before any shot.

# Takes the distance, as typed text or as a number that is being followed.
Prepare = Callable[[Any], Prepared]
Edge = tuple[Any, bool]  # A distance, which may be `inf`, and whether the edge lies just after it or just before.


class Stretch(NamedTuple):
    """Distances, in the base unit, at which a shot is the same. `end` is `None` where it goes on for ever.

    `shot` is the shot at `at`, or its refusal, and `distance` is `at` as one would type it.
    Where the rules cannot be `followed`, a stretch is one point, and says nothing of those around it.
    """

    start: Number
    end: Number | None
    includes_start: bool
    includes_end: bool
    at: Number
    distance: str
    shot: Prepared | Refusal
    followed: bool = True

    @property
    def near(self) -> Edge:
        return self.start, not self.includes_start

    @property
    def far(self) -> Edge:
        return inf if self.end is None else self.end, self.includes_end

    def holds(self, distance: Number) -> bool:
        return self.near <= (distance, False) < self.far

    def text(self, units: Units, unit: str | None = None) -> str:
        """Its ends in words, as in `over 30 to 75 m`."""
        near, far = ((at if at == inf else units.convert(at, unit), after) for at, after in (self.near, self.far))
        return span_text(near, far, unit or units.default)


def span_text(near: Edge, far: Edge, unit: str) -> str:
    """The distances between two edges, which are in `unit`, in words."""
    (start, after_start), (end, after_end) = near, far
    first = decimal_text(start)
    if end == inf:
        return f"over {first} {unit}" if after_start else f"{first} {unit} or more"
    if start == end:
        return f"at {first} {unit}"
    return f"{'over ' if after_start else ''}{first} to {'' if after_end else 'under '}{decimal_text(end)} {unit}"


class _Piece(NamedTuple):
    """What one run of the rules, at `at`, covers. Neighbours with an equal `sameness` are one stretch.

    `shot` is the run itself, if it kept nothing that was made from the distance, and so need not be made again.
    """

    near: Cut
    far: Cut
    followed: bool
    sameness: object = None
    at: Number = 0
    shot: Prepared | None = None


class _Sameness:
    """Equal for shots whose odds and sums are. The words may differ, as when they give a missile's time of flight."""

    def __init__(self, prepared: Prepared) -> None:
        self._prepared = prepared
        self._bands = prepared.bands

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Sameness) and self._bands == other._bands and self._all() == other._all()

    def _all(self) -> object:
        prepared = self._prepared
        planned = [attack.values for attack in prepared.action.attacks]
        sums = [(found.band, found.modifiers, found.setup.facts) for found in prepared._assessments()]
        # The whole shot, which a dice hook may take, is left aside: following has shown what they make of it.
        for_the_dice = [
            (plan.likeness, [(kind.to_hit, kind.on_hit, kind.kept) for kind in kinds])
            for _, plan, _, _, kinds in prepared._planned
        ]
        return planned, sums, for_the_dice


def find_stretches(prepare: Prepare, units: Units, *, dice: bool = True) -> tuple[Stretch, ...]:
    """Every stretch from 0 outwards. With `dice` false, what the dice hooks make of the distance is left aside."""
    stretches: list[Stretch] = []
    for (followed, _), alike in groupby(_pieces(prepare, units, dice), lambda each: (each.followed, each.sameness)):
        pieces = list(alike)
        if followed:
            near, last = pieces[0].near, pieces[-1]
            stretches.append(_stretch(prepare, units, last._replace(near=near), _within(near, last.far, units)))
        else:
            stretches += [point for piece in pieces for point in _points(prepare, units, piece)]
    return tuple(stretches)


def everywhere(prepare: Callable[[], Prepared]) -> Stretch:
    """The one stretch of a game that has no distances."""
    return Stretch(0, None, True, False, 0, "", _shot(prepare))


def _pieces(prepare: Prepare, units: Units, dice: bool) -> list[_Piece]:
    """Run the rules somewhere in each gap, and see how much of the gap that covers."""
    last = _follow(prepare, limits.NUMBER, _NEAREST, _FARTHEST, dice)
    if last.near.distance > limits.NUMBER // 2:
        # The rules go on turning for ever, in a band with no limit, so only the nearer part is followed.
        last = _Piece(Cut(_horizon(prepare, units), after=True), _FARTHEST, followed=False)
    pieces, gaps = [last], [(_NEAREST, last.near)]
    while gaps:
        near, far = gaps.pop()
        if near == far:
            continue
        if len(pieces) > limits.STRETCHES:
            raise LimitError(
                f"the shot changes with distance more often than the limit of {limits.STRETCHES:,}: list the distances"
            )
        piece = _follow(prepare, _within(near, far, units), near, far, dice)
        pieces.append(piece)
        gaps += [(near, piece.near), (piece.far, far)]
    return sorted(pieces, key=lambda piece: piece.near)


def _follow(prepare: Prepare, at: Number, near: Cut, far: Cut, dice: bool) -> _Piece:
    trail = Trail(at, near, far)
    try:
        prepared = prepare(trail.distance)
        sameness: object = _Sameness(prepared)
        read = not prepared._remarks.banded
        kept = read and trail.is_in(prepared.likeness, closed=_OF_THE_RULES)
        if kept and dice:
            before = trail.near, trail.far
            _ = prepared.odds().means  # Every branch of every dice hook has now run.
            if (trail.near, trail.far) != before:
                sameness = at
    except Refusal as refusal:
        return _Piece(trail.near, trail.far, not trail.lost, refusal.rule)
    except (PluginError, LimitError):
        # The shot at each point will raise it again, unless following was its cause.
        return _Piece(trail.near, trail.far, followed=False)
    if trail.lost:
        return _Piece(trail.near, trail.far, followed=False)
    shot = prepared._with_distance(at)
    kept = kept or (read and trail.is_in(*_values_and_bands(shot), closed=_OF_THE_RULES))
    return _Piece(trail.near, trail.far, True, sameness, at, None if kept else shot)


def _values_and_bands(prepared: Prepared) -> Iterator[object]:
    for volley in prepared._planned:
        yield volley.values
        yield from (attack.values for attack in volley.action.attacks)
        yield from ((band.limit, band.minimum) for band in {found.band for found in volley.assessments} if band)


def _horizon(prepare: Prepare, units: Units) -> Number:
    """Well past the last band that has a limit."""
    ends: list[Number] = [25 * _unit(units)]
    with suppress(Refusal):
        farthest = prepare(_typed(limits.NUMBER, units))
        bands = [band for attack in farthest.attacks for band in farthest.rules.bands_of(attack.shot)]
        ends += [band.limit for band in bands if band.limit < limits.NUMBER]
    return 4 * max(ends)


def _stretch(prepare: Prepare, units: Units, piece: _Piece, at: Number) -> Stretch:
    near, far, typed = piece.near, piece.far, _typed(at, units)
    shot = piece.shot if piece.shot and piece.at == at else _shot(lambda: prepare(typed))
    end = None if far == _FARTHEST else simplest(far.distance)
    includes_end = end is not None and far.after
    return Stretch(simplest(near.distance), end, not near.after, includes_end, at, typed, shot, piece.followed)


def _point(prepare: Prepare, units: Units, at: Number) -> Stretch:
    return _stretch(prepare, units, _Piece(Cut(at, after=False), Cut(at, after=True), followed=False), at)


def _shot(prepare: Callable[[], Prepared]) -> Prepared | Refusal:
    try:
        return prepare()
    except Refusal as refusal:
        refusal.__context__ = None  # A traceback would keep every caller's values alive.
        return refusal.with_traceback(None)


def _points(prepare: Prepare, units: Units, piece: _Piece) -> Iterator[Stretch]:
    start, unit = piece.near.distance, _unit(units)
    end = max(2 * start, 100 * unit) if piece.far == _FARTHEST else _within(piece.near, piece.far, units)
    steps = (start + (end - start) * Fraction(step, _POINTS) for step in range(1, _POINTS))
    rounded = {floor(step / unit) * unit for step in steps}
    for at in sorted({at for at in rounded if at > start} | {end}):
        yield _point(prepare, units, simplest(at))


def _within(near: Cut, far: Cut, units: Units) -> Number:
    """The far end if that is included, and otherwise a round distance close to it."""
    if far.after and far != _FARTHEST:
        return simplest(far.distance)
    unit = _unit(units)
    if far == _FARTHEST:
        return simplest((near.distance // unit + 1) * unit)
    while Cut(at := (-(-far.distance // unit) - 1) * unit, after=False) < near:
        unit /= 10
    return simplest(at)


def _unit(units: Units) -> Fraction:
    return Fraction(units.parse(f"1 {units.default}"))


@lru_cache(maxsize=4096)
def _typed(distance: Number, units: Units) -> str:
    amount = units.convert(distance)
    return f"{amount if 10**6 % amount.denominator else decimal_text(amount, 6)} {units.default}"
