"""Heavy Gear's cards: modifiers by band, and what each ROF and link costs and gives."""

from collections.abc import Iterator
from math import ceil

import attrs

import rangeband_cards as cards
from rangeband_cards import REFUSED, Boxes, Cell, Gauge, Reading, Table, percent
from rangeband_heavygear.links import MOST_LINKED
from rangeband_heavygear.tables import Tables
from rangeband_heavygear.units import with_link
from rangeband_rosters import Mount, Unit

Row = list[Cell | str]
_DEFENCE_DICE = (1, 2, 3)
_MARGINS = 6
_MOST_ROF = 12


class Layout(cards.Layout):
    def muster(self, unit: Unit) -> Unit:
        return with_link(self.rules, unit)

    def unit_tables(self, unit: Unit) -> Iterator[Table]:
        armour = self.gauge(next(iter(self.rules.weapons))).given(**unit.inputs).value("armour")
        multiples = attrs.asdict(self.rules.tables(Tables).damage)
        cells = [self.value(ceil(armour * times), "damage", result) for result, times in multiples.items()]
        yield Table(["When hit", *multiples], [["Damage from", *cells]])

    def weapon_tables(self, gauge: Gauge, copies: int) -> Iterator[Table]:
        gauge = gauge.given(linked=1, rof=0, targets=1)
        rows: list[Row] = [
            [f"Up to ({self.rules.units.default})", *gauge.limits()],
            ["Attack", *gauge.across(lambda reading: _attack(reading, f"{reading.facts['modifier']:+}"))],
        ]
        for dice in _DEFENCE_DICE:
            against = gauge.given(defence_dice=dice)
            rows.append([f"Beats {dice} defence {'dice' if dice > 1 else 'die'}", *against.across(_chance)])
        yield Table(["Band", *gauge.names], rows, f"Roll {gauge.value('attack_dice')} dice. {self._indirect(gauge)}")
        ways = filter(None, (_way(label, way) for label, way in self._ways_to_fire(gauge, copies)))
        note = "Damage by margin of success, for each weapon or combined link; out of ammo on that die or less."
        yield Table(["Fire", *(f"+{margin}" for margin in range(1, _MARGINS + 1)), "Out on"], ways, note)

    def boxes(self, mount: Mount) -> Iterator[Boxes]:
        yield from super().boxes(mount)
        if self.rules.tables(Tables).weapons[mount.weapon].rof:
            yield Boxes(Cell(f"{mount.name}: out of ammo"), 1)

    def reference_tables(self) -> Iterator[Table]:
        yield from super().reference_tables()
        tables = self.rules.tables(Tables)
        weapons: list[Row] = [
            [
                name,
                self.value(f"{weapon.accuracy:+}", "weapons", name, "accuracy"),
                self.value(weapon.multiplier, "weapons", name, "multiplier"),
                self.value(weapon.rof, "weapons", name, "rof"),
                "always" if weapon.minimum_range else "may" if weapon.indirect else "no",
            ]
            for name, weapon in tables.weapons.items()
        ]
        yield Table(["Weapon", "Accuracy", "Multiplier", "ROF", "Indirect"], weapons)
        settings, text = tables.settings, self.rules.units.text
        rules = (
            ("A roll", f"the highest die, {settings.extra_six:+} for each further {settings.sides}", "extra_six"),
            ("Links", ", ".join(settings.links), "links"),
            ("Spray", f"covers {text(settings.spread_per_rof)} for each ROF after the first", "spread_per_rof"),
            ("Scatter", f"{text(settings.scatter_per_margin)} for each point of failure", "scatter_per_margin"),
        )
        yield Table(["Rule", ""], [[name, self.value(says, "settings", key)] for name, says, key in rules])

    def _indirect(self, gauge: Gauge) -> str:
        indirect = gauge.given(indirect=True)
        if not indirect.nearest():
            return "Direct fire only."
        how = "Fires only indirectly" if not gauge.nearest(indirect=False) else "May fire indirectly"
        first = indirect.bands[0]
        mark = "*" * bool(self.rules.stand_ins(first.uses))
        return f"{how}, from {self.rules.units.text(first.minimum)}{mark}." if first.minimum else f"{how}."

    def _ways_to_fire(self, gauge: Gauge, copies: int) -> Iterator[tuple[str, Gauge]]:
        tables = self.rules.tables(Tables)
        rofs = range(min(tables.weapons[gauge.weapon].rof, _MOST_ROF) + 1)
        yield from ((f"ROF {rof}", gauge.given(rof=rof)) for rof in rofs)
        # In any other link, each weapon does what it would alone.
        for count in range(2, min(copies, MOST_LINKED) + 1) if "combined" in tables.settings.links else ():
            for rof in rofs[1:]:
                yield f"{count} combined, ROF {rof}", gauge.given(rof=rof, linked=count, link="combined")


def _chance(reading: Reading) -> Cell:
    return _attack(reading, percent(reading.chance()))


def _attack(reading: Reading, text: str) -> Cell:
    # An accuracy of 0 has no line in the sum, but may still be a stand-in.
    accuracy = reading.prepared.rules.stand_ins([("weapons", reading.attack.weapon, "accuracy")])
    return Cell(text, stand_ins=(*accuracy, *reading.total(text).stand_ins))


def _way(label: str, gauge: Gauge) -> Row | None:
    gauge = gauge.given(defence_dice=1, modifier=0)
    if not (plain := gauge.nearest()):
        return None
    # With the modifiers cancelled but for enough to reach the last, every margin from 1 can come up.
    level = gauge.nearest(modifier=1 - plain.facts["modifier"]) or plain
    damage = [level.total(points, subject="multiplier") for points in level.odds.distribution("damage") if points]
    threshold = plain.facts["ammo_threshold"]
    out = Cell(str(threshold), percent(plain.chance("out_of_ammo"))) if threshold else REFUSED
    return [label, *[*damage, *[REFUSED] * _MARGINS][:_MARGINS], out]
