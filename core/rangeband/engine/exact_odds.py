"""Exact odds, from every branch of the hooks."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, TypeVar

from rangeband.dice.budget import Budget, TooLarge
from rangeband.dice.search import Search
from rangeband.dice.weights import Weights
from rangeband.engine.estimate import most_samples
from rangeband.engine.measures import Vector
from rangeband.engine.odds import Odds
from rangeband.engine.projection import term_of
from rangeband.engine.solver import Solver
from rangeband.engine.summaries import chance_of_none, variance
from rangeband.engine.working import Working
from rangeband.errors import LimitError
from rangeband.formula.formula import BoundFormula

T = TypeVar("T")

_ADVISED_SAMPLES = 10_000
_NEVER = Fraction(0)


class ExactOdds(Odds):
    """Odds from every branch of the hooks. All the answers of one query share one budget of work."""

    exact = True

    def __init__(self, working: Working, events: Sequence[str], work: int | Search, target: str | None = None) -> None:
        super().__init__(working, events, target)
        self._search = work if isinstance(work, Search) else Search(Budget(work), working._stages.store)
        self._solver = Solver(working, self._search, target)
        # If one exploring serves every question, a fault in a hook is best told now.
        self._whole = self._advising(self._solver.branching, ()) if working._stages.wanted(()) is None else None

    @property
    def means(self) -> dict[str, Fraction]:
        return dict(self._solver.answer(("means", self.names), self._means))

    def variance(self, measure: str) -> Fraction:
        summed = self._summed(self._name(measure))
        if summed is None:
            return super().variance(measure)
        return variance(self._advising(term_of, *summed, self._measures, self._search.budget))

    def chance_of_any(self, measure: str) -> Fraction:
        summed = self._summed(self._name(measure))
        if summed and (found := chance_of_none(*summed)):
            none, every = found
            return Fraction(every - none, every)
        return super().chance_of_any(measure)

    def _means(self) -> dict[str, Fraction]:
        means = {}
        for name in self.names:
            if summed := self._summed(name):
                branching, place = summed
                sums, ways = branching.means
                means[name] = Fraction(sums[place], ways) if sums[place] else _NEVER
            else:
                means[name] = self.distribution(name).mean
        return means

    def _summed(self, name: str) -> tuple[Any, int] | None:
        """The branching and the place of a plain sum, which needs no whole distribution unless that is at hand."""
        if name not in self._measures.sums or name in self._distributions:
            return None
        if self._solver.concludes and name in self._advising(self._solver.concluded):
            return None
        return self._whole or self._advising(self._solver.branching, [name]), self._measures.names.index(name)

    def _chance(self, event: BoundFormula) -> Fraction:
        return self._solver.answer(event, lambda: Odds._chance(self, event))

    def _for_target(self, name: str) -> Odds:
        return ExactOdds(self._working, (), self._search, name)

    def _joint(self, names: tuple[str, ...]) -> Weights[Vector]:
        return self._advising(self._solver.joint, names)

    def _advising(self, find: Callable[..., T], *arguments: object) -> T:
        """Say where a query grew too large, and what to do about it."""
        try:
            return find(*arguments)
        except TooLarge as error:
            where = f", in {', in '.join(error.places.values())}" if error.places else ""
            samples = min(_ADVISED_SAMPLES, most_samples(self._working))
            sentences = [f"too large for exact odds: {error.why}{where}.", error.advice]
            raise LimitError(" ".join([*filter(None, sentences), f"--samples {samples} gives an estimate."])) from None
