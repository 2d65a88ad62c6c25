"""An action's odds: exact, or estimated by rolling. Both run the same hooks as a single roll."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from rangeband.dice.weights import Weights
from rangeband.engine.distribution import Distribution
from rangeband.engine.stages import UNSET, Vector
from rangeband.errors import InputError, Problem, RulesetError
from rangeband.formula.compiler import Formula
from rangeband.formula.terms import Scope, Vocabulary
from rangeband.names import match_name, quoted
from rangeband.reports.report import Reported

if TYPE_CHECKING:
    from rangeband.engine.prepared import Prepared

ANY_HIT = "hits >= 1"


@lru_cache(maxsize=256)
def parse_event(text: str, measures: tuple[str, ...]) -> Formula:
    names = Vocabulary({}).with_locals(dict.fromkeys(measures, "whole"))
    try:
        return Formula(text, names, "condition", Problem("", ("event",), ""))
    except ValueError as error:
        raise InputError(f"event {quoted(text)}: {error}") from None


class Odds(Reported, ABC):
    """The chances of an action's measures. Each answer is worked out when it is first asked for."""

    exact: bool

    def __init__(self, prepared: "Prepared", events: Sequence[str], target: str | None) -> None:
        self.prepared = prepared
        self.target = target
        self._stages = prepared._stages
        self._events = [(text, parse_event(text, self._stages.names)) for text in events]
        self._found: dict[Hashable, Any] = {}
        kinds = prepared.rules.measures
        self.names = self._stages.names if target is None else tuple(n for n in kinds if kinds[n].per_target)

    def distribution(self, measure: str) -> Distribution:
        """The chance of each value of one measure."""
        index = self._index(measure)
        if index not in self._found:
            self._found[index] = Distribution({key[0]: weight for key, weight in self._joint((index,)).items()})
        return self._found[index]  # type: ignore[no-any-return]

    def joint(self, measures: Sequence[str]) -> Mapping[tuple[int | None, ...], int]:
        """The weight of each combination of these measures' values. A minimum or maximum of nothing is `None`."""
        joint = self._unsettled(tuple(map(self._index, measures)))
        return {tuple(None if abs(value) == UNSET else value for value in key): ways for key, ways in joint.items()}

    @property
    def measures(self) -> dict[str, Distribution]:
        return {name: self.distribution(name) for name in self.names}

    @property
    def means(self) -> dict[str, Fraction]:
        return {name: self.distribution(name).mean for name in self.names}

    def probability(self, event: str) -> Fraction:
        """The chance that a condition on the measures holds, such as `hits >= 1 and damage < 10`."""
        formula, scope = parse_event(event, self._stages.names), Scope()
        joint = self._joint(tuple(map(self._stages.names.index, formula.names)))
        ways = 0
        try:
            for values, weight in joint.items():
                scope.locals = dict(zip(formula.names, values))  # noqa: B905
                if formula(scope):
                    ways += weight
        except RulesetError as error:
            raise InputError(str(error)) from None
        return Fraction(ways, sum(joint.values()))

    @cached_property
    def events(self) -> dict[str, Fraction]:
        """The chance of each event that came with the query."""
        return {text: self.probability(text) for text, _ in self._events}

    @cached_property
    def targets(self) -> dict[str, "Odds"]:
        """The odds of the attacks on each named target."""
        return {name: self._for_target(name) for name in self.prepared.targets}

    def _index(self, measure: str) -> int:
        try:
            return self._stages.names.index(match_name("measure", measure, self.names))
        except ValueError as error:
            raise InputError(str(error)) from None

    def _unsettled(self, measures: tuple[int, ...]) -> Weights[Vector]:
        return self._joint(measures)

    @abstractmethod
    def _joint(self, measures: tuple[int, ...]) -> Weights[Vector]: ...

    @abstractmethod
    def _for_target(self, name: str) -> "Odds": ...
