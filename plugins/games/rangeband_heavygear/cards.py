"""Heavy Gear's cards: the attack's modifier and chances, and what each ROF and link costs and gives."""

from collections.abc import Iterator
from math import ceil
from typing import Any

import attrs

import rangeband as rb
import rangeband_cards as cards
from rangeband_heavygear.links import MOST_LINKED
from rangeband_heavygear.tables import Tables

_ALONE: dict[str, Any] = {"linked": 1, "rof": 0, "targets": 1}
_DEFENCE_DICE = {1: "1 defence die", 2: "2 defence dice", 3: "3 defence dice"}
_MOST_ROF = 12


@rb.hookimpl
def cards_unit(rules: rb.Ruleset, shots: cards.Shots) -> Iterator[cards.Grid]:
    armour, multiples = shots.value("armour"), attrs.asdict(rules.tables(Tables).damage)
    cells = [cards.value_cell(rules, ceil(armour * times), "damage", result) for result, times in multiples.items()]
    yield cards.Grid(["When hit", *multiples], [["Damage from", *cells]])


@rb.hookimpl
def cards_rows(rules: rb.Ruleset, shots: cards.Shots, copies: int) -> Iterator[cards.Row]:
    tables = rules.tables(Tables)
    yield cards.Row(f"Roll {shots.value('attack_dice')} dice, and add", _modifier, _ALONE)
    for dice, label in _DEFENCE_DICE.items():
        yield cards.Row(f"Beats {label}", _chance, _ALONE | {"defence_dice": dice})
    rofs = range(min(tables.weapons[shots.value("weapon")].rof, _MOST_ROF) + 1)
    for rof in rofs:
        yield cards.Row(f"ROF {rof}", _damage, _ALONE | {"rof": rof}, brief=True)
    # In any other link, each weapon does what it would alone.
    if "combined" in tables.settings.links:
        for count in range(2, min(max(copies, shots.value("linked")), MOST_LINKED) + 1):
            for rof in rofs[1:]:
                link = _ALONE | {"rof": rof, "linked": count, "link": "combined"}
                yield cards.Row(f"{count} combined, ROF {rof}", _damage, link, brief=True)


@rb.hookimpl
def cards_weapon(rules: rb.Ruleset, shots: cards.Shots, copies: int) -> Iterator[cards.Part]:
    ways = {label: shots.given(**_ALONE, indirect=way) for label, way in (("direct", False), ("indirect", True))}
    if not ways["direct"].readings:
        yield cards.Cell("It fires only indirectly.")
    elif ways["indirect"].readings:
        yield cards.limits_grid(rules, "Up to", {"Fired indirectly": cards.limits(ways["indirect"])})
    if rules.tables(Tables).weapons[shots.value("weapon")].rof:
        yield cards.Boxes(cards.Cell("Out of ammo"), max(copies, shots.value("linked")))


@rb.hookimpl
def cards_reference(rules: rb.Ruleset) -> Iterator[cards.Grid]:
    tables = rules.tables(Tables)
    settings, link, text = tables.settings, tables.link_rules, rules.units.text
    roll = (
        f"Each side takes its highest die, {settings.extra_six:+} for each further {settings.sides}, and adds its "
        "modifiers. All ones is a fumble, and scores 0. The attack hits if it beats the defence."
    )
    spray = f"Against several targets ROF adds no damage, but covers {text(settings.spread_per_rof)} a point after 1."
    scatter = f"If it hits nobody, it scatters {text(settings.scatter_per_margin)} for each point that it failed by."
    rows: list[list[cards.Cell | str]] = [
        ["To hit", cards.value_cell(rules, roll, "settings", "extra_six")],
        ["Damage", "The margin of the hit, times the number on the card for the ROF used."],
        ["Ammo", "A weapon runs out if the face of its die is at or below the number on its card."],
        ["Spray", cards.value_cell(rules, spray, "settings", "spread_per_rof")],
        ["Indirect fire", cards.value_cell(rules, scatter, "settings", "scatter_per_margin")],
    ]
    yield cards.Grid(["How to shoot", ""], rows)
    links = {
        "shared": "Roll once. That roll counts for every weapon, and for the ammo check of each.",
        "split": (
            "Roll once, and give each weapon one die, highest first. That face is its roll and its ammo check. "
            f"A weapon left without a die counts {link.below_lowest_die} below the lowest. Each target defends once."
        ),
        "combined": (
            f"Identical weapons make one attack. Each further weapon adds {cards.percent(link.rof_share)} of its ROF, "
            f"rounded down but at least {link.least_rof}. The highest die checks ammo for them all, against that ROF "
            f"plus {link.ammo_penalty} for each further weapon, and never above {link.most_threshold}."
        ),
    }
    yield cards.Grid(["Linked weapons", ""], [[f"{kind.capitalize()} link", links[kind]] for kind in settings.links])


def _modifier(reading: cards.Reading) -> cards.Cell:
    return _attack(reading, f"{reading.facts['modifier']:+}")


def _chance(reading: cards.Reading) -> cards.Cell:
    return _attack(reading, cards.percent(reading.chance()))


def _attack(reading: cards.Reading, text: str) -> cards.Cell:
    # An accuracy of 0 has no line in the sum, but may still be a stand-in.
    accuracy = reading.shots.rules.stand_ins([("weapons", reading.attack.weapon, "accuracy")])
    return cards.Cell(text, stand_ins=(*accuracy, *reading.to_hit(text).stand_ins))


def _damage(reading: cards.Reading) -> cards.Cell:
    multiplier, threshold = reading.facts["multiplier"], reading.facts["ammo_threshold"]
    ammo = [f"out on {threshold} or less ({cards.percent(reading.chance('out_of_ammo'))})"] if threshold else []
    if cards.only_the_game_reads(reading.shots.rules):
        return reading.on_a_hit(f"margin × {multiplier}", *ammo)
    found = cards.damage_cell(reading)  # A plugin or a step may have changed what a margin does.
    return reading.on_a_hit(found.text, "; ".join(filter(None, [found.detail, f"×{multiplier}", *ammo])))
