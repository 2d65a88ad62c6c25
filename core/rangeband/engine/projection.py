"""The joint distribution of just the measures that were asked for."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, partial, reduce
from itertools import repeat
from operator import add, attrgetter, itemgetter
from typing import Any

from rangeband.dice.budget import Budget
from rangeband.dice.digits import Digits
from rangeband.dice.weights import Case, Items, Weights, add_up, fold, items_of, mix, tally
from rangeband.engine.branching import Branching, Column
from rangeband.engine.measures import Measures, Vector


def project(branching: Branching, names: Sequence[str], measures: Measures, budget: Budget) -> Weights[Vector]:
    """The weight of each combination of these measures' values."""
    places = [measures.names.index(name) for name in names]
    if not any(column.reports(at, measures.nothing[at]) for column in branching.columns for at in places):
        return {tuple(measures.nothing[at] for at in places): 1}
    return _Projection(branching, places, measures, budget).joint()


class _Projection:
    """A key is the sums, packed into one number. With minimums or maximums it is a tuple, the packed sums first."""

    def __init__(self, branching: Branching, places: Sequence[int], measures: Measures, budget: Budget) -> None:
        self._branching = branching
        self._places = places
        self._budget = budget
        self._sums = [at for at in places if measures.combiners[at] is sum]
        self._extremes = [at for at in places if at not in self._sums]
        self._combiners: list[Callable[..., int]] = [sum, *(measures.combiners[at] for at in self._extremes)]
        if len(places) > 1:
            lows, highs = branching.bounds
            self._digits = Digits([lows[at] for at in self._sums], [highs[at] for at in self._sums])
        self._items = cache(self._find_items)
        self._columns = cache(self._keys)
        self._key = self._keyer()
        self._nothing = self._key(measures.nothing)

    def joint(self) -> Weights[Vector]:
        weights = self._weights(self._branching)
        if len(self._places) == 1:
            return {key[1:] if self._extremes else (key,): weight for key, weight in weights.items()}
        self._budget.spend(30 * len(weights))
        in_order = itemgetter(*map([*self._sums, *self._extremes].index, self._places))
        if not self._extremes:
            return {in_order(self._digits.unpack(key)): weight for key, weight in weights.items()}
        return {in_order(self._digits.unpack(key[0]) + key[1:]): weight for key, weight in weights.items()}

    def _keyer(self) -> Callable[[Vector], Any]:
        def packed(vector: Vector) -> int:
            return self._digits.pack([vector[at] for at in self._sums]) if self._sums else 0

        if self._extremes:
            return lambda vector: (packed(vector), *[vector[at] for at in self._extremes])
        return itemgetter(self._sums[0]) if len(self._sums) == 1 else packed

    def _join(self, *keys: Any) -> Any:
        if not self._extremes:
            return sum(keys)
        return tuple([combine(each) for combine, each in zip(self._combiners, zip(*keys))])  # noqa: B905

    def _keys(self, column: Column) -> Sequence[Any] | None:
        """A column's keys, unless it adds nothing here."""
        keys = tuple(map(self._key, column.vectors))
        return None if set(keys) == {self._nothing} else keys

    def _starts(self, branching: Branching) -> Sequence[Any]:
        """The key that each way of the roll settles."""
        columns = list(filter(None, map(self._columns, branching.settled)))
        if len(columns) < 2:
            return columns[0] if columns else (self._nothing,) * len(branching.weights)
        self._budget.spend(len(branching.weights) * len(columns) * (10 if self._extremes else 1))
        return tuple(map(self._join, *columns) if self._extremes else map(sum, zip(*columns)))  # noqa: B905

    def _weights(self, branching: Branching) -> Weights[Any]:
        starts = self._starts(branching)
        if not branching.open:
            return tally(starts, branching.weights)
        (part, count), *others = branching.open
        if count == 1 and not others and not self._extremes and _is_one_roll(part):
            return self._two_rolls(branching.weights, starts, part)
        # Parts that differ only in other measures are the same here, and so are the cases made of them.
        parts = [zip(self._identities(part), repeat(count)) for part, count in branching.open]
        alike = tally(zip(starts, *parts, strict=True), branching.weights)
        cases = [self._case(weight, start, rest) for (start, *rest), weight in alike.items()]
        return fold(cases, self._join, self._budget, cost=10) if self._extremes else add_up(cases, self._budget)

    def _two_rolls(self, weights: Sequence[int], starts: Sequence[int], part: Sequence[Branching]) -> Weights[int]:
        """One roll within another, after which nothing is left to add up."""
        cases = []
        for ways, row in zip(part[0].weights, self._rows(part), strict=True):
            cases.append((ways, tally(map(add, starts, row), weights)))
        return mix(cases, self._budget)

    def _rows(self, part: Sequence[Branching]) -> list[Iterable[int]]:
        """For each way of the one roll that these branchings all are, the key that each of them settles."""
        ways = len(part[0].weights)
        self._budget.spend(len(part) * len(part[0].settled) * ways)
        places = []
        for columns in zip(*map(attrgetter("settled"), part), strict=True):
            keys = {column: self._columns(column) or (0,) * ways for column in set(columns)}
            if any(map(any, keys.values())):
                places.append(zip(*map(keys.__getitem__, columns), strict=True))
        if not places:
            return [[0] * len(part)] * ways
        return [reduce(partial(map, add), rows) for rows in zip(*places, strict=True)]

    def _identities(self, part: Sequence[Branching]) -> Iterable[Hashable]:
        if self._extremes or not _is_one_roll(part):
            return map(self._identity, part)
        return zip(repeat(part[0].settled[0]), zip(*self._rows(part), strict=True))

    def _identity(self, branching: Branching) -> Hashable:
        return branching if branching.open else (branching.settled[0], self._starts(branching))

    def _case(self, weight: int, start: Any, parts: Iterable[tuple[Any, int]]) -> Case:
        draws: dict[Items, int] = {}
        waiting = list(parts)
        for identity, count in waiting:
            if isinstance(identity, Branching) and len(identity.weights) == 1:
                # It only gathers other parts, which are added up best with the rest.
                start = self._join(start, *[self._starts(identity)[0]] * count)
                waiting += [(self._identity(part[0]), count * inner) for part, inner in identity.open]
            else:
                items = self._items(identity)
                draws[items] = draws.get(items, 0) + count
        return weight, start, list(draws.items())

    def _find_items(self, identity: Any) -> Items:
        if isinstance(identity, Branching):
            return items_of(self._weights(identity))
        column, keys = identity
        return items_of(tally(keys, column.weights))


def _is_one_roll(part: Sequence[Branching]) -> bool:
    """Whether each is the same roll, which settles all that is left. They can then be read row by row."""
    first = part[0]
    alike = (inner.weights is first.weights and len(inner.settled) == len(first.settled) for inner in part)
    return len(part) > 1 and all(alike) and not any(map(attrgetter("open"), part))
