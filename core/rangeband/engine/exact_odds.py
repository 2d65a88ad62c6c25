"""Exact odds, from every branch of the hooks."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TypeVar

from rangeband.dice.budget import Budget, TooLarge
from rangeband.dice.search import Search
from rangeband.dice.weights import Weights
from rangeband.engine.estimate import most_samples
from rangeband.engine.measures import Vector
from rangeband.engine.odds import Odds
from rangeband.engine.projection import Projection, Term
from rangeband.engine.solver import Solver
from rangeband.engine.summaries import chance_of_none, variance
from rangeband.engine.working import Working
from rangeband.errors import LimitError
from rangeband.formula.formula import BoundFormula

T = TypeVar("T")

_ADVISED_SAMPLES = 10_000


class ExactOdds(Odds):
    """Odds from every branch of the hooks. All the answers of one query share one budget of work."""

    exact = True

    def __init__(self, working: Working, events: Sequence[str], work: int | Search, target: str | None = None) -> None:
        super().__init__(working, events, target)
        self._search = work if isinstance(work, Search) else Search(Budget(work), working._stages.store)
        self._solver = Solver(working, self._search, target)
        if working._stages.wanted(()) is None:
            # One exploring serves every question, so a fault in a hook is best told now.
            self._advising(lambda: self._solver.branching(()))

    @property
    def means(self) -> dict[str, Fraction]:
        def find() -> dict[str, Fraction]:
            return {name: self._mean(name) for name in self.names}

        return dict(self._advising(lambda: self._solver.answer(("means", self.names), find)))

    def variance(self, measure: str) -> Fraction:
        term = self._term(self._name(measure))
        return super().variance(measure) if term is None else variance(term)

    def chance_of_any(self, measure: str) -> Fraction:
        term = self._term(self._name(measure))
        none = None if term is None else chance_of_none(term)
        return super().chance_of_any(measure) if none is None else 1 - none

    def _mean(self, name: str) -> Fraction:
        if not self._is_summed(name):
            return self.distribution(name).mean
        sums, ways = self._solver.branching([name]).means
        return Fraction(sums[self._measures.names.index(name)], ways)

    def _term(self, name: str) -> Term | None:
        def find() -> Term | None:
            if not self._is_summed(name):
                return None
            return Projection(self._solver.branching([name]), [name], self._measures, self._search.budget).term

        return self._advising(find)

    def _is_summed(self, name: str) -> bool:
        """Whether it is a plain sum, and so can be told of without its whole distribution, which is not at hand."""
        return name in self._measures.sums and name not in self._distributions and name not in self._solver.concluded

    def _chance(self, event: BoundFormula) -> Fraction:
        return self._solver.answer(event, lambda: Odds._chance(self, event))

    def _for_target(self, name: str) -> Odds:
        return ExactOdds(self._working, (), self._search, name)

    def _joint(self, names: tuple[str, ...]) -> Weights[Vector]:
        return self._advising(lambda: self._solver.joint(names))

    def _advising(self, find: Callable[[], T]) -> T:
        """Say where a query grew too large, and what to do about it."""
        try:
            return find()
        except TooLarge as error:
            where = f", in {', in '.join(error.places.values())}" if error.places else ""
            samples = min(_ADVISED_SAMPLES, most_samples(self._working))
            sentences = [f"too large for exact odds: {error.why}{where}.", error.advice]
            raise LimitError(" ".join([*filter(None, sentences), f"--samples {samples} gives an estimate."])) from None
