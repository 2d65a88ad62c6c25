"""Rolling an action: one branch of every stage's tree, in the order that the dice are thrown."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rangeband import limits
from rangeband.dice.budget import Budget, TooLarge
from rangeband.dice.physical import TypedDice
from rangeband.dice.store import Store
from rangeband.dice.throws import Thrower
from rangeband.dice.tree import Fork, Leaf, Tree
from rangeband.engine.conclusion import Conclusion, Ending
from rangeband.engine.measures import Vector
from rangeband.engine.planned import PlannedVolley
from rangeband.engine.stages import AttackKind, Pairs, Stages, missing_part, pairs_of
from rangeband.engine.working import Working
from rangeband.errors import LimitError
from rangeband.model import SharedRoll

_CONCLUSIONS = 100  # Trees that a route holds itself, to find them faster.


class _Turn(NamedTuple):
    """One attack's tree, or else what finds it once the rolls that it shares have fallen."""

    tree: Tree | None
    kind: AttackKind
    shares: Sequence[tuple[SharedRoll, Tree, int]]
    place: int


class Walk:
    """One roll of an action, made at once. The log has the lines of each throw, and the leaf of each stage.

    `_vectors` combine to the action's measures, `_ends` has each volley's own, and `_counts` its rolled attacks.
    """

    _budget: Budget | None = None
    _ends: Sequence[Vector] = ()
    _counts: Sequence[int | None] = ()

    def __init__(self, working: Working, random: Callable[[], float] | None, throw: Thrower | None) -> None:
        self._working = working
        self._random = random
        self._throw = throw
        self._log: list[Any] = []
        self._vectors: list[Vector] = []
        (working._route or _route_of(working)).walk(self)

    def _follow(self, *trees: Tree) -> Leaf:
        """Roll these stages, and any that follow from them. Gives the last leaf."""
        random, log, vectors = self._random, self._log, self._vectors
        node: Any
        tree: Tree | None
        for tree in trees:
            while tree:
                node = tree.grown or tree.root
                if node.lines:
                    log.append(node.lines)
                while type(node) is Fork:
                    if random and node.ways:
                        index = int(random() * node.ways)
                        lines, node = node.seen.get(index) or node.fall(index)
                    else:
                        lines, node = self._thrown(node)
                    log.append(lines)
                log.append(node)
                vectors.append(node.vector)
                tree = node.then
        leaf: Leaf = node
        return leaf

    def _thrown(self, fork: Fork) -> tuple[Any, Fork | Leaf]:
        self._budget = self._budget or Budget(limits.ROLLED_STEPS)
        try:
            return fork.throw(self._throw or self._faces, self._budget)
        except TooLarge as error:
            cause = f"rolling the action takes more than the limit of {limits.ROLLED_STEPS:,} steps. Repeat less."
            raise LimitError(f"{error.places['hook']}: {cause}") from None

    def _faces(self, count: int, sides: int, label: str) -> list[int]:
        # Only random() is promised to give the same numbers from a seed in every version of Python.
        random: Any = self._random
        return [int(random() * sides) + 1 for _ in range(count)]


class Route:
    """The stages of an action, ready to be walked as often as wanted."""

    def __init__(self, stages: Stages, conclusion: Conclusion, volleys: Sequence[PlannedVolley]) -> None:
        self._stages = stages
        self._conclusion = conclusion
        self._volleys = volleys
        self._constants = [stages.measures.vector(volley.action.measures) for volley in volleys]
        self._turns = [self._turns_of(volley, ()) for volley in volleys]
        trees = [turn.tree for turn in self._turns[0] if turn.tree]
        self._unshared = trees if len(trees) == len(self._turns[0]) else []  # If no attack waits on another roll.
        self._read = list(map(stages.measures.names.index, conclusion.read_in_rolls))
        self._conclusions = Store(_CONCLUSIONS)
        self._is_plain = len(volleys) == 1 and volleys[0].action.opening is None and not conclusion.runs

    def walk(self, walk: Walk) -> None:
        typed = walk._throw if walk._throw and isinstance(walk._throw, TypedDice) else None
        if self._is_plain:
            walk._vectors.append(self._constants[0])
            if self._unshared and not typed:
                walk._follow(*self._unshared)
            else:
                self._attacks(walk, self._volleys[0], self._turns[0], 0, typed)
            return
        measures = self._stages.measures
        total, made = measures.nothing, 0
        carried: Pairs = ()
        ends, counts = [], []
        for place, volley in enumerate(self._volleys):
            walk._vectors = [self._constants[place]]
            count = self._volley(walk, place, made, typed)
            made += len(volley.kinds) if count is None else count
            counts.append(count)
            ends.append(measures.combine(walk._vectors))
            total = measures.combine([total, ends[-1]]) if place else ends[-1]
            if self._conclusion.runs:
                ending = self._conclude(walk, place, ends[-1], carried, typed)
                total, carried = ending.applied(measures, total), ending.kept
        walk._vectors, walk._ends, walk._counts = [total], ends, counts

    def _turns_of(self, volley: PlannedVolley, kept: Pairs) -> list[_Turn]:
        turns = []
        for place, (attack, planned) in enumerate(zip(volley.action.attacks, volley.kinds, strict=True)):
            kind = self._stages.keeping(planned, kept)
            shares = [(roll, self._stages.shared(roll.spec), part) for roll, part in attack.shares]
            turns.append(_Turn(None if shares else self._stages.roll(kind, ()), kind, shares, place))
        return turns

    def _volley(self, walk: Walk, place: int, made: int, typed: TypedDice | None) -> int | None:
        """Roll any opening, and the attacks. Gives their number, if that was rolled."""
        volley, turns, count = self._volleys[place], self._turns[place], None
        if volley.action.opening is not None:
            if typed:
                typed.begin(None, None)
            _, count, kept = walk._follow(self._stages.opening(volley.action.opening)).key
            turns = self._turns_of(volley, kept) if kept else turns
        if count is None or not turns:
            self._attacks(walk, volley, turns, made, typed)
            return None
        for start in range(0, count, len(turns)):
            self._attacks(walk, volley, turns[: count - start], made + start, typed)
        return int(count)

    def _attacks(
        self, walk: Walk, volley: PlannedVolley, turns: Sequence[_Turn], made: int, typed: TypedDice | None
    ) -> None:
        """One round of the attacks. `made` is how many came before."""
        rolled: dict[SharedRoll, Any] = {}
        for tree, kind, shares, index in turns:
            if tree is None:
                parts = []
                for roll, shared, place in shares:
                    if roll not in rolled:
                        if typed:
                            typed.begin(None, _only_target(volley, roll))
                        rolled[roll] = walk._follow(shared).key[1]
                    if place >= len(rolled[roll]):
                        raise missing_part(place)
                    parts.append((roll.name, rolled[roll][place]))
                tree = self._stages.roll(kind, tuple(parts))
            if typed:
                typed.begin(made + index, volley.action.attacks[index].target)
            walk._follow(tree)

    def _conclude(self, walk: Walk, place: int, own: Vector, carried: Pairs, typed: TypedDice | None) -> Ending:
        volley, conclusion = self._volleys[place], self._conclusion
        if typed:
            typed.begin(None, None)
        key = (place, carried, *[own[at] for at in self._read])
        tree = self._conclusions.get(key)
        if tree is None:
            kept, last = pairs_of(volley.action.kept) + carried, place == len(self._volleys) - 1
            tree = conclusion.tree(conclusion.shot(volley.values), conclusion.totals(own), kept, last, None)
            self._conclusions.keep(key, tree)
        ending: Ending = walk._follow(tree).key
        return ending


def _route_of(working: Working) -> Route:
    route = working._route = Route(working._stages, working._conclusion, working._planned)
    return route


def _only_target(volley: PlannedVolley, roll: SharedRoll) -> str | None:
    targets = {attack.target for attack in volley.action.attacks if any(roll is each for each, _ in attack.shares)}
    return targets.pop() if len(targets) == 1 else None
