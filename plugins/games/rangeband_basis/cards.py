"""Basis's cards: the chance for each band, jiffy of aim and missile of a series."""

from collections.abc import Iterator, Sequence
from typing import Any

import rangeband_cards as cards
from rangeband_basis.tables import Tables, Weapon
from rangeband_cards import Cell, Gauge, Reading, Table

Row = list[Cell | str]
_MOST_AIM = 20
_MISSILES = 8


class Layout(cards.Layout):
    def weapon_tables(self, gauge: Gauge, copies: int) -> Iterator[Table]:
        gauge = gauge.given(shots=1, targets=1)
        tables, unit = self.rules.tables(Tables), self.rules.units.default
        weapon, first = tables.weapons[gauge.weapon], gauge.nearest()
        by_aim = gauge.ladder("aim", _MOST_AIM, _chance)
        chances: list[Row] = [[f"Aim {aim}" if aim else "No aim", *cells] for aim, cells in by_aim]
        note = "By jiffies of aim: the first missile hits on this or less, on d100."
        yield Table(["Band", *gauge.names], [[f"Up to ({unit})", *gauge.limits()], *chances], note)
        yield self._series(gauge.given(aim=0))
        bonus = first.attack.totals["damage"] if first else 0
        rows: list[Row] = [
            ["Damage", self.value(weapon.damage.plus(bonus), "weapons", gauge.weapon, "damage")],
            ["Rate of fire", self.value(_rate(weapon), "weapons", gauge.weapon, "rate")],
            ["The target may defend", self.value(self._defence(weapon), "weapons", gauge.weapon, "speed")],
        ]
        yield Table(["Each missile", ""], rows)

    def reference_tables(self) -> Iterator[Table]:
        yield from super().reference_tables()
        tables = self.rules.tables(Tables)
        weapons: list[Row] = [
            [
                name,
                self.value(weapon.damage, "weapons", name, "damage"),
                self.value(_rate(weapon), "weapons", name, "rate"),
                self.value(self._defence(weapon), "weapons", name, "speed"),
            ]
            for name, weapon in tables.weapons.items()
        ]
        note = f"A round is {tables.settings.jiffies_a_round} jiffies."
        yield Table(["Weapon", "Damage", "Rate of fire", "Defence"], weapons, note)
        struck: list[Row] = [
            [name, self.value(", ".join(map(str, faces)), "locations", name)]
            for name, faces in tables.locations.items()
        ]
        yield Table(["Location", str(tables.settings.location_die)], struck)
        eases = self.value(f"eases by {tables.settings.wind_eases} a shot", "settings", "wind_eases")
        blunder = f"a failed defence of {tables.settings.dodges_into_it_on} or more turns a miss into a hit"
        yield Table(["Rule", ""], [["Wind", eases], ["Dodging", self.value(blunder, "settings", "dodges_into_it_on")]])

    def samples(self, name: str) -> Sequence[Any]:
        speeds = [f"{speed},0" for speed in (1, 5, 10, 50)]
        own: dict[str, Sequence[Any]] = {"target_velocity": speeds, "wind": (-10,), "evading": (-10,)}
        own |= dict.fromkeys(("aim", "jiffy", "fired", "sight_used", "wind_shots"), ())  # The cards show these.
        return own[name] if name in own else super().samples(name)

    def _series(self, gauge: Gauge) -> Table:
        series = [gauge.read(band, shots=_MISSILES) for band in gauge.bands]
        rows: list[Row] = [
            [reading.attack.band.name, *(_chance(reading.of_attack(index)) for index in range(_MISSILES))]
            for reading in filter(None, series)
        ]
        if first := next(filter(None, series), None):
            times = (first.of_attack(index).facts["fired_at"] for index in range(_MISSILES))
            rows.insert(0, ["Leaves at jiffy", *(self.value(at, "weapons", gauge.weapon, "rate") for at in times)])
        return Table(["Missile, no aim", *map(str, range(1, _MISSILES + 1))], rows)

    def _defence(self, weapon: Weapon) -> str:
        jiffies = self.rules.tables(Tables).settings.jiffies_to_react
        return "never" if weapon.speed is None else f"from {self.rules.units.text(weapon.speed * jiffies)}"


def _chance(reading: Reading) -> Cell:
    return reading.total(reading.facts["chance"])


def _rate(weapon: Weapon) -> str:
    rate = weapon.rate
    return f"{rate.missiles} {'a jiffy' if rate.jiffies == 1 else f'in {rate.jiffies} jiffies'}"
