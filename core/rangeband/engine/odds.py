"""An action's odds: exact, or estimated by rolling. Both run the same hooks as a single roll."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from rangeband.dice.weights import Weights, tally
from rangeband.engine.distribution import Distribution
from rangeband.engine.measures import Vector, reported, settled
from rangeband.engine.working import Working
from rangeband.errors import InputError
from rangeband.formula.formula import BoundFormula, Formula
from rangeband.names import match_name
from rangeband.reports.report import Reported
from rangeband.rules.rulebook import Rulebook

ANY_HIT = "hits >= 1"


def parse_event(rules: Rulebook, text: str) -> Formula:
    """A condition on the measures, which may read the inputs and the tables too."""
    return rules.built(_event_parser)(text)


def _event_parser(rules: Rulebook) -> Callable[[str], Formula]:
    names = rules.formulas.with_locals(dict.fromkeys(rules.measures, "whole"))
    return lru_cache(maxsize=256)(lambda text: names.parse(text, "condition", "event"))


class Odds(Reported, ABC):
    """The chances of an action's measures. Each answer is worked out when it is first asked for."""

    exact: bool

    def __init__(self, working: Working, events: Sequence[str], target: str | None) -> None:
        self.prepared: Any = working  # The `Prepared`, which is built on this class.
        self.target = target
        self._working = working
        self._measures = measures = working._stages.measures
        self._events = events
        self._distributions: dict[str, Distribution] = {}
        self.names = measures.names
        if target is not None:
            self.names = tuple(name for name, kind in measures.kinds.items() if kind.per_target)

    def distribution(self, measure: str) -> Distribution:
        """The chance of each value of one measure."""
        name = self._name(measure)
        if name not in self._distributions:
            joint = self._joint((name,))
            values = [value for (value,) in joint]
            if name in self._measures.sums:
                weights = dict(zip(values, joint.values(), strict=True))
            else:
                weights = tally(map(settled, values), joint.values())
            self._distributions[name] = Distribution(weights)
        return self._distributions[name]

    def joint(self, measures: Sequence[str]) -> Mapping[tuple[int | None, ...], int]:
        """The weight of each combination of these measures' values. A minimum or maximum of nothing is `None`."""
        asked = list(map(self._name, measures))
        names = tuple(dict.fromkeys(asked))
        places = list(map(names.index, asked))
        return {tuple([reported(values[at]) for at in places]): ways for values, ways in self._joint(names).items()}

    @property
    def measures(self) -> dict[str, Distribution]:
        return {name: self.distribution(name) for name in self.names}

    @property
    def means(self) -> dict[str, Fraction]:
        return {name: self.distribution(name).mean for name in self.names}

    def variance(self, measure: str) -> Fraction:
        """The variance of one measure."""
        found = self.distribution(measure)
        squares = sum(value * value * weight for value, weight in found.weights.items())
        return Fraction(squares, found.total) - found.mean**2

    def chance_of_any(self, measure: str) -> Fraction:
        """The chance that one measure is 1 or more."""
        return self.distribution(measure).at_least(1)

    def probability(self, event: str) -> Fraction:
        """The chance that a condition holds, such as `hits >= 1 and damage < health`."""
        return self._chance(self.condition(event))

    def condition(self, event: str) -> BoundFormula:
        """An event with this action's inputs filled in, as a function of the measures."""
        formula = parse_event(self._working.rules, event)
        return formula.bind(self._working._shot_of(self.target) if formula.names else {})

    def stand_ins_of(self, event: str) -> tuple[str, ...]:
        """The stand-ins that an event itself rests on, such as a target's hit points."""
        rules, inputs, condition = self._working.rules, self._working.inputs, self.condition(event)
        read = [name for name in condition.formula.names if name in inputs]
        unsaid = [("inputs", name, "default") for name in read if inputs[name] == rules.inputs[name].default]
        return tuple(rules.stand_ins([*condition.uses, *unsaid]))

    @property
    def stand_ins(self) -> tuple[str, ...]:
        """Those of the action, and of the events that came with the query."""
        of_events = [name for event in self._events for name in self.stand_ins_of(event)]
        return tuple(dict.fromkeys([*self._working.stand_ins, *of_events]))

    @cached_property
    def events(self) -> dict[str, Fraction]:
        """The chance of each event that came with the query."""
        return {text: self.probability(text) for text in self._events}

    @cached_property
    def targets(self) -> dict[str, "Odds"]:
        """The odds of the attacks on each named target."""
        return {name: self._for_target(name) for name in self._working.targets}

    def _chance(self, event: BoundFormula) -> Fraction:
        measures = self._measures.only(event.formula.locals)
        joint = self._joint(measures.names)
        ways = sum([weight for values, weight in joint.items() if event(measures.named(values))])
        return Fraction(ways, sum(joint.values()))

    def _name(self, measure: str) -> str:
        try:
            return measure if measure in self.names else match_name("measure", measure, self.names)
        except ValueError as error:
            raise InputError(str(error)) from None

    @abstractmethod
    def _joint(self, names: tuple[str, ...]) -> Weights[Vector]: ...

    @abstractmethod
    def _for_target(self, name: str) -> "Odds": ...
