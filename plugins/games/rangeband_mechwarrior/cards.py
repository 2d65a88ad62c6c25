"""MechWarrior's cards: the target number for each round of aim, and what a hit does."""

from collections.abc import Iterator
from typing import Any

import rangeband as rb
import rangeband_cards as cards
from rangeband_mechwarrior.tables import Tables

_MOST_AIM = 10
_SURE_HIT = -1_000  # A base target number that lets any band show what its hit does.


@rb.hookimpl
def cards_rows(rules: rb.Ruleset, shots: cards.Shots) -> Iterator[cards.Row]:
    tables = rules.tables(Tables)
    weapon = tables.weapons[shots.value("weapon")]
    single, full_auto = ({"sniping": True, "burst": burst} for burst in (1, tables.settings.full_auto_burst))
    yield from _by_aim(shots, single, "")
    if weapon.automatic:
        yield from _by_aim(shots, full_auto, "Full auto, ")
    yield cards.Row("Roll", lambda reading: cards.dice_cell(reading, "roll"), single, brief=True)
    yield cards.Row("Damage a hit", _damage, single, brief=True)
    if weapon.automatic and tables.settings.damage_rolls_in_a_burst > 1:
        yield cards.Row("In a burst", _damage, full_auto, brief=True)
    if weapon.save:
        yield cards.Row("Target saves with", _save, single, brief=True)


@rb.hookimpl
def cards_weapon(rules: rb.Ruleset, shots: cards.Shots) -> Iterator[cards.Cell]:
    tables = rules.tables(Tables)
    settings = tables.settings
    if tables.weapons[shots.value("weapon")].ignites:
        yield cards.Cell(f"A hit burns the hex for {settings.fire_rounds} more rounds: {settings.fire_damage} to pass.")
    if settings.maximum_range == "sniping":
        yield cards.Cell("Maximum range is for sniping only.")


@rb.hookimpl
def cards_reference(rules: rb.Ruleset, shots: cards.Shots) -> Iterator[cards.Grid]:
    tables = rules.tables(Tables)
    settings = tables.settings
    bursts = (
        f"An automatic weapon may fire a short burst of 2 to {settings.longest_short_burst} rounds, "
        f"or full auto in {settings.full_auto_burst}s."
    )
    rows: list[list[cards.Cell | str]] = [
        ["To hit", "Add any modifiers to the number on your card, and roll that or more."],
        ["Bursts", bursts],
        ["Stunning", "A target who is hit rolls to save, and is stunned below their saving-roll number."],
    ]
    for name, sight in tables.sights.items():
        if sight.darkness:
            removes = f"Removes {cards.percent(sight.darkness)} of the penalty for darkness, rounded down."
            rows.append([f"{name.capitalize()} sight", cards.value_cell(rules, removes, "sights", name)])
    yield cards.Grid(["How to shoot", ""], rows)
    if plain := next(iter(shots.given(base_target=0).readings), None):
        added = plain.facts["target_number"]
        needing = (shots.given(base_target=total - added).at(plain.distance) for total in settings.to_hit.totals[:100])
        chances = {each.facts["target_number"]: cards.percent(each.alone.chance()) for each in needing if each}
        yield cards.Grid(["Number needed", "Chance"], chances.items())


def _by_aim(shots: cards.Shots, fire: dict[str, Any], lead: str) -> Iterator[cards.Row]:
    for aim in shots.given(**fire).ladder("aim", _MOST_AIM):
        label = f"{lead}aim {aim}" if aim else f"{lead}no aim"
        yield cards.Row(label.capitalize(), _to_hit, {**fire, "aim": aim})


def _to_hit(reading: cards.Reading) -> cards.Cell:
    return reading.to_hit(reading.facts["target_number"], cards.percent(reading.chance()))


def _damage(reading: cards.Reading) -> cards.Cell:
    return cards.damage_cell(reading.or_given(base_target=_SURE_HIT))


def _save(reading: cards.Reading) -> cards.Cell:
    dice = cards.dice_cell(reading.or_given(base_target=_SURE_HIT), "damage")
    return reading.on_a_hit(dice.text, dice.detail)
