"""The exact joint weights of an action's measures, volley by volley and through its conclusion."""

from collections.abc import Callable, Collection, Hashable, Sequence
from typing import Any, NamedTuple, TypeVar

import attrs

from rangeband.dice.budget import TooLarge
from rangeband.dice.purity import NoRandom
from rangeband.dice.questions import Repeat
from rangeband.dice.search import Blaming, Search, size_of
from rangeband.dice.weights import Weights, mix, tally
from rangeband.engine.branching import Branching, together
from rangeband.engine.conclusion import Ending, ending, last_effect
from rangeband.engine.explorer import Explorer, Shape, shape
from rangeband.engine.measures import Measures, Vector
from rangeband.engine.planned import PlannedVolley
from rangeband.engine.projection import project
from rangeband.engine.stages import AttackKind, Pairs, pairs_of
from rangeband.engine.working import Working
from rangeband.model import Attack

T = TypeVar("T")

_ADVICE = "Ask about fewer measures in one event, or make fewer attacks."
_KEPT = 2_000  # A larger answer is quick to work out again, beside the memory that it would hold.


class _Volley(NamedTuple):
    """All that a volley's odds rest on. `order` tells which attacks an opening roll's count takes first."""

    members: Shape
    constant: Vector
    opening: Hashable
    order: tuple[Shape, ...]
    shot: Pairs
    kept: Pairs


class Solver:
    """For the whole action, or the attacks on one `target`. Equal actions share what has been worked out."""

    def __init__(self, working: Working, search: Search, target: str | None) -> None:
        self._stages, self._conclusion = working._stages, working._conclusion
        self._measures = working._stages.measures
        self._search = search
        self._whole = target is None or target == working._only_target
        self.concludes = self._whole and self._conclusion.runs
        self._attacks = [_attacks(volley, None if self._whole else target) for volley in working._planned]
        self._volleys = tuple(map(self._volley, working._planned, self._attacks))
        key = (self._volleys, self._whole)
        self._shared: dict[Hashable, Any] = self._stages.store.get(key) or self._stages.store.keep(key, {}, 100)
        self._own: dict[Hashable, Any] = {}

    def answer(self, question: Hashable, find: Callable[[], T], size: Callable[[T], int] = lambda _: 10) -> T:
        """`find()`, unless it is known. Later queries may have it too, if it is small."""
        found: T | None = self._shared.get(question, self._own.get(question))
        if found is None:
            found = find()
            if (entries := size(found)) <= _KEPT:
                self._stages.store.grow(entries)
            (self._shared if entries <= _KEPT else self._own)[question] = found
        return found

    def branching(self, names: Collection[str], place: int | None = None) -> Branching:
        """Of one volley, or of them all, as far as these measures go."""
        if place is None and len(self._volleys) > 1:
            parts = [(self.branching(names, each), 1) for each in range(len(self._volleys))]
            return together(parts)
        wanted, budget = self._stages.wanted(names), self._search.budget
        volley, before = self._volleys[place or 0], budget.left

        def explore() -> Branching:
            explorer = Explorer(self._stages, self._search, wanted)
            with NoRandom(self._stages.who_rolls, self._stages.store):
                if volley.opening is None:
                    return explorer.attacks(volley.members, volley.constant)
                opened = explorer.opened(volley.opening, self._attacks[place or 0], self._whole)
            return together([(opened, 1), (volley.constant, 1)])

        return self.answer(("branching", place or 0, wanted), explore, lambda _: (before - budget.left) // 2_000)

    def joint(self, names: tuple[str, ...]) -> Weights[Vector]:
        if self.concluded().isdisjoint(names):
            return self.projected(names, None)
        return self.answer(("concluded", names), lambda: self._through_conclusion(names), size_of)

    def concluded(self) -> frozenset[str]:
        """The measures that the conclusion can change."""
        conclusion = self._conclusion
        if not self.concludes:
            return frozenset()
        if conclusion.changes_only_derived:
            return frozenset(conclusion.derived)
        if conclusion.derived or len(self._volleys) > 1:
            return frozenset(self._measures.names)
        return self.answer("changed", self._changed)

    def _changed(self) -> frozenset[str]:
        """Found by running the conclusion on every total."""
        read, who = self._conclusion.reads(()), self._stages.hooks.who("conclude")
        totals, changes = self.projected(read, 0), _Changes(self._measures)
        found: Weights[Any] = {}
        with Blaming(who), NoRandom(who, self._stages.store):
            for values in self._search.budget.paced(totals):
                for end in self._endings(0, tuple(zip(read, values, strict=True)), (), frozenset()):
                    found[changes.of(end)] = 1
                    if end.then:
                        found[end.then._replace(then=_Changes(self._measures, end.then.then))] = 1
            return frozenset().union(*self._search.chains.settled(found))

    def _volley(self, volley: PlannedVolley, attacks: Sequence[tuple[Attack, AttackKind] | None]) -> _Volley:
        action = volley.action
        constant = self._measures.vector(action.measures if self._whole else {})
        order = () if action.opening is None else tuple(shape(filter(None, [each])) for each in attacks)
        given = (self._conclusion.shot(volley.values), pairs_of(action.kept)) if self.concludes else ((), ())
        return _Volley(shape(filter(None, attacks)), constant, action.opening, order, *given)

    def projected(self, names: tuple[str, ...], place: int | None) -> Weights[Vector]:
        def find() -> Weights[Vector]:
            branching = self.branching(names, place)
            if self._measures.given.isdisjoint(names):
                return {self._measures.only(names).nothing: 1}
            try:
                return project(branching, names, self._measures, self._search.budget)
            except TooLarge as error:
                error.blame("roll", f"adding up {' and '.join(names)} over the attacks", _ADVICE)
                raise

        place = place if len(self._volleys) > 1 else None
        return self.answer(("projected", names, place), find, size_of) if names else {(): 1}

    def _endings(self, place: int, totals: Pairs, carried: Pairs, wanted: frozenset[str]) -> Weights[Ending]:
        volley, last = self._volleys[place], place == len(self._volleys) - 1
        return self._conclusion.tree(volley.shot, totals, volley.kept + carried, last, wanted).weights(self._search)

    def _through_conclusion(self, names: tuple[str, ...]) -> Weights[Vector]:
        """A state is these measures so far, and what the conclusion keeps for the next volley."""
        asked, budget = self._measures.only(names), self._search.budget
        read, derived = self._conclusion.reads(names), self._conclusion.derived
        passing = [name for name in names if name in derived.get(name, names)]
        needed = tuple(name for name in self._measures.names if name in read or name in passing)
        who = self._stages.hooks.who("conclude")
        states: Weights[Any] = {(asked.nothing, ()): 1}
        for place in range(len(self._volleys)):
            totals = self.projected(needed, place)
            with Blaming(who), NoRandom(who, self._stages.store):
                cases = []
                for values, ways in budget.paced(totals.items()):
                    own = dict(zip(needed, values, strict=True))
                    given = tuple([(name, own[name]) for name in read])
                    added = asked.vector({name: own[name] for name in passing})
                    budget.spend(400 * len(states))
                    for (vector, carried), weight in states.items():
                        before = _SoFar(asked, asked.combine([vector, added]), self._measures.names)
                        ends = self._endings(place, given, carried, frozenset(names))
                        cases.append((weight * ways, tally(map(before.after, ends), ends.values())))
                states = self._search.chains.settled(mix(cases, budget))
        return tally([vector for vector, _ in states], states.values())


@attrs.frozen
class _Changes:
    """Finds the measures that a conclusion changes. With `then`, it is the end of that one's `Repeat`."""

    measures: Measures
    then: Callable[[Any], Any] | None = None

    def of(self, end: Ending) -> frozenset[str]:
        nothing = dict(zip(self.measures.names, self.measures.nothing, strict=True))
        return frozenset([*dict(end.totals), *(name for name, added in end.added if added != nothing[name])])

    def __call__(self, state: Any) -> frozenset[str]:
        return self.of(ending([last_effect(self.then, state, self.measures.names)]))


@attrs.frozen
class _SoFar:
    """The measures that were asked for, before a conclusion. With `then`, it is the end of that one's `Repeat`."""

    asked: Measures
    vector: Vector
    declared: tuple[str, ...]
    kept: Pairs = ()
    then: Callable[[Any], Any] | None = None

    def after(self, end: Ending) -> Hashable:
        """The next state, or a `Repeat` that ends in it."""
        vector, kept = end.applied(self.asked, self.vector), self.kept + end.kept
        if end.then is None:
            return vector, kept
        step, state, times, then = end.then
        return Repeat(step, state, times, _SoFar(self.asked, vector, self.declared, kept, then))

    def __call__(self, state: Any) -> Hashable:
        return self.after(ending([last_effect(self.then, state, self.declared)]))


def _attacks(volley: PlannedVolley, target: str | None) -> list[tuple[Attack, AttackKind] | None]:
    """Each attack with its kind, or `None` for one at another target."""
    attacks = zip(volley.action.attacks, volley.kinds, strict=True)
    return [each if target is None or each[0].target == target else None for each in attacks]
