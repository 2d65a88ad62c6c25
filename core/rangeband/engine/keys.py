"""The measures that were asked for as one key, so that joining two outcomes is as a rule one addition."""

from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import Any

from rangeband.dice.digits import Digits
from rangeband.engine.branching import Branching, reach
from rangeband.engine.measures import Measures, Vector


class Sums:
    """A key is a number, with the measures as its digits. `of` gives a vector's key."""

    def __init__(self, branching: Branching, places: Sequence[int]) -> None:
        self.of: Callable[[Vector], Any] = itemgetter(*places) if len(places) == 1 else self._packed
        self._places = places
        ends = [reach(branching, at, {}) for at in places] if len(places) > 1 else []
        self._digits = Digits([low for low, _ in ends], [high for _, high in ends])

    def _packed(self, vector: Vector) -> int:
        return self._digits.pack([vector[at] for at in self._places])

    def values(self, keys: Iterable[Any]) -> Iterable[Vector]:
        return zip(keys) if len(self._places) == 1 else map(self._digits.unpack, keys)

    def join(self, keys: Iterable[Any]) -> Any:
        return sum(keys)

    def times(self, key: Any, count: int) -> Any:
        return key * count


class Extremes:
    """A key is a tuple: the key of any sums, and then each minimum or maximum."""

    def __init__(self, branching: Branching, places: Sequence[int], measures: Measures) -> None:
        sums = [at for at in places if measures.combiners[at] is sum]
        self._sums = Sums(branching, sums)
        self._others = [at for at in places if at not in sums]
        self._combiners: list[Callable[..., int]] = [sum, *[measures.combiners[at] for at in self._others]]
        self._order = list(map([*sums, *self._others].index, places))

    def of(self, vector: Vector) -> Any:
        return self._sums.of(vector), *[vector[at] for at in self._others]

    def values(self, keys: Iterable[Any]) -> Iterable[Vector]:
        for packed, *others in keys:
            (sums,) = self._sums.values([packed])
            yield tuple(map([*sums, *others].__getitem__, self._order))

    def join(self, keys: Iterable[Any]) -> Any:
        return tuple([combine(each) for combine, each in zip(self._combiners, zip(*keys))])  # noqa: B905

    def times(self, key: Any, count: int) -> Any:
        return key[0] * count, *key[1:]
