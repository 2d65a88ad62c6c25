"""A branching as far as some measures go: first as terms that are not yet added up, and then as their joint odds."""

from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from operator import add, itemgetter, lshift
from typing import Any, NamedTuple

from rangeband.dice.budget import Budget
from rangeband.dice.digits import Digits
from rangeband.dice.weights import Case, Items, Weights, add_up, fold, items_of, mix, tally
from rangeband.engine.branching import Branching, ByWay, Within, reach
from rangeband.engine.measures import Measures, Vector

_SHORT_ROW = 100  # A roll with no more ways than this has them all added at once, as the digits of one number.


class _Listed(NamedTuple):
    """One of some keys, chosen by weight."""

    keys: Sequence[Any]
    weights: Sequence[int]


class _Mixture:
    """One of some cases, chosen by weight. Each is a key, joined with so many draws from each of some terms."""

    __slots__ = ("cases",)

    def __init__(self, cases: Sequence[tuple[int, Any, dict["_Listed | _Mixture", int]]]) -> None:
        self.cases = cases


Term = Any  # A `_Listed`, a `_Mixture`, or else a key, which is certain.
_UNCERTAIN = {_Listed, _Mixture}


class Projection:
    """A key is the sums, packed into one number. With minimums or maximums it is a tuple, the packed sums first."""

    def __init__(self, branching: Branching, names: Sequence[str], measures: Measures, budget: Budget) -> None:
        self._budget = budget
        self._known: dict[Any, Any] = {}
        self._places = list(map(measures.names.index, names))
        self._sums = [at for at in self._places if measures.combiners[at] is sum]
        self._extremes = [at for at in self._places if at not in self._sums]
        self._combiners: list[Callable[..., int]] = [sum, *[measures.combiners[at] for at in self._extremes]]
        reaches = [reach(branching, at, {}) for at in self._sums] if len(self._sums) > 1 else []
        self._digits = Digits(*zip(*reaches, strict=True)) if reaches else None
        self._key = self._keyer()
        self._nothing = self._key(measures.nothing)
        self._whole: Term = self._term(branching)

    def joint(self) -> Weights[Vector]:
        """The weight of each combination of the measures' values."""
        weights = self._weights(self._whole)
        if len(self._places) == 1:
            return {key[1:] if self._extremes else (key,): weight for key, weight in weights.items()}
        self._budget.spend(30 * len(weights))
        in_order = itemgetter(*map([*self._sums, *self._extremes].index, self._places))
        return {in_order(self._values(key)): weight for key, weight in weights.items()}

    def _values(self, key: Any) -> Vector:
        packed, extremes = (key[0], key[1:]) if self._extremes else (key, ())
        return (self._digits.unpack(packed) if self._digits else (packed,) * len(self._sums)) + extremes

    def _keyer(self) -> Callable[[Vector], Any]:
        def packed(vector: Vector) -> int:
            sums = [vector[at] for at in self._sums]
            return self._digits.pack(sums) if self._digits else sum(sums)

        if self._extremes:
            return lambda vector: (packed(vector), *[vector[at] for at in self._extremes])
        return packed if self._digits else itemgetter(*self._sums)

    def _join(self, *keys: Any) -> Any:
        if not self._extremes:
            return sum(keys)
        return tuple([combine(each) for combine, each in zip(self._combiners, zip(*keys))])  # noqa: B905

    def _times(self, key: Any, count: int) -> Any:
        return (key[0] * count, *key[1:]) if self._extremes else key * count

    def _term(self, node: Branching | Vector) -> Term:
        if type(node) is not Branching:
            return self._key(node)  # type: ignore[arg-type]
        if node not in self._known:
            self._known[node] = self._of_a_roll(node)
        return self._known[node]

    def _terms(self, part: ByWay) -> ByWay:
        if part not in self._known:
            self._budget.spend(5 * len(part.values))
            self._known[part] = part.map(self._term)
        terms: ByWay = self._known[part]
        return terms

    def _of_a_roll(self, roll: Branching) -> Term:
        settled: list[Iterable[Any]] = []
        open: list[tuple[ByWay | _Rows, int]] = []
        for part, count in roll.parts:
            terms = self._of_a_further_roll(part) if isinstance(part, Within) else self._terms(part)
            if isinstance(terms, _Rows) or _is_open(terms):
                open.append((terms, count))
            elif not self._adds_nothing(terms):
                settled.append(
                    terms if count == 1 else ByWay([self._times(key, count) for key in terms.values], terms.which)
                )
        self._budget.spend(100 + len(roll.weights) * (len(settled) + len(open)) * (10 if self._extremes else 1))
        starts = self._joined(settled) if settled else [self._nothing] * len(roll.weights)
        if not open:
            return _listed(starts, roll.weights)
        (first, count), *others = open
        if isinstance(first, _Rows) and count == 1 and not others:
            return self._two_rolls(starts, roll.weights, first)
        parts = [terms.by_way() if isinstance(terms, _Rows) else terms for terms, _ in open]
        alike = tally(zip(starts, *parts, strict=True), roll.weights)
        counts = [count for _, count in open]
        return _Mixture(
            [self._case(weight, start, zip(rest, counts, strict=True)) for (start, *rest), weight in alike.items()]
        )

    def _joined(self, columns: Sequence[Iterable[Any]]) -> Sequence[Any]:
        if len(columns) == 1:
            return list(columns[0])
        return list(map(self._join, *columns) if self._extremes else map(sum, zip(*columns)))  # noqa: B905

    def _case(self, weight: int, start: Any, terms: Iterable[tuple[Term, int]]) -> Any:
        draws: dict[_Listed | _Mixture, int] = {}
        waiting = list(terms)
        for term, count in waiting:
            if type(term) not in _UNCERTAIN:
                start = self._join(start, self._times(term, count))
            elif type(term) is _Mixture and len(term.cases) == 1:
                # It only gathers other terms, which are added up best with the rest.
                _, key, inner = term.cases[0]
                waiting += [(key, count), *((each, count * times) for each, times in inner.items())]
            else:
                draws[term] = draws.get(term, 0) + count
        return weight, start, draws

    def _of_a_further_roll(self, roll: Within) -> "ByWay | _Rows":
        """If it settles all that is left, it need not be worked out apart for each way of the roll outside."""
        ways = len(roll.parts[0][0].which)
        tables = []
        for part, count in roll.parts:
            if Within in map(type, part.values):
                return self._terms(roll.branchings)
            rows = part.map(self._terms)
            if not all(map(self._adds_nothing, rows.values)):
                tables.append((rows, count))
        if not tables:
            return ByWay([self._nothing], [0] * ways)
        uncertain = any(_is_open(row) for rows, _ in tables for row in rows.values)
        if uncertain or self._extremes or len(roll.weights) > _SHORT_ROW:
            return self._terms(roll.branchings)
        self._budget.spend(ways * (len(tables) + len(roll.weights)))
        return _Rows(tables, roll.weights)

    def _adds_nothing(self, terms: ByWay) -> bool:
        return terms.values.count(self._nothing) == len(terms.values)

    def _two_rolls(self, starts: Sequence[int], weights: Sequence[int], inner: "_Rows") -> Term:
        totals = (tally(map(add, starts, keys) if any(starts) else keys, weights) for keys in inner.keys)
        mixed = mix(zip(inner.weights, totals, strict=True), self._budget)
        return _listed(list(mixed), list(mixed.values()))

    def _weights(self, term: Term) -> Weights[Any]:
        if type(term) is not _Mixture:
            return tally(*term) if type(term) is _Listed else {term: 1}
        cases: list[Case] = []
        for weight, start, terms in term.cases:
            draws: dict[Items, int] = {}
            for each, count in terms.items():
                items = self._known.get(each) or self._known.setdefault(each, items_of(self._weights(each)))
                draws[items] = draws.get(items, 0) + count
            cases.append((weight, start, list(draws.items())))
        return fold(cases, self._join, self._budget, cost=10) if self._extremes else add_up(cases, self._budget)


class _Rows:
    """A roll that settles all that is left. For each of its ways, `keys` has the key in each way of the outer roll."""

    def __init__(self, tables: Sequence[tuple[ByWay, int]], weights: Sequence[int]) -> None:
        reach = sum([count * max(abs(key) for row in rows.values for key in row.values) for rows, count in tables])
        bits = (2 * reach).bit_length()
        shifts, mask = range(0, bits * len(weights), bits), (1 << bits) - 1
        packed = [
            ByWay([count * sum(map(lshift, row, shifts)) for row in rows.values], rows.which) for rows, count in tables
        ]
        raised = sum([reach << shift for shift in shifts])  # So that no digit is negative.
        totals = list(map(sum, zip(*packed, strict=True), repeat(raised)))
        self.keys = [[(total >> shift & mask) - reach for total in totals] for shift in shifts]
        self.weights = tuple(weights)

    def by_way(self) -> ByWay:
        return ByWay.of(zip(*self.keys, strict=True)).map(lambda keys: _Listed(keys, self.weights))


def _is_open(terms: ByWay) -> bool:
    return not _UNCERTAIN.isdisjoint(map(type, terms.values))


def _listed(keys: Sequence[Any], weights: Sequence[int]) -> Term:
    return keys[0] if keys.count(keys[0]) == len(keys) else _Listed(tuple(keys), tuple(weights))
