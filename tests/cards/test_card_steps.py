"""Cards for games that are only data."""

import rangeband as rb
from helpers import house

SLINGS = """
units.m.size = 1
bands = { near.modifier = 0, far.modifier = -1 }
subjects.to_hit.label = "Added to the die"
measures.bruises.label = "Bruises"
columns.weapons.stones.type = "whole"
weapons.sling = { ranges = { near = "10 m", far = "30 m" }, stones = 2 }
inputs.hide = { type = "whole", default = 3, of = "target" }
lookups.sting = { "1-3" = 1, "4+" = 2 }
steps.roll.hits = { roll = "d6", times = "weapon.stones", score = "face + totals.to_hit > hide", label = "the stones" }
steps.damage.bruises = { roll = "d4", times = "hits", score = "sting[face]" }
conditions.flees = { when = "taken.bruises >= 4", out = true }
"""
COINS = """
dice.coin = ["sword", "shield"]
measures.cuts.label = "Cuts"
inputs.coins = { type = "whole", default = 1, of = "shooter" }
inputs.lucky.type = "flag"
steps.roll.cuts = { roll = "coin", times = "coins", reroll_if = "lucky and face != 'sword'", score = "face == 'sword'" }
steps.roll.hit = "cuts > 0"
"""


def game(text):
    return rb.parse_ruleset(text, {})


def test_a_game_with_weapons_and_bands(printed):
    card, sheet = printed(game(SLINGS), "[units.a]\nweapon = 'sling'")
    rows = card.rows
    assert (rows["Up to (m)"], rows["Against"], rows["Roll"]) == (["10", "30"], ["hide 3"] * 2, ["2d6"] * 2)
    assert rows["On a hit"] == ["some d4"] * 2
    assert rows["Chance to hit"] == ["75%", "56%"]  # 1 - (3/6)^2, and 1 - (4/6)^2.
    assert rows["Bruises, avg"] == ["1.25", "0.83"]  # Two stones at 3/6 or 2/6, each worth 5/4.
    assert rows["Hide 4"] == ["56% avg 0.83", "31% avg 0.42"]
    assert card.boxes == {"Bruises flees at 4": 4}
    assert "stones 2" in card.text
    assert sheet.tables["For each attack that hits"][1:] == [
        ["Bruises", "Roll d4 × (hits), and count (sting for face)."]
    ]
    assert sheet.tables["Sting"][1:] == [["1-3", "1"], ["4+", "2"]]


def test_a_game_with_neither(printed):
    card, sheet = printed(game(COINS), "[units.a]\ncoins = 3")
    (table,) = card.element.iter("table")
    rows = {row[0].text.strip(): " ".join("".join(row[1].itertext()).split()) for row in table.iter("tr")}
    assert (rows["Chance to hit"], rows["Cuts, avg"]) == ("88%", "1.5")  # 7/8, and 3/2.
    assert rows["Lucky"] == "98% avg 2.25"  # 63/64, and 3 x 3/4.
    assert sheet.tables["Die"][1:] == [["coin", "sword, shield"]]


def test_a_step_over_a_game_in_python(printed):
    text = """
measures.jams = { label = "Jams", per_target = false }
steps.roll.jams = "rolled('the attack') <= 3"
steps.damage.critical = { roll = "d6", when = "rolled('the attack') == 12" }
steps.damage.damage = "damage + critical"
"""
    card, sheet = printed(house(text), "[units.a]\nweapon = 'rifle'")
    assert card.rows["Damage a hit"][0] == "3–24 from 3d6, d6; avg 10.7"  # 10.5, and 3.5 in 1 hit of 15.
    assert card.rows["Jams, avg"][0] == "0.08"  # 3/36.
    assert ["Critical", "If the roll for the attack is 12, roll d6."] in sheet.tables["For each attack that hits"]
