"""One unit's card."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_cards import any_game
from rangeband_cards.additions import only_the_game_reads
from rangeband_cards.columns import range_grids
from rangeband_cards.parts import Boxes, Cell, Part
from rangeband_cards.samples import anybody
from rangeband_cards.shots import Shots
from rangeband_conditions import conditions_of
from rangeband_rosters import Mount, Unit


class Panel(NamedTuple):
    """One weapon of a card, with all its copies."""

    title: str
    profile: str
    parts: Sequence[Part]


class Card(NamedTuple):
    name: str
    profile: str
    parts: Sequence[Part]
    panels: Sequence[Panel]


class CardMaker:
    """Makes one ruleset's cards. Weapons that are alike, in hands that are alike, are worked out once."""

    def __init__(self, rules: rb.Ruleset) -> None:
        self._rules = rules
        self._hooks = rules.hooks("cards", defaults=any_game)
        self.anybody = anybody(rules)
        # A shooter's own values must be in the roster. Those of the target and the situation cannot be.
        self._assumed = {name: None for name in self.anybody.inputs if rules.inputs[name].of == "shooter"}

    def card(self, unit: Unit) -> Card:
        copies: dict[str, list[Mount]] = {}
        for mount in unit.mounts:
            copies.setdefault(repr((mount.weapon, mount.inputs)), []).append(mount)
        panels = [self._panel(unit, mounts) for mounts in copies.values()]
        if not self._rules.weapons and not unit.mounts:
            panels = [Panel("", "", self._weapon(unit.as_shooter(self._rules), 1))]
        at_it = self.anybody.given(weapon=next(iter(self._rules.weapons), None), **unit.as_target(self._rules))
        added = reversed(self._hooks.cards_unit(rules=self._rules, shots=at_it))
        read = {name: unit.inputs[name] for name in conditions_of(self._rules).inputs if name in unit.inputs}
        boxes = self.anybody.once(repr(read), lambda: list(self._condition_boxes(read)))
        parts = [*(part for parts in added for part in parts), *boxes]
        profile = [f"side {unit.side}" if unit.side != unit.name else "", self._profile(unit.inputs)]
        return Card(unit.name, " · ".join(filter(None, profile)), parts, panels)

    def _panel(self, unit: Unit, mounts: Sequence[Mount]) -> Panel:
        first = mounts[0]
        title = first.name if len(mounts) == 1 else f"{len(mounts)} × {first.weapon}"
        parts = self._weapon(unit.as_shooter(self._rules, first), len(mounts))
        return Panel(title, self._profile(first.inputs), [*parts, *self._ammo_boxes(mounts)])

    def _weapon(self, inputs: Mapping[str, Any], copies: int) -> list[Part]:
        shots = self.anybody.given(**{**self._assumed, **inputs, "distance": None})
        return shots.once((shots, copies), lambda: list(self._weapon_parts(shots, copies)))

    def _weapon_parts(self, shots: Shots, copies: int) -> Iterator[Part]:
        rows = list(self._hooks.cards_rows(rules=self._rules, shots=shots, copies=copies))
        plain = rows[0].inputs if rows else {}
        first = shots.given(**plain)
        if any(len(reading.prepared.attacks) > 1 for reading in first.readings):
            rows.append(any_game.attacks_row(plain))
        if not only_the_game_reads(self._rules):  # A plugin or a step may roll more, or count more.
            labels = {row.label for row in rows}
            rows += [row for row in any_game.found_rows(shots, plain) if row.label not in labels]
        # Rows may overrule an input, such as posture, so units that differ only in that share their grids.
        key = tuple((row.label, row.cell, row.brief, row.by_band, row.shown(shots)) for row in rows)
        grids = shots.once(key, lambda: list(range_grids(shots, rows)))
        yield from grids
        if not grids:
            refusals = [stretch.shot for stretch, _ in first.stretches if isinstance(stretch.shot, rb.Refusal)]
            yield Cell(f"No shot at any distance. {refusals[0]}" if refusals else "It makes no attack.")
            return
        for parts in reversed(self._hooks.cards_weapon(rules=self._rules, shots=shots, copies=copies)):
            yield from parts

    def _ammo_boxes(self, mounts: Sequence[Mount]) -> Iterator[Boxes]:
        for mount in mounts:
            name = f"{mount.name}: " if len(mounts) > 1 else ""
            if mount.ammo is not None:
                yield Boxes(Cell(f"{name}{mount.ammo:,} rounds", stand_ins=mount.stand_ins), mount.ammo)
            elif "ammo_used" in self._rules.measures:
                yield Boxes(Cell(f"{name}Rounds fired"), None)

    def _condition_boxes(self, inputs: Mapping[str, Any]) -> Iterator[Boxes]:
        conditions = conditions_of(self._rules)
        stand_ins = conditions.stand_ins(inputs)
        for track in conditions.tracks(inputs):
            begun = [name for names in track.begins.values() for name in names]
            written = [*begun, *(conditions[name].when for name in begun)]
            own = tuple(name for name in stand_ins if any(name.split(".")[1] in text for text in written))
            marks = [
                (tally, ", ".join(conditions[n].label or n for n in names)) for tally, names in track.begins.items()
            ]
            label = Cell(self._rules.measures[track.measure].label, stand_ins=own)
            yield Boxes(label, track.boxes or None, tuple(marks))

    def _profile(self, typed: Mapping[str, Any]) -> str:
        inputs = self._rules.inputs
        said = (f"{name.replace('_', ' ')} {inputs.text(name, value)}" for name, value in inputs.read(typed).items())
        return " · ".join(said)
