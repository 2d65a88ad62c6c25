"""The stages that roll dice, each as a tree that rolling and the odds share."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from rangeband.dice.questions import Dice, Question
from rangeband.dice.tree import Leaf, Tree
from rangeband.engine.memo import REMEMBERED
from rangeband.errors import PluginError
from rangeband.hooks import Hooks
from rangeband.model import NOTHING, Effect, Setup, Shot

if TYPE_CHECKING:
    from rangeband.engine.laws import Law
    from rangeband.rules.ruleset import Ruleset

T = TypeVar("T")
Vector = tuple[int, ...]  # One value for each of the ruleset's measures.
Parts = tuple[tuple[str, Hashable], ...]  # An attack's part of each roll that it shares, by name.

# A minimum or maximum that no attack has reported.
UNSET = 10**30
_COMBINE: dict[str, tuple[Callable[[Iterable[int]], int], int]] = {
    "sum": (sum, 0),
    "min": (min, UNSET),
    "max": (max, -UNSET),
}


def remembered(store: dict[Any, T], key: Hashable, make: Callable[[], T]) -> T:
    """`store[key]`, made if it is missing. A full store starts again."""
    found = store.get(key)
    if found is None:
        if len(store) >= REMEMBERED:
            store.clear()
        found = store[key] = make()
    return found


class Trial:
    """All the attacks whose dice stages read the same things."""

    __slots__ = ("_grow", "laws", "trees")

    def __init__(self, grow: Callable[[Parts], Tree]) -> None:
        self._grow = grow
        self.trees: dict[Parts, Tree] = {}
        self.laws: dict[Parts, Law] = {}

    def tree(self, parts: Parts) -> Tree:
        return self.trees.get(parts) or remembered(self.trees, parts, lambda: self._grow(parts))


class Stages:
    """One ruleset's dice hooks, and the arithmetic of its measures."""

    def __init__(self, rules: "Ruleset", hooks: Hooks) -> None:
        self._rules = rules
        self._hooks = hooks
        self._who = {hook: hooks.who(hook) for hook in ("shared_roll", "roll", "damage", "conclude")}
        self._trials: dict[Hashable, Trial] = {}
        self._weighed: dict[Question, Any] = {}
        self._trees: dict[Hashable, Tree] = {}
        self.laws: dict[Hashable, Law] = {}
        self.names = tuple(rules.measures)
        self.combiners, self.nothing = zip(*(_COMBINE[each.combine] for each in rules.measures.values()), strict=True)
        self.all_sums = not any(self.nothing)
        self.facts = tuple(name for each in hooks.declarations.values() for name in each.facts)
        self.take_the_shot = hooks.takes("roll", "shot") or hooks.takes("damage", "shot")
        self.concludes = "conclude" in hooks.names()
        self.concludes_from_shot = hooks.takes("conclude", "shot")
        read = {name for each in hooks.declarations.values() for name in each.concludes_from}
        self.concludes_from = tuple(index for index, name in enumerate(self.names) if name in read)

    def vector(self, measures: Mapping[str, int]) -> Vector:
        return tuple(map(int, map(measures.get, self.names, self.nothing))) if measures else self.nothing

    def combine(self, vectors: Sequence[Vector]) -> Vector:
        if len(vectors) < 2:
            return vectors[0] if vectors else self.nothing
        if self.all_sums:
            return tuple(map(sum, zip(*vectors)))  # noqa: B905
        return tuple([combine(values) for combine, values in zip(self.combiners, zip(*vectors))])  # noqa: B905

    def measures(self, vector: Vector) -> dict[str, int]:
        return dict(zip(self.names, vector if self.all_sums else map(settled, vector)))  # noqa: B905

    def trial(self, setup: Setup, shot: Mapping[str, Any] | None) -> Trial:
        def grow(parts: Parts) -> Tree:
            return self._tree("roll", lambda dice: self._roll(setup, shot, parts, dice))

        return remembered(self._trials, (setup.to_hit, setup.on_hit, _key(shot)), lambda: Trial(grow))

    def shared(self, spec: Hashable) -> Tree:
        def run(dice: Dice) -> Leaf:
            shared = self._hooks.call.shared_roll(rules=self._rules, spec=spec, dice=dice)
            if shared is None:
                raise self._hooks.unanswered("shared_roll")
            vector = self.vector(shared.measures)
            return Leaf(shared, vector, (vector, tuple(shared.parts)))

        return remembered(self._trees, ("shared", spec), lambda: self._tree("shared_roll", run))

    def conclusion(self, values: Mapping[str, Any], totals: Vector) -> Tree:
        """The last step, given the totals of the measures that it concludes from."""
        shot = values if self.concludes_from_shot else None

        def run(dice: Dice) -> Leaf:
            read = {self.names[index]: total for index, total in zip(self.concludes_from, totals, strict=True)}
            call = self._hooks.call.conclude
            effects = call(rules=self._rules, shot=Shot(shot or NOTHING), totals=_Totals(read), dice=dice)[::-1]
            vector = self.combine([self.vector(effect.measures) for effect in effects])
            return Leaf(Effect(note=" ".join(filter(None, (e.note for e in effects)))), vector, vector)

        return remembered(self._trees, ("conclude", _key(shot), totals), lambda: self._tree("conclude", run))

    def _tree(self, hook: str, run: Callable[[Dice], Leaf]) -> Tree:
        return Tree(run, self._who[hook], self._weighed)

    def _roll(self, setup: Setup, shot: Mapping[str, Any] | None, parts: Parts, dice: Dice) -> Leaf:
        outcome = self._hooks.call.roll(
            rules=self._rules, shot=Shot(shot or NOTHING), to_hit=setup.to_hit, shared=dict(parts), dice=dice
        )
        if outcome is None:
            raise self._hooks.unanswered("roll")
        then = self._damage(setup.on_hit, shot, outcome.detail) if outcome.hit else None
        vector = self.vector({"hits": 1, **outcome.measures} if outcome.hit else outcome.measures)
        return Leaf(outcome, vector, (vector, then), then)

    def _damage(self, on_hit: Hashable, shot: Mapping[str, Any] | None, detail: Hashable) -> Tree:
        def run(dice: Dice) -> Leaf:
            call = self._hooks.call.damage
            effect = call(rules=self._rules, shot=Shot(shot or NOTHING), on_hit=on_hit, detail=detail, dice=dice)
            vector = self.vector(effect.measures if effect else NOTHING)
            return Leaf(effect or Effect(), vector, vector)

        return remembered(self._trees, ("damage", on_hit, _key(shot), detail), lambda: self._tree("damage", run))


class _Totals(dict[str, int]):
    """A measure that was not asked for is an error, even to `get`: a default would give wrong odds unnoticed."""

    def __missing__(self, name: str) -> int:
        raise LookupError(f"name {name!r} in the declaration's concludes_from before reading it")

    def get(self, name: str, default: object = None) -> int:
        return self[name]


def missing_part(index: int) -> PluginError:
    return PluginError(f"hook shared_roll: an attack wants part {index}, which it did not give")


def settled(value: int) -> int:
    """A measure's final value: a minimum or maximum of nothing is 0."""
    return 0 if abs(value) == UNSET else value


def _key(shot: Mapping[str, Any] | None) -> Hashable:
    return tuple(shot.values()) if shot else None
