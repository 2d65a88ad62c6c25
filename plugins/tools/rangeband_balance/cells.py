"""One cell of a sweep, and the part that one ruleset plays in it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_balance import limits
from rangeband_balance.axes import Axis, Value, own_name

_NOTHING: Mapping[Any, Any] = MappingProxyType({})


class Refused(NamedTuple):
    rule: str
    reason: str


class Cell(NamedTuple):
    """The odds of one shot under one ruleset. `rules.odds(cell.inputs)` gives the same.

    `at` is its value on each axis. `hit` is the chance of at least one hit. In an estimate, `intervals` has the
    95% interval of each quantity, by its key.
    """

    ruleset: str
    inputs: Mapping[str, Any]
    at: tuple[Value, ...]
    refused: Refused | None = None
    band: str = ""
    hit: Fraction | None = None
    means: Mapping[str, Fraction] = _NOTHING
    events: Mapping[str, Fraction] = _NOTHING
    notes: tuple[str, ...] = ()
    stand_ins: tuple[str, ...] = ()
    intervals: Mapping[str, tuple[float, float]] = _NOTHING


class Quantity(NamedTuple):
    """A number that cells have: the chance to hit, an event's chance, or a measure's mean."""

    key: str
    label: str
    measure: str = ""
    event: str = ""

    @staticmethod
    def mean(measure: str, label: str = "") -> "Quantity":
        return Quantity(f"mean_{measure}", label, measure=measure)

    @staticmethod
    def chance(event: str) -> "Quantity":
        return Quantity(f"P({event})", event, event=event)

    def of(self, cell: Cell) -> Fraction | None:
        if self.measure:
            return cell.means.get(self.measure)
        return cell.events.get(self.event) if self.event else cell.hit

    @property
    def title(self) -> str:
        if self.measure:
            return (
                f"Mean {self.label[:1].lower()}{self.label[1:]}" if self.label[1:2].islower() else f"Mean {self.label}"
            )
        return f"Chance of {self.event}" if self.event else "Chance to hit"

    def text(self, value: Fraction) -> str:
        return rb.decimal_text(value, 2) if self.measure else rb.percent_text(value)


HIT = Quantity("hit_chance", "Hit")


class Method(NamedTuple):
    """How each cell is worked out. Every cell of an estimate uses the one seed, so equal shots give equal rows."""

    samples: int | None
    seed: int | None
    work: int


class Entrant:
    """One ruleset of a sweep, with the inputs and events that it takes."""

    def __init__(
        self,
        label: str,
        rules: rb.Ruleset,
        fixed: Mapping[str, Any],
        axes: Sequence[Axis],
        events: Sequence[str],
        method: Method,
    ) -> None:
        self.label = label
        self.rules = rules
        self.fixed = fixed
        self.events = events
        self.names = [own_name(rules, axis.name) for axis in axes]
        self._method = method

    def inputs(self, given: Sequence[Any]) -> dict[str, Any]:
        """The fixed inputs, and those of one value from each axis that this ruleset declares."""
        inputs = dict(self.fixed)
        inputs.update(zip(self.names, given))  # type: ignore[arg-type]  # noqa: B905
        inputs.pop(None, None)  # type: ignore[call-overload]
        return inputs

    def cell(self, inputs: Mapping[str, Any], at: tuple[Value, ...]) -> Cell:
        samples, seed, work = self._method
        try:
            prepared = self.rules.prepare(inputs)
            odds = prepared.odds(self.events, samples=samples, seed=seed, work=work)
            means, events = odds.means, odds.events if self.events else _NOTHING
            affordable = samples or len(prepared.action.attacks) <= limits.ATTACKS_FOR_HIT_CHANCE
            hit = odds.probability(rb.ANY_HIT) if affordable else events.get(rb.ANY_HIT)
        except rb.Refusal as refusal:
            return Cell(self.label, inputs, at, Refused(refusal.rule, refusal.reason))
        except rb.InputError:
            if refused := self._foreign(inputs):
                return Cell(self.label, inputs, at, refused)
            raise
        band = ", ".join(prepared.bands)
        intervals = _intervals(odds) if isinstance(odds, rb.Estimate) else _NOTHING
        notes = tuple(prepared.notes)
        return Cell(self.label, inputs, at, None, band, hit, means, events, notes, prepared.stand_ins, intervals)

    def _foreign(self, inputs: Mapping[str, Any]) -> Refused | None:
        """The refusal of a value that only another ruleset has. One that none has was rejected before the sweep."""
        for name, value in inputs.items():
            spec = self.rules.inputs.get(name)
            if spec and spec.type in ("choice", "whole", "number", "flag"):
                try:
                    self.rules.inputs.read({name: value})
                except rb.InputError as error:
                    lacks = spec.type == "choice" and not spec.many
                    return Refused(name, f"These rules have no {name} {value}." if lacks else str(error))
        return None


def _intervals(odds: rb.Estimate) -> dict[str, tuple[float, float]]:
    return {
        HIT.key: odds.interval(odds.probability(rb.ANY_HIT)),
        **{Quantity.chance(event).key: odds.interval(chance) for event, chance in odds.events.items()},
        **{Quantity.mean(name).key: odds.mean_interval(name) for name in odds.names},
    }
