"""Basis's cards: the chance for each jiffy of aim and each missile of a series."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

import rangeband as rb
import rangeband_cards as cards
from rangeband_basis.tables import Tables

_MOST_AIM = 20
_SINGLE = {"shots": 1, "targets": 1, "aim": 0}
_SERIES = _SINGLE | {"shots": 8}
_SURE_HIT = 1_000  # A skill that lets any band show what its hit does.


@rb.hookimpl
def cards_rows(rules: rb.Ruleset, shots: cards.Shots) -> Iterator[cards.Row]:
    single = _single(rules, shots)
    for aim in single.ladder("aim", _MOST_AIM):
        yield cards.Row(f"Aim {aim}" if aim else "No aim", partial(_chance, 0), _SINGLE | {"aim": aim}, shots=single)
    series = single.given(**_SERIES).readings
    for _, alike in groupby(range(1, _SERIES["shots"]), lambda index: [_chance(index, each) for each in series]):
        first, *rest = alike
        label = f"Missiles {first + 1}–{rest[-1] + 1}" if rest else f"Missile {first + 1}"
        yield cards.Row(label, partial(_chance, first), _SERIES, shots=single)
    yield cards.Row("Damage a hit", lambda each: cards.damage_cell(each.or_given(skill=_SURE_HIT)), _SINGLE, brief=True)
    yield cards.Row("Target may defend", _defence, _SINGLE, brief=True)


@rb.hookimpl
def cards_weapon(rules: rb.Ruleset, shots: cards.Shots) -> Iterator[cards.Cell]:
    for reading in _single(rules, shots).given(**_SERIES).readings[:1]:
        jiffies = ", ".join(str(attack.facts["fired_at"]) for attack in reading.prepared.attacks)
        yield cards.value_cell(rules, f"Missiles leave at jiffies {jiffies}", "weapons", shots.value("weapon"), "rate")


@rb.hookimpl
def cards_reference(rules: rb.Ruleset) -> Iterator[cards.Grid]:
    tables = rules.tables(Tables)
    settings = tables.settings
    blunder = f"Success dodges a hit. Failing with {settings.dodges_into_it_on} or more turns a miss into a hit."
    rows: list[list[cards.Cell | str]] = [
        ["To hit", "Roll the chance on your card or less, on d100, for each missile."],
        ["Aim", "It counts in jiffies, and helps only the first missile."],
        ["Time", f"A round is {settings.jiffies_a_round} jiffies."],
        ["Wind", cards.value_cell(rules, f"It eases by {settings.wind_eases} a shot.", "settings", "wind_eases")],
        ["Defence", cards.value_cell(rules, blunder, "settings", "dodges_into_it_on")],
        ["Cover", "Hard cover blocks a hit to a location behind it. Soft cover blocks on its chance or less."],
    ]
    yield cards.Grid(["How to shoot", ""], rows)
    struck: list[list[cards.Cell | str]] = [
        [name, cards.value_cell(rules, ", ".join(map(str, faces)), "locations", name)]
        for name, faces in tables.locations.items()
    ]
    yield cards.Grid(["Location", str(settings.location_die)], struck)


def _single(rules: rb.Ruleset, shots: cards.Shots) -> cards.Shots:
    """One unaimed missile. Where only the band matters, the distance need be followed for no other shot."""
    single = shots.given(**_SINGLE)
    return single.lending_bands() if cards.only_the_band_matters(rules) else single


def _chance(index: int, reading: cards.Reading) -> cards.Cell:
    attacks = reading.prepared.attacks
    return reading.to_hit(attacks[index].facts["chance"]) if index < len(attacks) else cards.REFUSED


def _defence(reading: cards.Reading) -> cards.Cell:
    text = "yes" if reading.facts["defence_allowed"] else "no"
    return cards.value_cell(reading.shots.rules, text, "weapons", reading.attack.weapon, "speed")
