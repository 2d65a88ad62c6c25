"""Finding an action's branching, by exploring each independent part alone."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cache, partial
from itertools import repeat
from operator import itemgetter
from typing import Any, NamedTuple

from rangeband.dice.search import Search, size_of
from rangeband.dice.tree import Tree
from rangeband.dice.weights import Weights, lowest_terms, mix, tally
from rangeband.engine.branching import Branching, Column, together
from rangeband.engine.measures import Vector
from rangeband.engine.stages import AttackKind, Pairs, Stages, missing_part
from rangeband.errors import PluginError
from rangeband.hookspecs import Wanted
from rangeband.model import Attack, SharedRoll


class _Single(NamedTuple):
    kind: AttackKind
    parts: tuple[tuple[str, int], ...]


class _Group(NamedTuple):
    spec: Hashable
    members: "Shape"


class _Rolled(NamedTuple):
    """A shared roll: the measures of its own and the parts, for each way that it can fall."""

    own: Column
    parts: Sequence[tuple[Hashable, ...]]


# Attacks without their order or their targets' names: each distinct one, or group, with how many there are.
Shape = tuple[tuple[_Single | _Group, int], ...]


def shape(attacks: Iterable[tuple[Attack, AttackKind]], depth: int = 0, seen: set[SharedRoll] | None = None) -> Shape:
    seen = set() if seen is None else seen
    members: defaultdict[_Single | _Group, int] = defaultdict(int)
    groups: dict[SharedRoll, list[tuple[Attack, AttackKind]]] = {}
    for attack, kind in attacks:
        if len(attack.shares) > depth:
            groups.setdefault(attack.shares[depth][0], []).append((attack, kind))
        else:
            members[_Single(kind, tuple([(roll.name, part) for roll, part in attack.shares]))] += 1
    for roll, group in groups.items():
        if roll in seen:
            raise PluginError(f"hook plan: the attacks that share {roll.name!r} must share every roll before it")
        seen.add(roll)
        members[_Group(roll.spec, shape(group, depth + 1, seen))] += 1
    return tuple(members.items())


class Explorer:
    """Given a shared roll, the attacks under it are independent, and are explored one by one."""

    def __init__(self, stages: Stages, search: Search, wanted: Wanted) -> None:
        self._stages = stages
        self._search = search
        self._budget = search.budget
        self._wanted = wanted
        self._nothing = stages.measures.nothing

    def attacks(self, members: Shape, constant: Vector) -> Branching:
        return self._branchings(_Rolled(Column([1], [constant]), [()]), members, [], 1)[0]

    def opened(self, spec: Hashable, attacks: Sequence[tuple[Attack, AttackKind] | None], own: bool) -> Branching:
        """An opening roll, with or without its `own` measures, and the attacks that it makes. `None` is left out."""

        @cache
        def first(count: int, kept: Pairs) -> Branching:
            self._budget.spend(30 * count)
            chosen = [(attack, self._stages.keeping(kind, kept)) for attack, kind in filter(None, attacks[:count])]
            return self.attacks(shape(chosen), self._nothing)

        weights = self._stages.opening(spec, self._wanted).weights(self._search)
        vectors, following = [], []
        for vector, count, kept in self._budget.paced(weights):
            rounds, rest = divmod(count, len(attacks)) if attacks and count is not None else (1, 0)
            parts = [
                (first(size, kept), times) for size, times in ((len(attacks), rounds), (rest, 1)) if size and times
            ]
            vectors.append(vector if own else self._nothing)
            following.append(together(parts, self._nothing))
        return Branching([Column(list(weights.values()), vectors)], [(following, 1)])

    def _branchings(
        self, rolled: _Rolled, members: Shape, given: Sequence[Sequence[Any]], ways: int
    ) -> list[Branching]:
        """One roll and its members, for each of the `ways` that the rolls outside it can fall.

        `given` has a list for the action and for each of those rolls, of its parts in each of the ways.
        """
        self._budget.spend(ways * (20 + len(rolled.parts)) * (1 + len(members)))
        settled: list[Sequence[Any]] = [[rolled.own] * ways]
        open = []
        for member, count in self._budget.paced(members):
            found = self._following(rolled, member, given, ways)
            if set(map(type, found)) == {Column}:
                settled += [found] * count
            else:
                open.append([(each.certainties if isinstance(each, Column) else each, count) for each in found])
        return list(map(Branching, zip(*settled, strict=True), zip(*open, strict=True) if open else repeat(())))

    def _following(
        self, rolled: _Rolled, member: _Single | _Group, given: Sequence[Sequence[Any]], ways: int
    ) -> Sequence[Column | Sequence[Branching]]:
        """For each of the ways outside, what one member comes to in each way of the roll."""
        if isinstance(member, _Single):
            outer = [_parts_at(each, at) for (_, at), each in zip(member.parts, given[1:], strict=False)]
            column = cache(partial(self._column, rolled, member))
            return list(map(column, *outer)) if outer else [column()] * ways
        size = len(rolled.parts)
        within = [[parts for parts in each for _ in range(size)] for each in given]
        within.append(list(rolled.parts) * ways)
        found = self._branchings(self._rolled(member.spec), member.members, within, ways * size)
        return [found[start : start + size] for start in range(0, len(found), size)]

    def _rolled(self, spec: Hashable) -> _Rolled:
        weights = self._stages.shared(spec, self._wanted).weights(self._search)
        vectors, parts = zip(*weights, strict=True)
        return _Rolled(Column(list(weights.values()), vectors), parts)

    def _column(self, rolled: _Rolled, single: _Single, *outer: Hashable) -> Column | Sequence[Branching]:
        """One attack, for each way of the innermost roll that it shares."""
        self._budget.spend(30 * len(rolled.parts))
        names = [name for name, _ in single.parts]
        innermost = _parts_at(rolled.parts, single.parts[-1][1]) if names else [None]
        found = [self._single(single.kind, tuple(zip(names, (*outer, part), strict=False))) for part in innermost]
        if any(len(each.weights) > 1 for each in found):
            return found
        return Column(rolled.own.weights, [each.settled[0].vectors[0] for each in found])

    def _single(self, kind: AttackKind, parts: Pairs) -> Branching:
        key = (kind, parts, self._wanted)
        found: Branching | None = self._stages.store.get(key)
        if found is None:
            rolled = self._stages.roll(kind, parts, self._wanted).weights(self._search)
            cases = [(weight, self._with_damage(*leaf)) for leaf, weight in self._budget.paced(rolled.items())]
            weights = cases[0][1] if len(cases) == 1 else lowest_terms(mix(cases, self._budget))
            found = Branching([Column(list(weights.values()), list(weights))])
            self._stages.store.keep(key, found, size_of(weights))
        return found

    def _with_damage(self, vector: Vector, damage: Tree | None) -> Weights[Vector]:
        if damage is None:
            return {vector: 1}
        effects, combine = damage.weights(self._search), self._stages.measures.combine
        self._budget.spend(20 * len(effects))
        return tally([combine([vector, effect]) for effect in effects], effects.values())


def _parts_at(falls: Sequence[tuple[Hashable, ...]], place: int) -> list[Hashable]:
    try:
        return list(map(itemgetter(place), falls))
    except IndexError:
        raise missing_part(place) from None
