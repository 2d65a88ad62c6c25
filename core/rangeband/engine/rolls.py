"""Every roll that an action can call for, however rarely, found by taking each branch of its hooks."""

from collections.abc import Hashable, Iterator
from itertools import product
from typing import Any

from rangeband import limits
from rangeband.dice.budget import Budget, TooLarge
from rangeband.dice.search import Search
from rangeband.dice.tree import Tree
from rangeband.engine.planned import PlannedVolley
from rangeband.engine.solver import Solver
from rangeband.engine.stages import Pairs, pairs_of
from rangeband.engine.working import Working
from rangeband.hookspecs import Wanted

Rolls = dict[str, dict[tuple[str, str], None]]  # Under each hook, the label and the dice of each of its rolls.

_AS_ROLLED = 500_000  # Steps of work for each hook, and again for going through them.


def possible_rolls(working: Working) -> dict[str, list[tuple[str, str]]]:
    """Hooks are asked as if for rolling or, where that has too many branches, as for each measure's odds in turn."""
    rolls: Rolls = {}
    for part in (_Lister.attacks, _Lister.conclusions):
        try:
            part(_Lister(working, None, _AS_ROLLED, rolls))
        except TooLarge:
            for name in working.rules.measures:
                part(_Lister(working, frozenset([name]), limits.WORK, rolls))
    return {hook: list(each) for hook, each in rolls.items()}


class _Lister:
    """Adds to `rolls` those of every tree that the action can reach."""

    def __init__(self, working: Working, measures: Wanted, work: int, rolls: Rolls) -> None:
        self._working = working
        self._stages = stages = working._stages
        self._measures = measures
        self._wanted = measures and stages.wanted({*measures, *working._conclusion.reads(measures)})
        self._work = work
        self._budget = Budget(work)
        self._rolls = rolls

    def attacks(self) -> None:
        for volley in self._working._planned:
            for damage in dict.fromkeys(self._damages(volley)):
                self._results("damage", damage)

    def conclusions(self) -> None:
        carried: set[Pairs] = {()}
        for place in range(len(self._working._planned) if self._working._conclusion.runs else 0):
            carried = set(self._concluded(place, carried))

    def _damages(self, volley: PlannedVolley) -> Iterator[Tree]:
        stages, wanted, opening = self._stages, self._wanted, volley.action.opening
        openings = [] if opening is None else self._results("opening_roll", stages.opening(opening, wanted))
        keeps = [kept for _, count, kept in openings if count != 0] if openings else [()]
        attacks = dict.fromkeys(zip((attack.shares for attack in volley.action.attacks), volley.kinds, strict=True))
        for (shares, kind), kept in product(attacks, dict.fromkeys(keeps)):
            for parts in product(*(self._parts(roll.name, roll.spec, place) for roll, place in shares)):
                results = self._results("roll", stages.roll(stages.keeping(kind, kept), parts, wanted))
                yield from (damage for _, damage in results if damage)

    def _parts(self, name: str, spec: Hashable, place: int) -> dict[tuple[str, Hashable], None]:
        results = self._results("shared_roll", self._stages.shared(spec, self._wanted))
        return {(name, parts[place]): None for _, parts in results}

    def _concluded(self, place: int, carried: set[Pairs]) -> Iterator[Pairs]:
        """What the conclusion of one volley may keep for the next."""
        working, conclusion = self._working, self._working._conclusion
        volley, last = working._planned[place], place == len(working._planned) - 1
        read = conclusion.read_in_rolls if self._measures is None else conclusion.reads(self._measures)
        solver = Solver(working, Search(self._budget, self._stages.store), None)
        for totals, kept in product(solver.projected(read, place), carried):
            given = tuple(zip(read, totals, strict=True)), pairs_of(volley.action.kept) + kept
            tree = conclusion.tree(conclusion.shot(volley.values), *given, last, self._measures)
            for ending in self._results("conclude", tree):
                yield ending.kept

    def _results(self, hook: str, tree: Tree) -> list[Any]:
        self._budget.spend(400)
        if (listed := tree.rolls(self._work)) is None:
            raise TooLarge(f"{tree.who} has too many branches")
        self._rolls.setdefault(hook, {}).update(listed.rolls)
        return listed.keys
