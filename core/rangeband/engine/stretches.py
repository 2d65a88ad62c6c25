"""The stretches of distance within which a shot does not change, found by following the distance through the rules."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import groupby
from math import floor
from typing import Any, NamedTuple

from rangeband import limits
from rangeband.engine.prepared import Prepared
from rangeband.errors import LimitError, PluginError, Refusal
from rangeband.exact import Number, decimal_text, simplest
from rangeband.followed import Cut, Trail
from rangeband.units import Units

_NEAREST = Cut(0, after=False)
_FARTHEST = Cut(limits.NUMBER, after=True)
_POINTS = 4  # For each stretch that cannot be followed.

# Takes the distance, as typed text or as a number that is being followed.
Prepare = Callable[[Any], Prepared]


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

    def holds(self, distance: Number) -> bool:
        begun = distance > self.start or (self.includes_start and distance == self.start)
        return begun and (self.end is None or distance < self.end or (self.includes_end and distance == self.end))

    def text(self, units: Units, unit: str | None = None) -> str:
        """Its ends in words, as in `over 30 to 75 m`."""
        unit = unit or units.default
        start = decimal_text(units.convert(self.start, unit))
        if self.end is None:
            return f"{start} {unit} or more" if self.includes_start else f"over {start} {unit}"
        if self.start == self.end:
            return f"at {start} {unit}"
        end = decimal_text(units.convert(self.end, unit))
        return f"{'' if self.includes_start else 'over '}{start} to {'' if self.includes_end else 'under '}{end} {unit}"


class _Piece(NamedTuple):
    """What one run of the rules covers. Neighbours with an equal `sameness` are one stretch."""

    near: Cut
    far: Cut
    followed: bool
    sameness: object


def find_stretches(prepare: Prepare, units: Units, *, dice: bool = True) -> tuple[Stretch, ...]:
    """Every stretch from 0 outwards. With `dice` false, what the dice hooks make of the distance is left aside."""
    stretches: list[Stretch] = []
    for (followed, _), alike in groupby(_pieces(prepare, units, dice), lambda each: (each.followed, each.sameness)):
        pieces = list(alike)
        if followed:
            near, far = pieces[0].near, pieces[-1].far
            stretches.append(_stretch(prepare, units, near, far, _within(near, far, units)))
        else:
            stretches += [point for piece in pieces for point in _points(prepare, units, piece)]
    return tuple(stretches)


def stretch_around(prepare: Prepare, units: Units, distance: Number) -> Stretch:
    """A stretch that holds one distance. Its neighbours are not run, so the same shot may go on past its ends."""
    piece = _follow(prepare, distance, _NEAREST, _FARTHEST, dice=True)
    if piece.followed:
        return _stretch(prepare, units, piece.near, piece.far, distance)
    return _point(prepare, units, distance)


def everywhere(prepare: Callable[[], Prepared]) -> Stretch:
    """The one stretch of a game that has no distances."""
    return Stretch(0, None, True, False, 0, "", _shot(prepare))


def _pieces(prepare: Prepare, units: Units, dice: bool) -> list[_Piece]:
    """Run the rules somewhere in each gap, and see how much of the gap that covers."""
    last = _follow(prepare, limits.NUMBER, _NEAREST, _FARTHEST, dice)
    if last.near.distance > limits.NUMBER // 2:
        # The rules go on turning for ever, in a band with no limit, so only the nearer part is followed.
        last = _Piece(Cut(_horizon(prepare, units), after=True), _FARTHEST, False, None)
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
    sameness: object
    try:
        prepared = prepare(trail.distance)
        sameness = _sameness(prepared)
        if dice and trail.is_in(prepared.dice_are_given):
            before = trail.near, trail.far
            _ = prepared.odds().means  # Every branch of every dice hook has now run.
            if (trail.near, trail.far) != before:
                sameness = at
    except Refusal as refusal:
        return _Piece(trail.near, trail.far, not trail.lost, refusal.rule)
    except (PluginError, LimitError):
        # The shot at each point will raise it again, unless following was its cause.
        return _Piece(trail.near, trail.far, False, None)
    return _Piece(trail.near, trail.far, not trail.lost, None if trail.lost else sameness)


def _sameness(prepared: Prepared) -> Any:
    """All that the odds and the sum rest on. The words may differ, as when they give a missile's time of flight."""
    planned = [
        (attack.target, attack.values, [(roll.name, roll.spec, part) for roll, part in attack.shares])
        for attack in prepared.action.attacks
    ]
    sums = [(attack.band, attack.modifiers, attack.facts) for attack in prepared.attacks]
    return (
        planned,
        sums,
        [(setup.to_hit, setup.on_hit) for setup in prepared.setups],
        prepared.action.measures,
        prepared.kept,
    )


def _horizon(prepare: Prepare, units: Units) -> Number:
    """Well past the last band that has a limit."""
    ends: list[Number] = [25 * _unit(units)]
    with suppress(Refusal):
        farthest = prepare(_typed(limits.NUMBER, units))
        bands = [band for attack in farthest.attacks for band in farthest.rules.bands_of(attack.shot)]
        ends += [band.limit for band in bands if band.limit < limits.NUMBER]
    return 4 * max(ends)


def _stretch(prepare: Prepare, units: Units, near: Cut, far: Cut, at: Number) -> Stretch:
    typed = _typed(at, units)
    end = None if far == _FARTHEST else simplest(far.distance)
    includes_end = end is not None and far.after
    return Stretch(simplest(near.distance), end, not near.after, includes_end, at, typed, _shot(lambda: prepare(typed)))


def _point(prepare: Prepare, units: Units, at: Number) -> Stretch:
    return _stretch(prepare, units, Cut(at, after=False), Cut(at, after=True), at)._replace(followed=False)


def _shot(prepare: Callable[[], Prepared]) -> Prepared | Refusal:
    try:
        return prepare()
    except Refusal as refusal:
        return refusal


def _points(prepare: Prepare, units: Units, piece: _Piece) -> Iterator[Stretch]:
    start, unit = piece.near.distance, _unit(units)
    end = max(2 * start, 100 * unit) if piece.far == _FARTHEST else _within(piece.near, piece.far, units)
    steps = (start + (end - start) * Fraction(step, _POINTS) for step in range(1, _POINTS))
    rounded = {floor(step / unit) * unit for step in steps}
    for at in sorted({at for at in rounded if at > start} | {end}):
        yield _point(prepare, units, simplest(at))


def _within(near: Cut, far: Cut, units: Units) -> Number:
    """The far end if that is included, and otherwise a round distance close to it."""
    unit = _unit(units)
    if far == _FARTHEST:
        return simplest((near.distance // unit + 1) * unit)
    if far.after:
        return simplest(far.distance)
    while Cut(at := (-(-far.distance // unit) - 1) * unit, after=False) < near:
        unit /= 10
    return simplest(at)


def _unit(units: Units) -> Fraction:
    return Fraction(units.parse(f"1 {units.default}"))


def _typed(distance: Number, units: Units) -> str:
    amount = units.convert(distance)
    return f"{amount if 10**6 % amount.denominator else decimal_text(amount, 6)} {units.default}"
