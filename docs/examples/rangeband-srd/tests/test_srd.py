from fractions import Fraction

import pytest

import rangeband as rb
from rangeband_homebrew.kit import RulesetTests

SHOT = {"weapon": "longbow", "distance": "150 ft", "attack_bonus": 4, "armour_class": 15}


class TestRules(RulesetTests):
    ruleset = "srd"
    shots = (SHOT, {"weapon": "blowgun", "distance": "5 ft", "advantage": True})


@pytest.mark.parametrize(
    ("changes", "chance"),
    [
        ({}, "1/2"),
        ({"advantage": True}, "3/4"),
        ({"distance": "151 ft"}, "1/4"),
        ({"distance": "600 ft", "in_melee": True, "advantage": True}, "1/2"),
        ({"cover": "half"}, "8/20"),
        ({"cover": "three-quarters"}, "5/20"),
        ({"armour_class": 40}, "1/20"),
        ({"attack_bonus": 40}, "19/20"),
    ],
)
def test_chance_to_hit(changes, chance):
    assert rb.load_ruleset("srd").odds(SHOT | changes).means["hits"] == Fraction(chance)


def test_mean_damage():
    ordinary, critical = Fraction(9, 20) * Fraction(15, 2), Fraction(1, 20) * 12
    assert rb.load_ruleset("srd").odds(SHOT | {"damage_bonus": 3}).means["damage"] == ordinary + critical


def test_past_long_range():
    with pytest.raises(rb.Refusal, match="600 ft"):
        rb.load_ruleset("srd").odds(SHOT | {"distance": "601 ft"})
