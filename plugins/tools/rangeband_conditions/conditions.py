"""Which conditions hold of a unit, from its own inputs and what it has taken."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_conditions.tables import TAKEN, Compiled, Condition, Tables

_TALLIES_TRIED = 1_000  # Past these, a condition is taken to go on holding once it has begun.


class Standing(NamedTuple):
    """The conditions that hold, the inputs that they give, and the first of them that puts the unit out."""

    holding: tuple[str, ...]
    gives: Mapping[str, Any]
    out: str | None


class Track(NamedTuple):
    """A row of boxes for one measure, with the conditions that begin at each tally while the others are 0."""

    measure: str
    boxes: int
    begins: Mapping[int, tuple[str, ...]]


class Conditions(dict[str, Condition]):
    """A ruleset's conditions that are enabled, in order. `measures` and `inputs` are those that they read."""

    def __init__(self, rules: rb.Ruleset) -> None:
        written = rules.tables(Tables).conditions if "conditions" in rules.data else {}
        compiled = {name: Compiled(rules, name, condition) for name, condition in written.items()}
        self._rules = rules
        super().__init__({name: condition for name, condition in written.items() if condition.enabled})
        self._compiled = {name: compiled[name] for name in self}
        self._formulas = [formula for each in self._compiled.values() for formula in each.every_formula]
        read = {measure for formula in self._formulas for measure in _measures(formula)}
        self.measures = tuple(name for name in rules.measures if name in read)
        self.inputs = tuple(dict.fromkeys(name for formula in self._formulas for name in formula.names))

    def standing(self, inputs: Mapping[str, Any], taken: Mapping[str, int]) -> Standing:
        """How a unit stands. Where two conditions give one input, the later wins."""
        own = self._own(inputs)
        holding = tuple(name for name, each in self._compiled.items() if self._answer(each.when, own, taken))
        gives: dict[str, Any] = {}
        for name in holding:
            gives |= self._compiled[name].values
            for key, formula in self._compiled[name].formulas.items():
                # A unit with no skill, such as a mere target, has none to lose.
                if key not in formula.names or own[key] is not None:
                    gives[key] = self._typed(key, self._answer(formula, own, taken))
        out = next((name for name in holding if self[name].out), None)
        return Standing(holding, gives, out)

    def tracks(self, inputs: Mapping[str, Any]) -> tuple[Track, ...]:
        """A unit's boxes. Each row runs to where the unit is out, or else to where its last condition begins."""
        own = self._own(inputs)
        return tuple(self._track(own, measure) for measure in self.measures)

    def questions(self, inputs: Mapping[str, Any]) -> list[tuple[list[str], Callable[[Mapping[str, Any]], Any]]]:
        """Each formula's measures, and it as a function of those, to learn how far each tally matters to this unit."""
        own = self._own(inputs)
        return [(_measures(formula), partial(self._answer, formula, own)) for formula in self._formulas]

    def stand_ins(self, inputs: Mapping[str, Any]) -> tuple[str, ...]:
        """The stand-in values that this unit's conditions rest on."""
        unsaid = [("inputs", name, "default") for name in self.inputs if name not in inputs]
        return self._rules.stand_ins([*(("conditions", name) for name in self), *unsaid])

    def _own(self, inputs: Mapping[str, Any]) -> dict[str, Any]:
        read = {name: inputs[name] for name in self.inputs if name in inputs}
        return {**self._rules.inputs.defaults, **self._rules.inputs.read(read)}

    def _answer(self, formula: rb.Formula | None, own: Mapping[str, Any], taken: Mapping[str, Any]) -> Any:
        assert formula is not None, "a ruleset with a mistake never loads"
        try:
            return formula(own, {f"{TAKEN}.{measure}": taken.get(measure, 0) for measure in self.measures})
        except rb.RulesetError:
            for name in formula.names:
                if own[name] is None:
                    expected = self._rules.inputs.expected(name)
                    message = f"{name}: is missing, and the conditions need it of every unit. Expected {expected}."
                    raise rb.InputError(message, about=name) from None
            raise

    def _typed(self, name: str, value: Any) -> Any:
        """A formula's value as an input takes it, held within that input's bounds."""
        spec = self._rules.inputs[name]
        if spec.type == "flag":
            return bool(value)
        if spec.type == "distance":
            units = self._rules.units
            return f"{units.convert(max(value, 0))} {units.default}"
        if spec.min is not None:
            value = max(value, spec.min)
        return value if spec.max is None else min(value, spec.max)

    def _track(self, own: Mapping[str, Any], measure: str) -> Track:
        begins: dict[int, tuple[str, ...]] = {}
        for name, each in self._compiled.items():
            if each.when and measure in _measures(each.when):
                tally = _first(partial(self._holds_at, each.when, own, measure))
                if tally:
                    begins[tally] = (*begins.get(tally, ()), name)
        out_at = [tally for tally, names in begins.items() if any(self[name].out for name in names)]
        boxes = min(out_at, default=max(begins, default=0))
        return Track(measure, boxes, {tally: begins[tally] for tally in sorted(begins) if tally <= boxes})

    def _holds_at(self, when: rb.Formula, own: Mapping[str, Any], measure: str, tally: int) -> bool:
        return bool(self._answer(when, own, {measure: tally}))


def _measures(formula: rb.Formula) -> list[str]:
    return [key.removeprefix(f"{TAKEN}.") for key in formula.locals]


def _first(holds: Callable[[int], bool]) -> int | None:
    """The least tally of which a condition holds."""
    for tally in range(_TALLIES_TRIED):
        if holds(tally):
            return tally
    if not holds(rb.limits.NUMBER):
        return None
    return bisect_left(range(rb.limits.NUMBER), True, lo=_TALLIES_TRIED, key=holds)
