"""The law of an action: how its measures depend on the dice, found by exploring each independent part alone."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import cache, cached_property, partial
from itertools import chain, repeat
from math import lcm
from operator import attrgetter, itemgetter, mul
from typing import Any, NamedTuple

from rangeband.dice.budget import Budget
from rangeband.dice.tree import Tree
from rangeband.dice.weights import Weights, lowest_terms, mix, tally
from rangeband.engine.stages import Parts, Stages, Trial, Vector, missing_part, remembered
from rangeband.errors import PluginError
from rangeband.model import Attack, SharedRoll


class Column:
    """Measures that each way of a roll settles for certain. Many laws may share one."""

    def __init__(self, weights: Sequence[int], vectors: Sequence[Vector]) -> None:
        self.weights = weights
        self.vectors = vectors

    def reports(self, measure: int, nothing: int) -> bool:
        return self.bounds[0][measure] != nothing or self.bounds[1][measure] != nothing

    @cached_property
    def laws(self) -> list["Law"]:
        return [Law([Column([1], [vector])]) for vector in self.vectors]

    @cached_property
    def sums(self) -> Vector:
        return tuple([sum(map(mul, self.weights, values)) for values in zip(*self.vectors, strict=True)])

    @cached_property
    def bounds(self) -> tuple[Vector, Vector]:
        measures = list(zip(*self.vectors, strict=True))
        return tuple(map(min, measures)), tuple(map(max, measures))


class Law:
    """The ways that a roll can fall. Each settles a row of every column, and leaves a law for each open part.

    An open part is independent of the others, and comes with how many attacks follow it.
    """

    def __init__(self, settled: Sequence[Column], open: Sequence[tuple[Sequence["Law"], int]] = ()) -> None:
        self.weights = settled[0].weights
        self.settled = settled
        self.open = open

    @cached_property
    def columns(self) -> set[Column]:
        """Every column here or further in."""
        found, level = set(self.settled), [self]
        while level := list({law for outer in level for laws, _ in outer.open for law in laws}):
            found.update(chain.from_iterable(map(attrgetter("settled"), level)))
        return found

    @cached_property
    def answers(self) -> dict[Hashable, Any]:
        """What has been worked out from this law."""
        return {}

    @cached_property
    def means(self) -> tuple[Vector, int]:
        """Each measure's mean, as numerators over one denominator. They are right for those that are sums."""
        common = lcm(*(law.means[1] for laws, _ in self.open for law in laws))
        terms = [(common, column.sums) for column in self.settled]
        for laws, count in self.open:
            terms += [
                (w * count * common // law.means[1], law.means[0]) for w, law in zip(self.weights, laws, strict=True)
            ]
        factors, vectors = zip(*terms, strict=True)
        return Column(factors, vectors).sums, common * sum(self.weights)

    @cached_property
    def bounds(self) -> tuple[Vector, Vector]:
        """Values that each measure that is a sum stays between."""

        def bound(side: int) -> Vector:
            ends = [column.bounds[side] for column in self.settled]
            ends += [Column((), [law.bounds[side] for law in laws]).bounds[side] for laws, _ in self.open]
            return Column([*[1] * len(self.settled), *(count for _, count in self.open)], ends).sums

        return bound(0), bound(1)


class _Single(NamedTuple):
    trial: Trial
    parts: tuple[tuple[str, int], ...]


class _Group(NamedTuple):
    spec: Hashable
    members: "Shape"


class _Rolled(NamedTuple):
    """A shared roll: the measures of its own and the parts, for each way that it can fall."""

    own: Column
    parts: Sequence[Sequence[Hashable]]


# Attacks without their order or their targets' names: each distinct one, or group, with how many there are.
Shape = tuple[tuple[_Single | _Group, int], ...]


def shape(attacks: Iterable[tuple[Attack, Trial]], depth: int = 0, seen: set[SharedRoll] | None = None) -> Shape:
    seen = set() if seen is None else seen
    members: Counter[_Single | _Group] = Counter()
    groups: dict[SharedRoll, list[tuple[Attack, Trial]]] = {}
    for attack, trial in attacks:
        if len(attack.shares) > depth:
            groups.setdefault(attack.shares[depth][0], []).append((attack, trial))
        else:
            members[_Single(trial, tuple([(roll.name, part) for roll, part in attack.shares]))] += 1
    for roll, group in groups.items():
        if roll in seen:
            raise PluginError(f"hook plan: the attacks that share {roll.name!r} must share every roll before it")
        seen.add(roll)
        members[_Group(roll.spec, shape(group, depth + 1, seen))] += 1
    return tuple(members.items())


class Explorer:
    """Finds laws. Given a shared roll, the attacks under it are independent, and are explored one by one."""

    def __init__(self, stages: Stages, budget: Budget) -> None:
        self._stages = stages
        self._budget = budget

    def action(self, members: Shape, constant: Vector) -> Law:
        def explore() -> Law:
            return self._laws(_Rolled(Column([1], [constant]), [()]), members, [], 1)[0]

        return remembered(self._stages.laws, (members, constant), explore)

    def _laws(self, rolled: _Rolled, members: Shape, given: Sequence[Sequence[Any]], ways: int) -> list[Law]:
        """The law of one roll and its members, for each of the `ways` that the rolls outside it can fall.

        `given` has a list for the action and for each of those rolls, of its parts in each of the ways.
        """
        size = len(rolled.parts)
        self._budget.spend(ways * (20 + size) * (1 + len(members)))
        followers: list[Sequence[Column | Sequence[Law]]] = []
        for member, _ in members:
            if isinstance(member, _Single):
                outer = [_parts_at(each, at) for (_, at), each in zip(member.parts, given[1:], strict=False)]
                column = cache(partial(self._column, rolled, member))
                followers.append(list(map(column, *outer)) if outer else [column()] * ways)
            else:
                within = [*([parts for parts in each for _ in range(size)] for each in given), [*rolled.parts] * ways]
                laws = self._laws(self._rolled(member.spec), member.members, within, ways * size)
                followers.append([laws[start : start + size] for start in range(0, len(laws), size)])
        settled, open = [[rolled.own] * ways], []
        for found, (_, count) in zip(followers, members, strict=True):
            if set(map(type, found)) == {Column}:
                settled += [found] * count  # type: ignore[list-item]
            else:
                open.append([(each.laws if isinstance(each, Column) else each, count) for each in found])
        return list(map(Law, zip(*settled, strict=True), zip(*open, strict=True) if open else repeat(())))

    def _rolled(self, spec: Hashable) -> _Rolled:
        weights = self._stages.shared(spec).weights(self._budget)
        vectors, parts = zip(*weights, strict=True)
        return _Rolled(Column(list(weights.values()), vectors), parts)

    def _column(self, rolled: _Rolled, single: _Single, *outer: Hashable) -> Column | Sequence[Law]:
        """One attack's law for each way of the innermost roll that it shares."""
        self._budget.spend(30 * len(rolled.parts))
        names, laws = [name for name, _ in single.parts], []
        for part in _parts_at(rolled.parts, single.parts[-1][1]) if names else [None]:
            own = tuple(zip(names, (*outer, part), strict=False))
            laws.append(remembered(single.trial.laws, own, partial(self._single, single.trial, own)))
        if any(len(law.weights) > 1 for law in laws):
            return laws
        return Column(rolled.own.weights, [law.settled[0].vectors[0] for law in laws])

    def _single(self, trial: Trial, parts: Parts) -> Law:
        def outcome(vector: Vector, then: Tree | None) -> Weights[Vector]:
            after: Weights[Any] = then.weights(self._budget) if then else {self._stages.nothing: 1}
            return tally([self._stages.combine([vector, more]) for more in after], after.values())

        rolled = trial.tree(parts).weights(self._budget)
        weights = lowest_terms(mix([(weight, outcome(*key)) for key, weight in rolled.items()], self._budget))
        return Law([Column(list(weights.values()), list(weights))])


def _parts_at(falls: Sequence[Sequence[Hashable]], index: int) -> list[Hashable]:
    try:
        return list(map(itemgetter(index), falls))
    except IndexError:
        raise missing_part(index) from None
