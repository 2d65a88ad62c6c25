"""Asking the engine for the numbers that go on a card."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeVar, cast

import attrs

import rangeband as rb
from rangeband_cards.additions import only_the_game_reads
from rangeband_cards.parts import Cell

T = TypeVar("T")

_NO_BAND = rb.Band("", 0)  # For a game that has no ranges.


class Shots:
    """One weapon in one unit's hands, at every distance. `known` is what all of a roster's cards have worked out."""

    def __init__(
        self, rules: rb.Ruleset, inputs: Mapping[str, Any], known: dict[Hashable, Any], bands_of: "Shots | None" = None
    ) -> None:
        self.rules = rules
        self.inputs = inputs
        self._known = known
        self._bands_of = bands_of

    def given(self, /, **inputs: Any) -> "Shots":
        """The same with other inputs. One that a house rule has removed is passed over."""
        changed = {**self.inputs, **{name: value for name, value in inputs.items() if name in self.rules.inputs}}
        changed = {name: value for name, value in changed.items() if value is not None}
        if self._bands_of and changed == self._bands_of.inputs:
            return self._bands_of
        key = repr(sorted(changed.items())), self._bands_of
        return self.once(key, lambda: Shots(self.rules, changed, self._known, self._bands_of))

    def lending_bands(self) -> "Shots":
        """The same, but shots `given` from it are tried once in each of its bands, for what changes only by band."""
        return Shots(self.rules, self.inputs, self._known, bands_of=self)

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """What `work` gives, which is then kept under `key` for all the roster's cards."""
        if key not in self._known:
            self._known[key] = work()
        return cast(T, self._known[key])

    def value(self, name: str) -> Any:
        """An input as it stands."""
        return self.rules.inputs.read({name: self.inputs.get(name)}).get(name, self.rules.inputs[name].default)

    @cached_property
    def stretches(self) -> "list[tuple[rb.Stretch, Reading | None]]":
        """Each stretch of distance, with its shot unless that is refused."""
        if self._bands_of:
            within = {reading.band.name: reading.distance for reading in self._bands_of.readings}
            own = {band: self.at(distance) for band, distance in within.items()}
            return [(each, reading and own[reading.band.name]) for each, reading in self._bands_of.stretches]
        return [(each, self._reading(each.shot, each.distance)) for each in self.rules.stretches({}, self.inputs)]

    @property
    def readings(self) -> "list[Reading]":
        """The shots that are allowed, nearest first."""
        return [reading for _, reading in self.stretches if reading]

    def at(self, distance: str) -> "Reading | None":
        try:
            return self._reading(self.rules.prepare(_placed(distance), self.inputs), distance)
        except rb.Refusal:
            return None

    def ladder(self, name: str, most: int) -> Iterator[int]:
        """An input's values from 0, until the shots are what they would be at `most`."""

        def setups(value: int) -> list[object]:
            readings = self.given(**{name: value}).readings
            return [(setup.to_hit, setup.on_hit) for each in readings for setup in each.prepared.setups]

        top = setups(most)
        for value in range(most + 1):
            yield value
            if setups(value) == top:
                return

    def _reading(self, shot: rb.Prepared | rb.Refusal, distance: str) -> "Reading | None":
        return Reading(self, shot, distance) if isinstance(shot, rb.Prepared) and shot.action.attacks else None


class Reading:
    """One shot. `attack`, `band` and `facts` are those of its first attack."""

    def __init__(self, shots: Shots, prepared: rb.Prepared, distance: str) -> None:
        self.shots = shots
        self.prepared = prepared
        self.distance = distance
        self.attack = prepared.attacks[0]
        self.band = self.attack.band or _NO_BAND
        self.facts: Mapping[str, Any] = self.attack.facts

    @cached_property
    def odds(self) -> rb.Odds:
        return self.prepared.odds()

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """What `work` gives, which is then kept under `key` for every shot that has the same odds."""
        return self.shots.once((self._likeness, key), work)

    @property
    def means(self) -> Mapping[str, Fraction]:
        return self.once("means", lambda: self.odds.means)

    @cached_property
    def alone(self) -> "Reading":
        """The first attack, without any others."""
        if len(self.prepared.attacks) == 1:
            return self
        prepared = self.shots.rules.prepare(_placed(self.distance), self.shots.inputs, _first_attack)
        return Reading(self.shots, prepared, self.distance)

    def chance(self, measure: str = "hits") -> Fraction:
        """The chance of one or more."""
        return self.once(("chance", measure), lambda: self.odds.chance_of_any(measure))

    def for_each_hit(self, measure: str) -> Fraction:
        """The mean of a measure for each hit, or 0 if the shot cannot hit."""
        means = self.means
        return means[measure] / means["hits"] if means["hits"] else Fraction(0)

    def or_given(self, /, **inputs: Any) -> "Reading":
        """The same shot with inputs that let it hit, to show what a hit does, unless they would change that."""
        easier = self.shots.given(**inputs).at(self.distance) or self
        alike = easier.prepared.setups[0].on_hit == self.prepared.setups[0].on_hit
        return easier if (alike and only_the_game_reads(self.shots.rules)) or not self.chance() else self

    def cell(self, text: object, detail: str = "") -> Cell:
        """A cell that may rest on anything but the band's limits."""
        return Cell(str(text), detail, self._stand_ins)

    def to_hit(self, text: object, detail: str = "") -> Cell:
        """A cell that rests on the sum of the main subject's modifiers."""
        return Cell(str(text), detail, self._stand_ins_of_the_sum)

    def on_a_hit(self, text: object, detail: str = "") -> Cell:
        """A cell that rests on anything else."""
        return Cell(str(text), detail, tuple([n for n in self._stand_ins if n not in self._stand_ins_of_the_sum]))

    @cached_property
    def _likeness(self) -> Hashable:
        return self.prepared.likeness

    @cached_property
    def _stand_ins(self) -> tuple[str, ...]:
        of_the_limits = self.shots.rules.stand_ins(self.band.uses)
        return tuple([name for name in self.prepared.stand_ins if name not in of_the_limits])

    @cached_property
    def _stand_ins_of_the_sum(self) -> tuple[str, ...]:
        main = next(iter(self.shots.rules.subjects), "")
        lines = [line for line in self.attack.modifiers if line.applied and line.subject == main]
        return self.shots.rules.stand_ins([keys for line in lines for keys in line.uses])


def _placed(distance: str) -> dict[str, str]:
    return {"distance": distance} if distance else {}


def _first_attack(action: rb.Action) -> rb.Action:
    return attrs.evolve(action, attacks=action.attacks[:1])
