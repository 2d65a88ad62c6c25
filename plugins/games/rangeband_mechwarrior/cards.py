"""MechWarrior's cards: the target number for each band and round of aim."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import rangeband as rb
import rangeband_cards as cards
from rangeband_cards import Cell, Gauge, Reading, Table, percent
from rangeband_mechwarrior import Tables

Row = list[Cell | str]
_MOST_AIM = 10
_SURE_HIT = -1_000  # A base target number that lets any band show what its hit does.


class Layout(cards.Layout):
    def weapon_tables(self, gauge: Gauge, copies: int) -> Iterator[Table]:
        gauge, settings = gauge.given(sniping=True), self.rules.tables(Tables).settings
        weapon, units = self.rules.tables(Tables).weapons[gauge.weapon], self.rules.units
        rows: list[Row] = [[f"Up to ({unit})", *gauge.limits(unit=unit)] for unit in units.names[:2]]
        rows += _by_aim(gauge.given(burst=1), "")
        if weapon.automatic:
            rows += _by_aim(gauge.given(burst=settings.full_auto_burst), "Full auto, ")
        sure = gauge.given(base_target=_SURE_HIT, burst=1)
        if weapon.damage:
            rows.append(["Damage", *sure.across(lambda reading: _dice(reading, "damage"))])
        if weapon.damage and weapon.automatic and settings.damage_rolls_in_a_burst > 1:
            burst = sure.given(burst=settings.full_auto_burst)
            rows.append(["In a burst", *burst.across(lambda reading: _dice(reading, "damage"))])
        if weapon.save:
            rows.append(["Target saves with", *sure.across(lambda reading: _dice(reading, "the target's save"))])
        notes = [f"The number needed on {settings.to_hit}, and its chance."]
        if weapon.automatic:
            notes.append(f"Full auto fires rounds in {settings.full_auto_burst}s.")
        if weapon.ignites:
            notes.append(f"A hit burns the hex for {settings.fire_rounds} rounds: {settings.fire_damage} to pass.")
        if settings.maximum_range == "sniping":
            notes.append("Maximum range is for sniping only.")
        yield Table(["Band", *gauge.names], rows, " ".join(notes))

    def reference_tables(self) -> Iterator[Table]:
        yield from super().reference_tables()
        dice = self.rules.tables(Tables).settings.to_hit
        gauge = self.gauge(next(iter(self.rules.weapons)))
        if "base_target" in self.rules.inputs and (plain := gauge.nearest(base_target=0)):
            added = plain.facts["target_number"]
            readings = filter(None, (gauge.nearest(base_target=total - added) for total in dice.totals[:100]))
            rows = [[str(each.facts["target_number"]), percent(each.chance())] for each in readings]
            yield Table([f"Needs, on {dice}", "Chance"], rows)

    def gauge(self, weapon: str) -> Gauge:
        return super().gauge(weapon).given(sniping=True)

    def situations(self) -> Iterator[Mapping[str, Any]]:
        yield from super().situations()
        yield {"darkness": 4}
        night = (name for name, sight in self.rules.tables(Tables).sights.items() if sight.darkness)
        yield from ({"darkness": 4, "sight": name} for name in night)

    def samples(self, name: str) -> Sequence[Any]:
        own: dict[str, Sequence[Any]] = {
            "aim": (1, 2, 3),
            "burst": (self.rules.tables(Tables).settings.full_auto_burst,),
            "light_woods": ("5 m", "10 m"),
            "heavy_woods": ("5 m", "10 m"),
        }
        return own.get(name) or super().samples(name)


def _by_aim(gauge: Gauge, lead: str) -> list[Row]:
    by_aim = gauge.ladder("aim", _MOST_AIM, _to_hit)
    return [[(lead + (f"aim {aim}" if aim else "no aim")).capitalize(), *cells] for aim, cells in by_aim]


def _to_hit(reading: Reading) -> Cell:
    return reading.total(reading.facts["target_number"], percent(reading.chance()))


def _dice(reading: Reading, label: str) -> Cell:
    dice = "+".join(roll.dice for roll in reading.prepared.resolve(seed=0).rolls if roll.label == label)
    bonus = reading.attack.totals["damage"] if label == "damage" else 0
    return reading.on_a_hit(rb.Notation.parse(dice).plus(bonus) if dice else "–")
