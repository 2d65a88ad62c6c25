import icepool
import pytest

import rangeband as rb
from helpers import chances, house, rules

GAME = """
plugins = ["simple"]
units.in.size = 1
bands = { near.modifier = 0, far.modifier = -2 }
weapons.gun = { ranges = { near = "6 in", far = "12 in" }, damage = "d4-2", attacks = 3 }
modifiers.steady = { subject = "roll", value = 1 }
[roll]
dice = "d20"
"""


@pytest.mark.parametrize(
    ("roll", "hits"),
    [
        ("hits = 'over'\nnumber = 12", icepool.d20 + 1 >= 10),
        ("hits = 'under'\nnumber = 12", icepool.d20 + 1 <= 10),
        ("hits = 'over'\nnumber = 40\nalways_hits = [19, 20]", icepool.d20 >= 19),
        ("hits = 'under'\nnumber = 40\nalways_misses = [20]", icepool.d20 < 20),
    ],
)
def test_a_game_from_nothing_against_icepool(roll, hits):
    odds = rb.parse_ruleset(GAME + roll, {"simple": rules("simple")}).odds({"weapon": "gun", "distance": "7 in"})
    assert odds.distribution("damage") == chances(3 @ hits.if_else((icepool.d4 - 2).clip(0, None), 0))


@pytest.mark.parametrize(
    "roll",
    ["always_misses = [1]", "always_hits = [12, 13]", "always_hits = [0, 12]", "dice = 'd6+4'\nalways_misses = [1]"],
)
def test_a_natural_total_that_the_dice_cannot_show_is_a_mistake(roll):
    with pytest.raises(rb.RulesetError, match="the dice never come to"):
        house(f"[roll]\n{roll}", "simple")


def test_a_natural_total_may_be_for_one_weapons_own_dice():
    game = house("roll.always_misses = [1]\nroll.number = 0\nweapons.rifle.dice = 'd10'", "simple")
    assert game.odds({"weapon": "rifle", "distance": "1 m"}).probability("hits") * 10 == 9
