"""Finding an action's branching, by exploring each independent part alone."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from rangeband.dice.search import Blaming, Search
from rangeband.dice.store import likeness
from rangeband.dice.throws import every_pool
from rangeband.dice.tree import Tree
from rangeband.dice.weights import Weights
from rangeband.engine.branching import Branching, ByWay, Within, one_of, together
from rangeband.engine.measures import Vector
from rangeband.engine.stages import AttackKind, Pairs, Stages, missing_part
from rangeband.errors import PluginError
from rangeband.hookspecs import Wanted
from rangeband.model import Attack, Deal, SharedRoll

_CERTAIN = 10  # The entries of a store that one certain roll is worth.


class _Single(NamedTuple):
    kind: AttackKind
    parts: tuple[tuple[str, int], ...]


class _Group(NamedTuple):
    spec: Hashable
    members: "Shape"


class _Rolled(NamedTuple):
    """A shared roll: for each way that it can fall, its weight, its own measures, and each of its parts."""

    weights: Sequence[int]
    own: Sequence[ByWay]
    parts: Sequence[ByWay]


# Attacks without their order or their targets' names: each distinct one, or group, with how many there are.
Shape = tuple[tuple[_Single | _Group, int], ...]
_Outside = tuple[tuple[tuple[int, Hashable], ...], ...]  # For each outer roll, some of its parts by their places.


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
        self._known: dict[Hashable, Any] = {}

    def attacks(self, members: Shape, constant: Vector) -> Branching:
        parts = [(self._alone(member), count) for member, count in self._budget.paced(members)]
        match members, parts:
            case [(_Single(), 1)], [(Branching() as roll, _)]:  # One attack needs no level of its own.
                return Branching(roll.weights, [(ByWay([constant], [0] * len(roll.weights)), 1), *roll.parts])
        return together([(constant, 1), *parts])

    def opened(self, spec: Hashable, attacks: Sequence[tuple[Attack, AttackKind] | None], own: bool) -> Branching:
        """An opening roll, with or without its `own` measures, and the attacks that it makes. `None` is left out."""
        nothing = self._stages.measures.nothing

        @cache
        def first(count: int, kept: Pairs) -> Branching:
            self._budget.spend(30 * count)
            chosen = [(attack, self._stages.keeping(kind, kept)) for attack, kind in filter(None, attacks[:count])]
            return self.attacks(shape(chosen), nothing)

        weights = self._stages.opening(spec, self._wanted).weights(self._search)
        following = []
        for vector, count, kept in self._budget.paced(weights):
            rounds, rest = divmod(count, len(attacks)) if attacks and count is not None else (1, 0)
            sizes = [(size, times) for size, times in ((len(attacks), rounds), (rest, 1)) if size and times]
            made = [(first(size, kept), times) for size, times in sizes]
            following.append(together([(vector if own else nothing, 1), *made]))
        return Branching(list(weights.values()), [(ByWay(following, range(len(following))), 1)])

    def _alone(self, member: _Single | _Group) -> Branching | Vector:
        if isinstance(member, _Single):
            return self._single(member.kind, ())
        rolled = self._rolled(member.spec)
        parts = [(self._part(member.spec, inner, ()), count) for inner, count in self._budget.paced(member.members)]
        return Branching(rolled.weights, [*((own, 1) for own in rolled.own), *parts])

    def _part(self, spec: Hashable, member: _Single | _Group, outside: _Outside) -> ByWay | Within:
        """What one member comes to in each way of the roll that it is under."""
        rolled = self._rolled(spec)
        if isinstance(member, _Single):
            *outer, (name, place) = member.parts
            given = tuple([(name, dict(parts)[at]) for (name, at), parts in zip(outer, outside, strict=True)])
            return self._under(spec, member.kind, given, name, place)
        inner = self._rolled(member.spec)
        parts = [(ByWay([own], [0] * len(rolled.weights)), 1) for own in inner.own]
        for each, count in self._budget.paced(member.members):
            places = sorted(set(_places(each, len(outside))))
            seen = [_part_at(rolled, place) for place in places]
            values = seen[0].map(lambda part: (part,)) if len(seen) == 1 else ByWay.side_by_side(seen)
            self._budget.spend(len(rolled.weights) * len(seen) + 100 * len(values.values))
            chosen = [tuple(zip(places, own, strict=True)) for own in values.values]
            parts.append(
                (ByWay([self._part(member.spec, each, (*outside, own)) for own in chosen], values.which), count)
            )
        return Within(inner.weights, parts)

    def _under(self, spec: Hashable, kind: AttackKind, given: Pairs, name: str, place: int) -> ByWay:
        key = (spec, kind, given, name, place)
        found: ByWay | None = self._known.get(key)
        if found is None:
            parts = _part_at(self._rolled(spec), place)
            self._budget.spend(30 * len(parts.values))
            found = self._known[key] = parts.map(lambda part: self._single(kind, (*given, (name, part))))
        return found

    def _rolled(self, spec: Hashable) -> _Rolled:
        found: _Rolled | None = self._known.get((spec,))
        if found is None:
            tree = self._stages.shared(spec, self._wanted)
            with Blaming(tree.who):
                deal = self._stages.deal_in(tree)
                found = self._known[spec,] = self._dealt(deal) if deal else self._explored(tree)
        return found

    def _explored(self, tree: Tree) -> _Rolled:
        weights = tree.weights(self._search)
        vectors, parts = zip(*weights, strict=True)
        return _Rolled(list(weights.values()), [ByWay.of(vectors)], list(map(ByWay.of, zip(*parts, strict=False))))

    def _dealt(self, deal: Deal) -> _Rolled:
        """Each hand is read once for each fall of its own dice, and the hook is not run again."""
        ranks_of = [[range(deal.count)[rank] for rank in ranks] for _, ranks in deal.hands]
        pools, weights = every_pool(deal.count, deal.sides, 1 + max(map(max, ranks_of)), self._budget)
        self._budget.spend(len(pools) * len(deal.hands))
        by_rank = list(zip(*pools, strict=True))
        counted = cache(lambda part: self._stages.measures.vector(deal._counted([part])))
        own, parts = [], []
        for (read, _), ranks in zip(deal.hands, ranks_of, strict=True):
            known = self._known.setdefault(likeness(read), cache(read))
            faces = ByWay.of(zip(*[by_rank[rank] for rank in ranks], strict=True))
            distinct = ByWay.of([known(*each) for each in faces.values])
            parts.append(ByWay(distinct.values, list(map(distinct.which.__getitem__, faces.which))))
            own.append(parts[-1].map(counted))
        return _Rolled(weights, own, parts)

    def _single(self, kind: AttackKind, parts: Pairs) -> Branching | Vector:
        stages, given = self._stages, (kind, parts, self._wanted)
        if stages.roll_throws:
            return self._explore(stages.roll(*given), self._attack)
        # It only reads shared rolls, and runs for each of their falls. A tree would cost as much again.
        found: Branching | Vector | None = stages.store.get(given)
        return found or stages.store.keep(given, self._attack({stages.certain_roll(*given): 1}), _CERTAIN)

    def _explore(self, tree: Tree, build: Callable[[Weights[Any]], Branching | Vector]) -> Branching | Vector:
        if tree.explored is None:
            tree.explored = build(tree.weights(self._search))
        found: Branching | Vector = tree.explored
        return found

    def _attack(self, rolled: Weights[tuple[Vector, Tree | None]]) -> Branching | Vector:
        measures = self._stages.measures
        if len(rolled) == 1:
            ((vector, tree),) = rolled
            if tree is None:
                return vector
            if isinstance(effect := self._explore(tree, one_of), tuple):
                return measures.combine([vector, effect])
        own = [vector for vector, _ in rolled]
        damage = [self._explore(tree, one_of) if tree else measures.nothing for _, tree in self._budget.paced(rolled)]
        ways = range(len(rolled))
        return Branching(list(rolled.values()), [(ByWay(own, ways), 1), (ByWay(damage, ways), 1)])


def _places(member: _Single | _Group, depth: int) -> Iterator[int]:
    """The parts that it takes of the roll at this depth."""
    if isinstance(member, _Single):
        yield member.parts[depth][1]
    else:
        for inner, _ in member.members:
            yield from _places(inner, depth)


def _part_at(rolled: _Rolled, place: int) -> ByWay:
    if place >= len(rolled.parts):
        raise missing_part(place)
    return rolled.parts[place]
