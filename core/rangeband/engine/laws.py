"""The law of an action: how its measures depend on the dice, found by exploring each independent part alone."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from rangeband.dice.budget import Budget
from rangeband.dice.tree import Tree
from rangeband.dice.weights import Weights, lowest_terms, mix
from rangeband.engine.stages import Parts, Stages, Trial, Vector, part_of, remembered
from rangeband.errors import PluginError
from rangeband.exact import Number
from rangeband.model import Attack, SharedRoll


class Case(NamedTuple):
    """One way that a roll can fall: its weight, the measures that it settles, and what is left to roll."""

    weight: int
    vector: Vector
    rest: tuple[tuple["Law", int], ...] = ()  # Independent laws, each with how many attacks follow it.


class Law:
    """A choice among cases. It is `flat` when nothing is left to roll in any of them."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self.cases = cases
        self.flat = not any(case.rest for case in cases)
        self.certain = cases[0].vector if self.flat and len(cases) == 1 else None
        self.answers: dict[Hashable, object] = {}

    @staticmethod
    def of(weights: Weights[Vector]) -> "Law":
        return Law([Case(weight, vector) for vector, weight in weights.items()])

    @cached_property
    def means(self) -> tuple[Number, ...]:
        """Each measure's mean, which is right for those that are sums."""
        totals: list[Number] = [0] * len(self.cases[0].vector)
        for weight, vector, rest in self.cases:
            for values, times in ((vector, weight), *((law.means, weight * count) for law, count in rest)):
                totals = [
                    total + times * value if value else total for total, value in zip(totals, values, strict=True)
                ]
        ways = sum(case.weight for case in self.cases)
        return tuple(Fraction(total, ways) for total in totals)

    @cached_property
    def bounds(self) -> tuple[Vector, Vector]:
        """The least and the most of each measure that is a sum."""

        def bound(side: int, pick: object) -> Vector:
            ends = (
                [
                    sum(each)
                    for each in zip(vector, *([n * v for v in law.bounds[side]] for law, n in rest), strict=True)
                ]
                for _, vector, rest in self.cases
            )
            return tuple(map(pick, zip(*ends, strict=True)))  # type: ignore[call-overload]

        return bound(0, min), bound(1, max)


class _Single(NamedTuple):
    trial: Trial
    parts: tuple[tuple[str, int], ...]


class _Group(NamedTuple):
    spec: Hashable
    members: "Shape"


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
            return Law([self._case(1, constant, members, ())])

        return remembered(self._stages.laws, (members, constant), explore)

    def _case(self, weight: int, vector: Vector, members: Shape, given: tuple[Sequence[Hashable], ...]) -> Case:
        self._budget.spend(30 * len(members))
        settled = [vector]
        rest: dict[Law, int] = {}
        for member, count in members:
            if type(member) is _Single:
                parts = tuple([(name, part_of(each, at)) for (name, at), each in zip(member.parts, given)])  # noqa: B905
                law = member.trial.laws.get(parts) or self._single(member.trial, parts)
            else:
                law = self._group(member, given)  # type: ignore[arg-type]
            if law.certain is None:
                rest[law] = rest.get(law, 0) + count
            else:
                settled += [law.certain] * count
        return Case(weight, self._stages.combine(settled), tuple(rest.items()))

    def _single(self, trial: Trial, parts: Parts) -> Law:
        def outcome(vector: Vector, then: Tree | None) -> Weights[Vector]:
            found: Weights[Vector] = {}
            for more, weight in (then.weights(self._budget) if then else {self._stages.nothing: 1}).items():
                total = self._stages.combine([vector, more])  # type: ignore[list-item]
                found[total] = found.get(total, 0) + weight
            return found

        rolled = trial.tree(parts).weights(self._budget)
        weights = mix([(weight, outcome(*key)) for key, weight in rolled.items()], self._budget)  # type: ignore[misc]
        return remembered(trial.laws, parts, lambda: Law.of(lowest_terms(weights)))

    def _group(self, group: _Group, given: tuple[Sequence[Hashable], ...]) -> Law:
        merged: dict[tuple[Vector, tuple[tuple[Law, int], ...]], int] = {}
        rolled = self._stages.shared(group.spec).weights(self._budget)
        self._budget.foresee(30 * len(rolled) * len(group.members))
        for (vector, parts), weight in rolled.items():  # type: ignore[misc]
            key = self._case(weight, vector, group.members, (*given, parts))[1:]  # type: ignore[has-type]
            merged[key] = merged.get(key, 0) + weight
        return Law([Case(weight, *key) for key, weight in merged.items()])
