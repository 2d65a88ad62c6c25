"""Running a formula on every value between two bounds at once, to learn where a total stops mattering."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any

import rangeband as rb

Bound = int | Fraction | float  # The only floats are the infinities.
Judge = Callable[[Mapping[str, Any]], object]

_MOST_BRANCHES = 200


class _Unsettled(Exception):
    """The answer cannot be told for the whole span."""


class _Guesses:
    """The answers given to comparisons that could go either way. Each run of a formula tries another series."""

    def __init__(self, planned: list[bool]) -> None:
        self.planned = planned
        self.given: list[bool] = []

    def next(self) -> bool:
        self.given.append(len(self.given) < len(self.planned) and self.planned[len(self.given)])
        return self.given[-1]


class Span:
    """Any number from `low` to `high`. Nothing that depends on a `watched` one may be guessed."""

    def __init__(self, low: Bound, high: Bound, guesses: _Guesses, watched: bool) -> None:
        self.low = low
        self.high = high
        self.guesses = guesses
        self.watched = watched

    def _with(self, other: Any, apply: Callable[[Bound, Bound], Bound]) -> "Span":
        """The result of an operation that has its least and greatest values at the bounds."""
        other = self._span(other)
        corners = [apply(mine, theirs) for mine in (self.low, self.high) for theirs in (other.low, other.high)]
        known = [corner for corner in corners if corner == corner]  # Infinity less infinity is not a number.
        return Span(min(known), max(known), self.guesses, self.watched or other.watched)

    def _span(self, other: Any) -> "Span":
        return other if isinstance(other, Span) else Span(other, other, self.guesses, False)

    def _decide(self, always: bool, never: bool) -> bool:
        if always or never:
            return always
        if self.watched:
            raise _Unsettled
        return self.guesses.next()

    def __add__(self, other: Any) -> "Span":
        return self._with(other, lambda a, b: a + b)

    def __mul__(self, other: Any) -> "Span":
        return self._with(other, lambda a, b: a * b if a and b else 0)

    __radd__, __rmul__ = __add__, __mul__

    def __sub__(self, other: Any) -> "Span":
        return self + self._span(other) * -1

    def __rsub__(self, other: Any) -> "Span":
        return self._span(other) - self

    def __pos__(self) -> "Span":
        return self

    def __truediv__(self, other: Any) -> "Span":
        by = self._span(other)
        if by.low <= 0 <= by.high:
            return Span(-math.inf, math.inf, self.guesses, self.watched or by.watched)
        return self._with(by, lambda a, b: 0 if math.isinf(b) else a * Fraction(1, Fraction(b)))

    def __rtruediv__(self, other: Any) -> "Span":
        return self._span(other) / self

    def __floordiv__(self, other: Any) -> "Span":
        return (self / self._span(other)).__floor__()

    def __rfloordiv__(self, other: Any) -> "Span":
        return self._span(other) // self

    def __mod__(self, other: Any) -> "Span":
        other = self._span(other)
        return Span(min(other.low, 0), max(other.high, 0), self.guesses, self.watched or other.watched)

    def __rmod__(self, other: Any) -> "Span":
        return self._span(other) % self

    def __floor__(self) -> "Span":
        return self._with(0, lambda a, _: a if math.isinf(a) else math.floor(a))

    def __ceil__(self) -> "Span":
        return (self * -1).__floor__() * -1

    def __abs__(self) -> "Span":
        return Span(max(self.low, -self.high, 0), max(self.high, -self.low), self.guesses, self.watched)

    def __ge__(self, other: Any) -> bool:
        gap = self - self._span(other)
        return gap._decide(gap.low >= 0, gap.high < 0)

    def __le__(self, other: Any) -> bool:
        return self._span(other) >= self

    def __gt__(self, other: Any) -> bool:
        return not self <= other

    def __lt__(self, other: Any) -> bool:
        return not self >= other

    def __eq__(self, other: object) -> bool:
        gap = self - other
        return gap._decide(gap.low == gap.high == 0, gap.low > 0 or gap.high < 0)

    def __bool__(self) -> bool:
        return self != 0


def _answers(judge: Judge, bounds: Mapping[str, tuple[Bound, Bound]], watched: str = "") -> Iterator[object]:
    """What `judge` gives in each way that its comparisons can go."""
    plans: list[list[bool]] = [[]]
    for _ in range(_MOST_BRANCHES):
        guesses = _Guesses(plans.pop())
        try:
            answer = judge({name: Span(*each, guesses, name == watched) for name, each in bounds.items()})
        except rb.RangebandError:
            break  # The formula wanted one number, as a lookup does.
        yield answer
        plans += [[*guesses.given[:at], True] for at in range(len(guesses.planned), len(guesses.given))]
        if not plans:
            return
    raise _Unsettled


def can_hold(judge: Judge, bounds: Mapping[str, tuple[Bound, Bound]]) -> bool:
    """False only if the condition surely fails for all totals within the bounds."""
    try:
        return any(_answers(judge, bounds))
    except _Unsettled:
        return True


def ceilings(judge: Judge, bounds: Mapping[str, tuple[Bound, Bound]]) -> dict[str, int]:
    """For each total that moves only away from 0 and has one, the value past which `judge` cannot tell it apart."""
    bounds, found = dict(bounds), dict[str, int]()
    # Knowing one total's ceiling may show another's, as in `hits < 3 and damage > 10 * hits`.
    for _ in range(len(bounds)):
        for name, (low, high) in bounds.items():
            if name in found or (low, high) not in ((0, math.inf), (-math.inf, 0)):
                continue
            ceiling = _ceiling(judge, bounds, name, 1 if high else -1)
            if ceiling is not None:
                found[name] = ceiling
                bounds[name] = min(0, ceiling), max(0, ceiling)
    return found


def _ceiling(judge: Judge, bounds: Mapping[str, tuple[Bound, Bound]], name: str, sign: int) -> int | None:
    def settled(size: int) -> bool:
        beyond = (size, math.inf) if sign > 0 else (-math.inf, -size)
        try:
            answers = list(_answers(judge, {**bounds, name: beyond}, name))
        except _Unsettled:
            return False
        return not any(isinstance(each, Span) and each.watched and each.low != each.high for each in answers)

    if not settled(rb.limits.NUMBER):
        return None
    enough = 1
    while not settled(enough):
        enough *= 2
    return sign * bisect_left(range(enough), True, lo=enough // 2, key=settled)
