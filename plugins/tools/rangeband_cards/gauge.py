"""Asking the engine for the numbers that go on a card."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

import rangeband as rb
from rangeband_cards.model import REFUSED, Cell


class Reading:
    """One shot at the far limit of a band. `attack` and `facts` are those of its first attack."""

    def __init__(self, prepared: rb.Prepared, attack: int = 0) -> None:
        self.prepared = prepared
        self.attack = prepared.attacks[attack]
        self.facts: Mapping[str, Any] = self.attack.facts

    def of_attack(self, index: int) -> "Reading":
        """The same shot, with a later attack's facts."""
        return Reading(self.prepared, index)

    @cached_property
    def odds(self) -> rb.Odds:
        return self.prepared.odds()

    def chance(self, measure: str = "hits") -> Fraction:
        """The chance of one or more."""
        return self.odds.distribution(measure).at_least(1)

    def for_each_hit(self, measure: str) -> Fraction:
        """The mean of a measure for each hit, or 0 if the shot cannot hit."""
        hits = self.odds.distribution("hits").mean
        return self.odds.distribution(measure).mean / hits if hits else Fraction(0)

    def total(self, text: object, detail: str = "", subject: str | None = None) -> Cell:
        """A cell that rests on the sum of a subject's modifiers: the main subject's, unless one is named."""
        rules = self.prepared.rules
        subject = subject or next(iter(rules.subjects))
        lines = (line for line in self.attack.modifiers if line.applied and line.subject == subject)
        return Cell(str(text), detail, rules.stand_ins(keys for line in lines for keys in line.uses))

    def cell(self, text: object, detail: str = "") -> Cell:
        """A cell that may rest on anything but the band's limit."""
        of_the_limit = self.prepared.rules.stand_ins(self.attack.band.uses)
        return Cell(str(text), detail, tuple(name for name in self.prepared.stand_ins if name not in of_the_limit))

    def on_a_hit(self, text: object) -> Cell:
        """A cell that rests on neither the band's limit nor the main subject."""
        before = self.total("").stand_ins
        return Cell(str(text), stand_ins=tuple(name for name in self.cell("").stand_ins if name not in before))


class Gauge:
    """One weapon in one unit's hands. Keyword arguments are inputs, which win over the unit's own."""

    def __init__(self, rules: rb.Ruleset, standing: Mapping[str, Any]) -> None:
        self.rules = rules
        self.standing = standing
        self.weapon: str = standing["weapon"]

    def given(self, /, **inputs: Any) -> "Gauge":
        """The same, with more standing inputs. One that a house rule has removed is passed over."""
        known = {name: value for name, value in inputs.items() if name in self.rules.inputs}
        return Gauge(self.rules, {**self.standing, **known})

    def value(self, name: str) -> Any:
        """An input as it stands."""
        return self.rules.inputs.read({name: self.standing.get(name)}).get(name, self.rules.inputs[name].default)

    @cached_property
    def bands(self) -> Sequence[rb.Band]:
        try:
            return self.rules.ranges(self.standing).bands
        except rb.Refusal:
            return ()

    @property
    def names(self) -> list[str]:
        return [band.name for band in self.bands]

    def limits(self, names: Sequence[str] | None = None, unit: str | None = None) -> list[Cell]:
        """The limit of each band, or of each of `names`."""
        units, stand_ins = self.rules.units, self.rules.stand_ins
        found = {
            band.name: Cell(rb.decimal_text(units.limit(band.limit, unit)), stand_ins=stand_ins(band.uses))
            for band in self.bands
        }
        return [found.get(name, REFUSED) for name in (found if names is None else names)]

    def distance(self, band: rb.Band) -> str:
        """A band's limit, as an exact input."""
        return f"{rb.fraction_text(self.rules.units.convert(band.limit))} {self.rules.units.default}"

    def read(self, band: rb.Band, /, **inputs: Any) -> Reading | None:
        """The shot at a band's limit, or `None` if the rules refuse it."""
        try:
            prepared = self.rules.prepare({"distance": self.distance(band), **inputs}, self.standing)
        except rb.Refusal:
            return None
        return Reading(prepared) if prepared.attacks else None

    def nearest(self, /, **inputs: Any) -> Reading | None:
        """The shot in the first band that allows it."""
        return next(filter(None, (self.read(band, **inputs) for band in self.bands)), None)

    def across(self, cell: Callable[[Reading], Cell], names: Sequence[str] | None = None) -> list[Cell]:
        """A cell for each band, or for each of `names`, and a dash where the shot is refused."""
        found = {band.name: self.read(band) for band in self.bands}
        return [cell(each) if (each := found.get(name)) else REFUSED for name in (found if names is None else names)]

    def ladder(self, name: str, most: int, cell: Callable[[Reading], Cell]) -> Iterator[tuple[int, list[Cell]]]:
        """The cells across the bands as an input rises from 0, until they are what they would be at `most`."""
        top = self.given(**{name: most}).across(cell)
        for value in range(most + 1):
            yield value, (cells := self.given(**{name: value}).across(cell))
            if cells == top:
                return
