"""The joint distribution of just the measures that were asked for.

A branching first becomes a term, in which parts that differ only in other measures are one. Only then is it added up.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from rangeband.dice.budget import Budget
from rangeband.dice.weights import Case, Items, Weights, add_up, alike_cases, fold, items_of, tally
from rangeband.engine import rows
from rangeband.engine.branching import Branching, ByWay, Within
from rangeband.engine.keys import Extremes, Sums
from rangeband.engine.measures import Measures, Vector

Term = Any  # A `Listed`, a `Mixture`, or else a key, which is certain.


class Listed(NamedTuple):
    """One of some keys, chosen by weight."""

    keys: Sequence[Any]
    weights: Sequence[int]


class Mixture:
    """One of some cases, chosen by weight. Each is a key, joined with so many draws from each of some terms."""

    def __init__(self, cases: Sequence[tuple[int, Any, dict[Term, int]]]) -> None:
        self.cases = cases


class _Rows(NamedTuple):
    """A roll that settles all that is left. For each of its ways, `keys` has the key in each way of the outer roll."""

    keys: Sequence[Sequence[int]]
    weights: tuple[int, ...]

    def by_way(self) -> ByWay:
        return ByWay.of(zip(*self.keys, strict=True)).map(lambda keys: Listed(keys, self.weights))


_UNCERTAIN = {Listed, Mixture}


def project(branching: Branching, names: Sequence[str], measures: Measures, budget: Budget) -> Weights[Vector]:
    """The weight of each combination of these measures' values."""
    places = list(map(measures.names.index, names))
    keys = Sums(branching, places) if measures.sums.issuperset(names) else Extremes(branching, places, measures)
    projection = _Projection(keys, measures.nothing, budget)
    weights = projection.weights(projection.term(branching))
    budget.spend(30 * len(weights) * (len(names) - 1))
    return dict(zip(keys.values(weights), weights.values(), strict=True))


def term_of(branching: Branching, place: int, measures: Measures, budget: Budget) -> Term:
    """The sum at `place`, not yet added up."""
    return _Projection(Sums(branching, [place]), measures.nothing, budget).term(branching)


class _Projection:
    def __init__(self, keys: Sums | Extremes, nothing: Vector, budget: Budget) -> None:
        self._keys = keys
        self._only_sums = type(keys) is Sums
        self._nothing = keys.of(nothing)
        self._budget = budget
        self._terms: dict[Branching | ByWay, Any] = {}
        self._items: dict[Term, Items] = {}

    def term(self, node: Branching | Vector) -> Term:
        if isinstance(node, tuple):
            return self._keys.of(node)
        if node not in self._terms:
            self._terms[node] = self._of_a_roll(node)
        return self._terms[node]

    def weights(self, term: Term) -> Weights[Any]:
        if type(term) is not Mixture:
            return tally(*term) if type(term) is Listed else {term: 1}
        cases: list[Case] = []
        for weight, start, terms in term.cases:
            draws: dict[Items, int] = {}
            for each, count in terms.items():
                items = self._items.get(each) or self._items.setdefault(each, items_of(self.weights(each)))
                draws[items] = draws.get(items, 0) + count
            cases.append((weight, start, list(draws.items())))
        if self._only_sums:
            return add_up(cases, self._budget)
        return fold(cases, lambda *keys: self._keys.join(keys), self._budget, cost=10)

    def _of_a_part(self, part: ByWay) -> ByWay:
        if part not in self._terms:
            self._budget.spend(5 * len(part.values))
            certain = Branching not in map(type, part.values)
            self._terms[part] = part.map(self._keys.of if certain else self.term)
        terms: ByWay = self._terms[part]
        return terms

    def _of_a_roll(self, roll: Branching) -> Term:
        settled: list[ByWay] = []
        open: list[ByWay | _Rows] = []
        counts = []
        for part, count in roll.parts:
            terms = self._of_a_further_roll(part) if isinstance(part, Within) else self._of_a_part(part)
            if isinstance(terms, _Rows) or _is_open(terms):
                open.append(terms)
                counts.append(count)
            elif not self._adds_nothing(terms):
                settled.append(self._times(terms, count))
        self._budget.spend(100 + len(roll.weights) * (len(settled) + len(open)) * (1 if self._only_sums else 10))
        starts = self._joined(settled) if settled else [self._nothing] * len(roll.weights)
        if not open:
            return _listed(starts, roll.weights)
        lone = open[0] if len(open) == 1 else None
        if isinstance(lone, _Rows) and (mixed := alike_cases(roll.weights, starts, lone.keys, lone.weights, counts[0])):
            return _listed(list(mixed), list(mixed.values()))
        parts = [terms.by_way() if isinstance(terms, _Rows) else terms for terms in open]
        if counts == [1] and starts == [self._nothing]:
            return next(iter(parts[0]))
        alike = tally(zip(starts, *parts, strict=True), roll.weights)
        return Mixture([self._case(weight, start, terms, counts) for (start, *terms), weight in alike.items()])

    def _times(self, keys: ByWay, count: int) -> ByWay:
        return keys if count == 1 else keys.map(lambda key: self._keys.times(key, count))

    def _joined(self, parts: Sequence[ByWay]) -> list[Any]:
        return list(parts[0] if len(parts) == 1 else map(self._keys.join, zip(*parts, strict=True)))

    def _case(self, weight: int, start: Any, terms: Iterable[Term], counts: Iterable[int]) -> Any:
        draws: dict[Term, int] = {}
        waiting = list(zip(terms, counts, strict=True))
        for term, count in waiting:
            if type(term) not in _UNCERTAIN:
                start = self._keys.join([start, self._keys.times(term, count)])
            elif type(term) is Mixture and len(term.cases) == 1:
                # It only gathers other terms, which are added up best with the rest.
                _, key, inner = term.cases[0]
                waiting.append((key, count))
                waiting += [(each, count * times) for each, times in inner.items()]
            else:
                draws[term] = draws.get(term, 0) + count
        return weight, start, draws

    def _of_a_further_roll(self, roll: Within) -> ByWay | _Rows:
        """If it settles all that is left, it need not be worked out apart for each way of the outer roll."""
        outer_ways = len(roll.parts[0][0].which)
        tables = []
        for part, count in roll.parts:
            if Within in map(type, part.values):
                return self._of_a_part(roll.branchings)
            table = part.map(self._of_a_part)
            if not all(map(self._adds_nothing, table.values)):
                tables.append((table, count))
        if not tables:
            return ByWay([self._nothing], [0] * outer_ways)
        is_open = any(_is_open(row) for table, _ in tables for row in table.values)
        if is_open or not self._only_sums or len(roll.weights) > rows.LONGEST:
            return self._of_a_part(roll.branchings)
        self._budget.spend(outer_ways * (len(tables) + len(roll.weights)))
        return _Rows(rows.added_rows(tables, len(roll.weights)), tuple(roll.weights))

    def _adds_nothing(self, terms: ByWay) -> bool:
        return terms.values.count(self._nothing) == len(terms.values)


def _is_open(terms: ByWay) -> bool:
    return not _UNCERTAIN.isdisjoint(map(type, terms.values))


def _listed(keys: Sequence[Any], weights: Sequence[int]) -> Term:
    return keys[0] if keys.count(keys[0]) == len(keys) else Listed(tuple(keys), tuple(weights))
