"""The arithmetic of measures, on tuples that hold one value for each."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import call, pos

from rangeband.model import Measure

Vector = tuple[int, ...]

_UNREPORTED = 10**30  # A minimum or, negated, a maximum that no attack has reported.
_AS_ZERO = {_UNREPORTED: 0, -_UNREPORTED: 0}
_COMBINE: dict[str, tuple[Callable[[Iterable[int]], int], int]] = {
    "sum": (sum, 0),
    "min": (min, _UNREPORTED),
    "max": (max, -_UNREPORTED),
}


class Measures:
    """Some measures, in order. `nothing` is the vector that changes no other."""

    def __init__(self, kinds: Mapping[str, Measure]) -> None:
        self.kinds = kinds
        self.names = tuple(kinds)
        self.combiners = tuple(_COMBINE[kind.combine][0] for kind in kinds.values())
        self.nothing = tuple(_COMBINE[kind.combine][1] for kind in kinds.values())
        self.sums = {name for name, kind in kinds.items() if kind.combine == "sum"}
        self.all_sums = not any(self.nothing)
        self.given: set[str] = set()  # Those that some vector has been made from.

    def only(self, names: Iterable[str]) -> "Measures":
        return Measures({name: self.kinds[name] for name in names})

    def vector(self, measures: Mapping[str, int]) -> Vector:
        if not measures:
            return self.nothing
        self.given.update(measures)
        # A flag counts 1 or 0, which unary plus makes of it.
        return tuple(map(pos, map(measures.get, self.names, self.nothing)))

    def combine(self, vectors: Sequence[Vector]) -> Vector:
        if len(vectors) < 2:
            return vectors[0] if vectors else self.nothing
        if self.all_sums:
            return tuple(map(sum, zip(*vectors)))  # noqa: B905
        return tuple(map(call, self.combiners, zip(*vectors)))  # noqa: B905

    def replaced(self, vector: Vector, totals: Iterable[tuple[str, int]]) -> Vector:
        return tuple(map(dict(totals).get, self.names, vector))

    def named(self, vector: Vector) -> dict[str, int]:
        """The final values, in which a minimum or maximum of nothing is 0."""
        return dict(zip(self.names, vector if self.all_sums else map(_AS_ZERO.get, vector, vector)))  # noqa: B905


def settled(value: int) -> int:
    return _AS_ZERO.get(value, value)


def reported(value: int) -> int | None:
    return None if value in _AS_ZERO else value
