"""Exact odds, from every branch of the hooks."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeVar

from rangeband.dice.budget import Budget
from rangeband.dice.weights import Weights, mix
from rangeband.engine.laws import Explorer, Law, shape
from rangeband.engine.odds import Odds
from rangeband.engine.projection import project
from rangeband.engine.stages import Vector, settled

if TYPE_CHECKING:
    from rangeband.engine.prepared import Prepared

T = TypeVar("T")

_KEPT_WEIGHTS = 200  # A larger answer is quick to recompute beside the memory that it would hold.


class ExactOdds(Odds):
    """Odds from every branch of the hooks. All the answers of one query share one budget of work."""

    exact = True

    def __init__(
        self, prepared: "Prepared", events: Sequence[str], work: int | Budget, target: str | None = None
    ) -> None:
        super().__init__(prepared, events, target)
        self._budget = work if isinstance(work, Budget) else Budget(work)
        chosen = range(len(prepared._assessments)) if target is None else prepared.targets[target]
        attacks = [(prepared.action.attacks[index], prepared._assessments[index].trial) for index in chosen]
        constant = self._stages.vector(prepared.action.measures if target is None else {})
        self._law: Law = Explorer(self._stages, self._budget).action(shape(attacks), constant)
        self._concludes = self._stages.concludes and target is None
        # Actions with one law have the same odds, unless their last step can tell them apart.
        apart = self._concludes and self._stages.concludes_from_shot
        self._answers: dict[Hashable, Any] = {} if apart else self._law.answers

    @property
    def means(self) -> dict[str, Fraction]:
        def mean(name: str) -> Fraction:
            index = self._index(name)
            if self._stages.combiners[index] is sum and index not in self._concluded():
                return Fraction(self._law.means[0][index], self._law.means[1])
            return self.distribution(name).mean

        return dict(self._answer("means", lambda: {name: mean(name) for name in self.names}))

    def probability(self, event: str) -> Fraction:
        return self._answer(("event", event), lambda: Odds.probability(self, event))

    def _answer(self, question: Hashable, find: Callable[[], T]) -> T:
        key = (question, self.target is None)
        answer: T | None = self._answers.get(key)
        if answer is None:
            answer = find()
            if len(self._answers) < 100 and not (isinstance(answer, dict) and len(answer) > _KEPT_WEIGHTS):
                self._answers[key] = answer
        return answer

    def _for_target(self, name: str) -> Odds:
        return ExactOdds(self.prepared, (), self._budget, name)

    def _joint(self, measures: tuple[int, ...]) -> Weights[Vector]:
        if not measures:
            return {(): 1}
        if self._concluded().isdisjoint(measures):
            return self._final(self._projected(measures), measures)
        read = self._stages.concludes_from
        both = tuple(dict.fromkeys((*measures, *read)))
        combiners = [self._stages.combiners[index] for index in measures]
        cases = []
        for values, weight in self._projected(both).items():
            after: Weights[Vector] = Counter()
            for added, ways in self._conclusion([values[both.index(index)] for index in read]).items():
                pairs = zip(combiners, values, map(added.__getitem__, measures), strict=False)
                after[tuple(combine((value, more)) for combine, value, more in pairs)] += ways
            self._budget.spend(100 * len(after))
            cases.append((weight, after))
        return self._final(mix(cases, self._budget), measures)

    def _projected(self, measures: tuple[int, ...]) -> Weights[Vector]:
        if not measures:
            return {(): 1}
        return self._answer(measures, lambda: project(self._law, measures, self._stages, self._budget))

    def _conclusion(self, totals: Sequence[int]) -> Mapping[Any, int]:
        return self._stages.conclusion(self.prepared._values, tuple(map(settled, totals))).weights(self._budget)

    def _concluded(self) -> frozenset[int]:
        """The measures that the last step can change."""

        def find() -> frozenset[int]:
            vectors = {v for totals in self._projected(self._stages.concludes_from) for v in self._conclusion(totals)}
            return frozenset(i for v in vectors for i, value in enumerate(v) if value != self._stages.nothing[i])

        return self._answer("concluded", find) if self._concludes else frozenset()

    def _final(self, joint: Weights[Vector], measures: Sequence[int]) -> Weights[Vector]:
        if not any(self._stages.nothing[index] for index in measures):
            return joint
        final: Weights[Vector] = Counter()
        for values, weight in joint.items():
            final[tuple(map(settled, values))] += weight
        return final
