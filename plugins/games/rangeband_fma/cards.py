"""FMA's cards: the arithmetic done beforehand, as the article intends."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import rangeband as rb
import rangeband_cards as cards
from rangeband_cards import REFUSED, Cell, Gauge, Reading, Table, percent
from rangeband_fma import Figure, Tables, lay_out
from rangeband_rosters import Unit

Row = list[Cell | str]


class Layout(cards.Layout):
    def unit_tables(self, unit: Unit) -> Iterator[Table]:
        gauge = self.gauge(next(iter(self.rules.weapons))).given(**unit.as_target(self.rules))
        worn = gauge.value("armour")
        die = self.rules.tables(Tables).armours[worn].die
        yield Table(["When hit", "Die"], [[f"Armour ({worn})", self.value(str(die), "armours", worn)]])

    def weapon_tables(self, gauge: Gauge, copies: int) -> Iterator[Table]:
        postures = self.rules.inputs["posture"].choices
        stances = {(aim, each): gauge.given(aim=aim, posture=each) for aim in (False, True) for each in postures}
        # A short band may lie inside the one before it until aim or posture stretches it.
        gauge = max((gauge, *stances.values()), key=lambda each: len(each.bands))
        ways = dict(self._ways_to_fire(gauge))
        yield self._limits(gauge, stances)
        yield self._modes(ways)
        yield self._to_hit(ways, gauge.names)
        yield self._damage(gauge.given(mode="semi", barrels=1))

    def reference_tables(self) -> Iterator[Table]:
        tables = self.rules.tables(Tables)
        yield from super().reference_tables()
        qualities: list[Row] = [
            [name, *(self.value(text, "qualities", name) for text in texts)]
            for name, each in tables.qualities.items()
            for texts in [(str(each.die), self.rules.units.text(each.basic_range))]
        ]
        note = f"The weapons' limits above are for a {self.rules.inputs['quality'].default} firer, without aim."
        yield Table(["Quality", "Die", "Basic range"], qualities, note)
        yield Table(
            ["Armour", "Die"], [[name, self.value(a.die, "armours", name)] for name, a in tables.armours.items()]
        )
        loads: list[Row] = [
            [name, *(self.value(text, "loads", name) for text in texts)]
            for name, load in tables.loads.items()
            for texts in [(f"{load.unarmoured:+}", f"{load.armoured:+}", ", ".join(load.stopped_by) or "–")]
        ]
        yield Table(["Load", "Unarmoured", "Armoured", "Stopped by"], loads, "Steps of the armour die.")
        yield self._sprays()
        yield self._results()

    def samples(self, name: str) -> Sequence[Any]:
        return () if name in ("armour", "load") else super().samples(name)

    def _sprays(self) -> Table:
        tables = self.rules.tables(Tables)
        widths: list[Row] = [
            [name, *(self.value(self._length(width), "modes", name) for width in mode.spray_widths)]
            for name, mode in tables.modes.items()
            if mode.spray_widths
        ]
        numbers = [str(number) for number in range(1, max(map(len, widths), default=0))]
        return Table([f"Widest spray ({self.rules.units.default})", *numbers], widths)

    def _results(self) -> Table:
        settings = self.rules.tables(Tables).settings
        results = (
            ("Suppresses", f"{settings.dice_to_suppress} of the firer's dice above the defence", "dice_to_suppress"),
            ("Hits", f"{settings.dice_to_hit} above the defence", "dice_to_hit"),
            ("Wounds", "impact above armour", "dice"),
            ("Kills", f"impact above {rb.decimal_text(settings.kill_multiple)} × armour", "kill_multiple"),
            ("Steps", ", ".join(map(str, settings.dice)), "dice"),
        )
        return Table(["Result", "Needs"], [[a, self.value(b, "settings", key)] for a, b, key in results])

    def _limits(self, gauge: Gauge, stances: Mapping[tuple[bool, str], Gauge]) -> Table:
        names, alike = gauge.names, dict[tuple[bool, tuple[Cell, ...]], list[str]]()
        for (aim, posture), stance in stances.items():
            alike.setdefault((aim, tuple(stance.limits(names))), []).append(posture)
        rows: list[Row] = [["Aimed: " * aim + ", ".join(each), *limits] for (aim, limits), each in alike.items()]
        if self.rules.tables(Tables).weapons[gauge.weapon].danger_space:
            rows.append(["Danger space", *gauge.given(mode="semi", barrels=1).across(self._danger_space, names)])
        return Table([f"Band, up to ({self.rules.units.default})", *names], rows)

    def _danger_space(self, reading: Reading) -> Cell:
        figures = (Figure("target", (reading.attack.distance, 0)),)
        scene = {"figures": figures, "target": "target", "at": (0, 0), "spray": None, "walls": None}
        layout = lay_out(self.rules, rb.Shot(reading.prepared.inputs | scene))
        assert layout is not None
        return self.value(self._length(layout.danger["target"]), "weapons", reading.attack.weapon, "danger_space")

    def _ways_to_fire(self, gauge: Gauge) -> Iterator[tuple[str, Gauge]]:
        for mode in self.rules.inputs["mode"].choices:
            for barrels in range(1, self.rules.tables(Tables).weapons[gauge.weapon].barrels + 1):
                if (way := gauge.given(mode=mode, barrels=barrels, rounds=None)).nearest():
                    yield (mode if barrels == 1 else f"{barrels} barrels"), way

    def _modes(self, ways: Mapping[str, Gauge]) -> Table:
        rows: list[Row] = []
        note = ""
        for label, way in ways.items():
            reading = way.nearest()
            assert reading is not None
            dice = [reading.facts["quality_die"], *[reading.facts["firepower_die"]] * way.value("barrels")]
            spent, attacks = reading.prepared.action.measures["ammo_used"], len(reading.prepared.attacks)
            texts = (" + ".join(f"d{sides}" for sides in dice), spent, attacks)
            rows.append([label, *map(reading.cell, texts)])
            if label == "auto":
                each = self.rules.tables(Tables).modes["auto"].rounds_per_attack
                note = f"Auto may fire fewer: one attack for each {each} rounds or part."
        return Table(["Mode", "Roll", "Rounds", "Attacks"], rows, note)

    def _to_hit(self, ways: Mapping[str, Gauge], names: list[str]) -> Table:
        def cell(reading: Reading) -> Cell:
            return reading.total(f"d{reading.facts['defence_die']}", percent(reading.chance()))

        rows: list[Row] = [
            [f"{label}, {_cover(cover)}", *way.given(cover=cover, rounds=4).across(cell, names)]
            for label, way in ways.items()
            for cover in self.rules.inputs["cover"].choices
        ]
        return Table(["Defence die", *names], rows, "By band and cover, with each attack's chance to hit.")

    def _damage(self, gauge: Gauge) -> Table:
        def cell(reading: Reading | None) -> Cell:
            harm = [reading.for_each_hit(name) for name in ("wounds", "kills")] if reading else []
            if reading is None or not any(harm):
                return REFUSED
            chances = "/".join(map(percent, harm)).replace("%/", "/")
            return reading.cell(f"d{reading.facts['impact_die']}:d{reading.facts['armour_die']}", chances)

        covers = self.rules.inputs["cover"].choices
        rows: list[Row] = [
            [armour, *(cell(gauge.nearest(armour=armour, cover=cover)) for cover in covers)]
            for armour in self.rules.inputs["armour"].choices
        ]
        load = f", with {gauge.value('load')}" * self.rules.tables(Tables).weapons[gauge.weapon].shotgun
        note = f"On a hit: impact die : armour die{load}, and the chance to wound / kill."
        return Table(["Armour", *map(_cover, covers)], rows, note)

    def _length(self, length: rb.Number) -> str:
        return rb.decimal_text(self.rules.units.convert(length))


def _cover(name: str) -> str:
    return "open" if name == "none" else name
