"""The layout that any game gets, and that a game's own extends."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import rangeband as rb
from rangeband_cards import reference
from rangeband_cards.gauge import Gauge, Reading
from rangeband_cards.model import REFUSED, Boxes, Cell, Table, percent
from rangeband_rosters import Mount, Unit

_TRIES_FOR_A_HIT = 200


class Layout:
    """What goes on one ruleset's cards. docs/cards.md describes each method."""

    def __init__(self, rules: rb.Ruleset) -> None:
        self.rules = rules

    def muster(self, unit: Unit) -> Unit:
        """The unit as this game reads it."""
        return unit

    def unit_tables(self, unit: Unit) -> Iterable[Table]:
        """What a card says of the unit itself."""
        return ()

    def weapon_tables(self, gauge: Gauge, copies: int) -> Iterable[Table]:
        """What a card says of a weapon, of which the unit carries `copies`."""
        readings = [gauge.read(band) for band in gauge.bands]
        subjects = {name for each in readings if each for name, total in each.attack.totals.items() if total}
        columns = [dict(_column(reading, subjects)) if reading else {} for reading in readings]
        labels = dict.fromkeys(label for column in columns for label in column)
        rows: list[list[Cell | str]] = [[f"Up to ({self.rules.units.default})", *gauge.limits()]]
        rows += [[label, *(column.get(label, REFUSED) for column in columns)] for label in labels]
        first = next(filter(None, readings), None)
        yield Table(
            ["Band", *gauge.names], rows, f"At {first.attack.band.name}: {first.attack.summary}" if first else ""
        )

    def boxes(self, mount: Mount) -> Iterable[Boxes]:
        """The boxes to tick for one weapon."""
        if mount.ammo is not None:
            yield Boxes(Cell(f"{mount.name}: {mount.ammo:,} rounds", stand_ins=mount.stand_ins), mount.ammo)
        elif "ammo_used" in self.rules.measures:
            yield Boxes(Cell(f"{mount.name}: rounds fired"), None)

    def reference_tables(self) -> Iterable[Table]:
        """The reference sheet."""
        yield reference.weapon_ranges([self.gauge(weapon) for weapon in self.rules.weapons])
        yield reference.band_modifiers(self.rules)
        yield reference.modifiers([self.gauge(weapon) for weapon in self.rules.weapons], list(self.situations()))
        yield reference.house_rules(self.rules)

    def value(self, text: object, *keys: str) -> Cell:
        """A cell that shows the ruleset's value at `keys`, marked if that is a stand-in."""
        return Cell(str(text), stand_ins=self.rules.stand_ins([keys]))

    def gauge(self, weapon: str) -> Gauge:
        """A weapon in the hands of nobody in particular, for the reference sheet."""
        needed = {name: _sample(self.rules, name) for name, spec in self.rules.inputs.items() if spec.required}
        return Gauge(self.rules, needed | {"weapon": weapon})

    def situations(self) -> Iterator[Mapping[str, Any]]:
        """The inputs whose effects the reference sheet lists."""
        for name, spec in self.rules.inputs.items():
            if name not in ("weapon", "distance", "modifier") and spec.table != "weapons":
                yield from ({name: value} for value in self.samples(name))

    def samples(self, name: str) -> Sequence[Any]:
        """The values of one input that are worth a line."""
        spec = self.rules.inputs[name]
        if spec.type == "choice":
            return spec.choices
        if spec.type == "whole" and spec.min is not None and spec.max is not None and spec.max - spec.min <= 12:
            return range(spec.min, spec.max + 1)
        sample = None if spec.optional or spec.required else _sample(self.rules, name)
        return () if sample is None else (sample,)


def _sample(rules: rb.Ruleset, name: str) -> Any:
    """One step from an input's default, within its bounds."""
    spec = rules.inputs[name]
    if spec.type in ("whole", "number"):
        start = spec.default if isinstance(spec.default, int) else 0
        step = start + 1 if spec.max is None or start < spec.max else min(start - 1, spec.max)
        return step if spec.min is None else max(step, spec.min)
    others = {"flag": not spec.default, "distance": f"10 {rules.units.default}", "choice": next(iter(spec.choices), "")}
    return others.get(spec.type)


def _column(reading: Reading, subjects: Collection[str]) -> Iterator[tuple[str, Cell]]:
    rules, several = reading.prepared.rules, len(reading.prepared.attacks) > 1
    for name, fact in reading.facts.items():
        yield name.replace("_", " ").capitalize(), reading.cell(rules.inputs.text("", fact))
    for name, total in reading.attack.totals.items():
        if name in subjects and name not in reading.facts:
            yield rules.subjects[name].label, reading.total(f"{total:+}", subject=name)
    if several:
        yield "Attacks", reading.cell(len(reading.prepared.attacks))
    yield "Chance of any hit" if several else "Chance to hit", reading.cell(percent(reading.chance()))
    if reading.chance():
        rolled = (reading.prepared.resolve(seed=seed).attacks for seed in range(_TRIES_FOR_A_HIT))
        for hit in islice((attack for attacks in rolled for attack in attacks if attack.hit), 1):
            yield from ((f"Roll for {roll.label}", reading.cell(roll.dice)) for roll in hit.rolls)
    for name, measure in rules.measures.items():
        if name == "hits" or not measure.per_target or not reading.odds.means[name]:
            continue
        if several or reading.odds.probability(f"{name} != 0 and hits == 0"):
            yield f"{measure.label}, on average", reading.cell(rb.decimal_text(reading.odds.means[name], 2))
        else:
            yield f"{measure.label} a hit, on average", reading.cell(rb.decimal_text(reading.for_each_hit(name), 2))
