"""A distance that notes what it is compared with and where it is rounded, and so how far an answer holds.

It is a `Fraction`, so that any hook can use it. Arithmetic keeps it as a ratio of polynomials in the distance.
"""

import gc
import math
import operator
import sys
from collections.abc import Callable
from fractions import Fraction
from itertools import zip_longest
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

Polynomial = tuple[int | Fraction, ...]  # Its coefficients, the constant first, with no zero last.
_Ratio = tuple[Polynomial, Polynomial]
_ITSELF: _Ratio = (0, 1), (1,)
_MOST_SEARCHED = 20_000  # Objects. The distance is taken to be among any more.


class Cut(NamedTuple):
    """A place on the line of distances: just before `distance`, or just `after` it. Cuts sort along the line."""

    distance: int | Fraction
    after: bool


class Trail:
    """What the rules did with the distance `at`. Between `near` and `far`, they would have done the same.

    `lost` says that they did something else with it too, such as take its root.
    """

    def __init__(self, at: int | Fraction, near: Cut, far: Cut) -> None:
        self.at = at
        self.near = near
        self.far = far
        self.lost = False

    @property
    def distance(self) -> Fraction:
        """The distance to hand to the rules."""
        return _followed(self, Fraction(self.at), _ITSELF)

    def is_in(self, *values: object, closed: tuple[type, ...] = ()) -> bool:
        """Whether the distance, or a number made from it, may be anywhere inside `values`, in a closure too.

        Objects of the `closed` types are known to hold none.
        """
        closed += (type, ModuleType)
        seen: set[int] = set()
        level = list(values)
        while new := {id(each): each for each in filter(gc.is_tracked, level) if id(each) not in seen}:
            seen.update(new)
            level = list(new.values())
            if len(seen) > _MOST_SEARCHED or any(type(each) is Followed and each.trail is self for each in level):
                return True
            level = gc.get_referents(*(_held_by(each) for each in level if not isinstance(each, closed)))
        return False

    def compare(self, other: int | Fraction, compare: Callable[[Any, Any], bool]) -> bool:
        """Compare the distance itself with a plain number."""
        if self.near.distance <= other <= self.far.distance:
            self.cross(other, 1, compare)
        return compare(self.at, other)

    def cross(self, equal_at: int | Fraction, beyond: int | Fraction, compare: Callable[[Any, Any], bool]) -> None:
        """Note a comparison of two numbers that meet `equal_at`. Farther out, they differ with the sign of `beyond`."""
        if compare(-beyond, 0) != compare(0, 0):
            self._cut(Cut(equal_at, after=False))
        if compare(beyond, 0) != compare(0, 0):
            self._cut(Cut(equal_at, after=True))

    def _cut(self, cut: Cut) -> None:
        if cut <= (self.at, False):
            self.near = max(self.near, cut)
        else:
            self.far = min(self.far, cut)


class Followed(Fraction):
    """A number that depends on a trail's distance. `plain` is its value, which is all that words need of it."""

    __slots__ = ("plain", "ratio", "trail")
    plain: Fraction
    ratio: _Ratio
    trail: Trail

    def _lose(self) -> Fraction:
        self.trail.lost = True
        return self.plain

    def _knows(self, other: object) -> bool:
        return other.trail is self.trail if isinstance(other, Followed) else isinstance(other, int | Fraction)

    def _compare(self, other: Any, compare: Callable[[Any, Any], bool]) -> bool:
        if self.ratio is _ITSELF and type(other) in (int, Fraction):  # As with each band's limit.
            return self.trail.compare(other, compare)
        if isinstance(other, float) and math.isfinite(other):
            other = Fraction(other)
        if not self._knows(other):
            return compare(self._lose() if isinstance(other, Followed) else self.plain, plain(other))
        top, bottom = _difference(self.ratio, _ratio(other))
        if len(top) > 2 or len(bottom) > 2:
            self._lose()
        elif len(top) == 2:
            below = sum(term * self.trail.at**power for power, term in enumerate(bottom))
            self.trail.cross(Fraction(-top[0], top[1]), top[1] * below, compare)
        if len(bottom) == 2:
            self.trail.cross(Fraction(-bottom[0], bottom[1]), 1, operator.eq)
        return compare(self.plain, plain(other))

    def __floor__(self) -> int:
        whole = math.floor(self.plain)
        self._compare(whole, operator.ge)
        self._compare(whole + 1, operator.lt)
        return whole

    def __ceil__(self) -> int:
        return -math.floor(-self)

    def __trunc__(self) -> int:
        return math.floor(self) if self >= 0 else math.ceil(self)

    def __int__(self) -> int:  # type: ignore[override]
        return math.trunc(self)

    def __round__(self, places: Any = None) -> Any:
        scaled = self * Fraction(10) ** (places or 0)
        nearest = round(plain(scaled))
        # Python rounds a half to the even side, so an even number keeps both of its edges.
        _ = abs(scaled - nearest) < Fraction(1, 2) if nearest % 2 else abs(scaled - nearest) <= Fraction(1, 2)
        return round(self.plain, places)

    def __neg__(self) -> Fraction:
        return self * -1

    def __pos__(self) -> Any:
        return self

    def __abs__(self) -> Any:
        return self if self >= 0 else -self

    def __bool__(self) -> bool:
        return self != 0

    def __hash__(self) -> int:  # type: ignore[override]
        caller: Any = sys._getframe(1)
        while caller.f_code.co_name == "__hash__":
            caller = caller.f_back
        # The engine must not find an earlier answer for it. A plugin must find its own table's row.
        if caller.f_globals.get("__name__", "").startswith("rangeband."):
            return id(self)
        return hash(self._lose())

    def __copy__(self) -> "Followed":
        return self

    def __deepcopy__(self, memo: object) -> "Followed":
        return self


def plain(value: Any) -> Any:
    """A number without its trail, for putting into words."""
    return value.plain if isinstance(value, Followed) else value


def _held_by(value: object) -> object:
    """A function also leads to its whole module, which is no part of what it was given."""
    return (value.__closure__, value.__defaults__, value.__kwdefaults__) if type(value) is FunctionType else value


def _followed(trail: Trail, value: Fraction, ratio: _Ratio) -> Fraction:
    if len(ratio[0]) < 2 and len(ratio[1]) < 2:
        return value
    number = Fraction.__new__(Followed, value)
    number.plain, number.ratio, number.trail = value, ratio, trail
    return number


def _ratio(number: Any) -> _Ratio:
    return number.ratio if isinstance(number, Followed) else (_trimmed([number]), (1,))


def _trimmed(coefficients: list[Any]) -> Polynomial:
    while coefficients and not coefficients[-1]:
        coefficients.pop()
    return tuple(coefficients)


def _times(left: Polynomial, right: Polynomial) -> Polynomial:
    product: list[Any] = [0] * (len(left) + len(right))
    for power, first in enumerate(left):
        for more, second in enumerate(right):
            product[power + more] += first * second
    return _trimmed(product)


def _sum(left: _Ratio, right: _Ratio) -> _Ratio:
    pairs = zip_longest(_times(left[0], right[1]), _times(right[0], left[1]), fillvalue=0)
    return _trimmed([first + second for first, second in pairs]), _times(left[1], right[1])


def _product(left: _Ratio, right: _Ratio) -> _Ratio:
    return _times(left[0], right[0]), _times(left[1], right[1])


def _difference(left: _Ratio, right: _Ratio) -> _Ratio:
    return _sum(left, _product(right, ((-1,), (1,))))


def _quotient(left: _Ratio, right: _Ratio) -> _Ratio:
    return _product(left, (right[1], right[0]))


def _arithmetic(operation: Callable[[Any, Any], Any], on_ratios: Callable[[_Ratio, _Ratio], _Ratio]) -> Any:
    def apply(left: Any, right: Any) -> Any:
        number, other = (left, right) if isinstance(left, Followed) else (right, left)
        value = operation(plain(left), plain(right))
        if number._knows(other):
            ratio = on_ratios(_ratio(left), _ratio(right))
            if max(map(len, ratio)) <= 2:
                return _followed(number.trail, value, ratio)
        number._lose()
        return value

    return apply


def _unfollowed(name: str) -> Callable[..., Any]:
    return lambda self, *arguments: getattr(self._lose(), name)(*map(plain, arguments))


def _reflected(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda self, other: operation(other, self)


def _comparison(compare: Callable[[Any, Any], bool]) -> Callable[[Followed, Any], bool]:
    return lambda self, other: self._compare(other, compare)


_divide = _arithmetic(operator.truediv, _quotient)
_OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "add": _arithmetic(operator.add, _sum),
    "sub": _arithmetic(operator.sub, _difference),
    "mul": _arithmetic(operator.mul, _product),
    "truediv": _divide,
    "floordiv": lambda left, right: math.floor(_divide(left, right)),
    "mod": lambda left, right: left - right * (left // right),
    "divmod": lambda left, right: (left // right, left % right),
}
for _name, _operation in _OPERATIONS.items():
    setattr(Followed, f"__{_name}__", _operation)
    setattr(Followed, f"__r{_name}__", _reflected(_operation))
for _name in ("eq", "ne", "lt", "le", "gt", "ge"):
    setattr(Followed, f"__{_name}__", _comparison(getattr(operator, _name)))
for _name in (
    "__pow__",
    "__rpow__",
    "__float__",
    "__str__",
    "__repr__",
    "__format__",
    "as_integer_ratio",
    "is_integer",
):
    setattr(Followed, _name, _unfollowed(_name))
for _name in ("numerator", "denominator"):
    setattr(Followed, _name, property(lambda self, name=_name: getattr(self._lose(), name)))  # type: ignore[misc]
