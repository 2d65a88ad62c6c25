from fractions import Fraction
from pathlib import Path

import pytest

import rangeband as rb
from rangeband_conditions import conditions_of

INPUTS = """
plugins = ["simple"]
units.m.size = 1
roll = { dice = "d6", hits = "over", number = 4 }
bands.near.modifier = 0
weapons.rifle = { ranges = { near = "50 m" }, damage = "d6" }
[inputs]
grit = { type = "whole", default = 9, min = 1, of = "target" }
nerve = { type = "whole", min = 0, max = 5, optional = true, of = "shooter" }
pace = { type = "distance", default = "10 m" }
luck = { type = "number" }
dazed = { type = "flag", of = "shooter" }
stance = { type = "choice", choices = ["upright", "kneeling", "prone"], of = "target" }
"""
WOUNDS = """
[conditions]
grazed = { when = "taken.hits >= 1" }
hurt = { when = "3 * taken.damage >= grit", gives = { dazed = true, stance = "Kneeling" } }
reeling = { when = "3 * taken.damage >= 2 * grit", gives = { stance = "prone" } }
down = { when = "taken.damage >= grit", out = true, stand_in = true }
gone = { when = "taken.damage >= 2 * grit", out = true }
"""


def game(text):
    Path("game.toml").write_text(INPUTS + text)
    return rb.load_ruleset("game.toml")


def conditions(text):
    return conditions_of(game(text))


def test_conditions_hold_in_order_and_the_later_gift_wins():
    wounds = conditions(WOUNDS)
    assert wounds.standing({}, {}) == ((), {}, None)
    assert wounds.standing({}, {"damage": 3}) == (("hurt",), {"dazed": True, "stance": "Kneeling"}, None)
    assert wounds.standing({}, {"damage": 6, "hits": 2}).gives == {"dazed": True, "stance": "prone"}
    assert wounds.standing({}, {"damage": 18}).out == "down"
    assert wounds.standing({"grit": "30"}, {"damage": 9}).holding == ()
    assert (wounds.measures, wounds.inputs) == (("hits", "damage"), ("grit",))


def test_a_gift_may_be_a_formula_of_the_units_own_inputs():
    rules = game(
        """
        [conditions.hurt]
        when = "taken.hits >= 1"
        gives.nerve = "nerve - taken.hits"
        gives.pace = "pace / (2 + taken.hits)"
        gives.luck = "taken.hits / 4"
        gives.dazed = "taken.hits > 1"
        gives.stance = "'prone' if taken.hits > 1 else 'kneeling'"
        """
    )

    def given(inputs, hits):
        return rules.inputs.read(conditions_of(rules).standing(inputs, {"hits": hits}).gives)

    expected = {"pace": Fraction(10, 3), "luck": Fraction(1, 4), "dazed": False, "stance": "kneeling"}
    assert given({"nerve": 3}, 1) == {"nerve": 2, **expected}
    assert given({}, 1) == expected
    assert (given({"nerve": 3}, 7)["nerve"], given({}, 7)["stance"]) == (0, "prone")


def test_the_boxes_of_a_card():
    hits, damage = conditions(WOUNDS).tracks({"grit": 10})
    assert hits == ("hits", 1, {1: ("grazed",)})
    assert damage == ("damage", 10, {4: ("hurt",), 7: ("reeling",), 10: ("down",)})
    assert conditions(WOUNDS).tracks({"grit": 30_000})[1].begins == {
        10_000: ("hurt",),
        20_000: ("reeling",),
        30_000: ("down",),
    }


def test_a_condition_can_be_switched_off_or_marked_as_a_stand_in():
    assert conditions(WOUNDS).stand_ins({}) == ("conditions.down",)
    assert not conditions("[conditions.down]\nwhen = 'taken.hits > 0'\nout = true\nenabled = false")
    assert conditions("").standing({}, {"damage": 99}) == ((), {}, None)


def test_an_input_that_a_condition_needs_is_asked_for():
    with pytest.raises(rb.InputError, match="nerve: is missing"):
        conditions("[conditions.broken]\nwhen = 'taken.hits > nerve'").standing({}, {})


@pytest.mark.parametrize(
    ("written", "key", "says"),
    [
        ("out = true", "when", "missing"),
        ("when = ''", "when", "got nothing"),
        ("when = 'taken.damge > 1'", "when", "damage"),
        ("when = 'taken.ammo_used > 1'", "when", "ammo_used"),
        ("when = 'damage > 1'", "when", "taken.damage"),
        ("when = 'distance > 0'", "when", "belongs to a shot"),
        ("when = 'dazed'\ngives.dazd = true", "dazd", "dazed"),
        ("when = 'dazed'\ngives.weapon = 'rifle'", "weapon", "belongs to a shot"),
        ("when = 'dazed'\ngives.stance = 'pron'", "stance", "prone"),
        ("when = 'dazed'\ngives.stance = \"'pron' if dazed else 'prone'\"", "stance", "pron"),
        ("when = 'dazed'\ngives.nerve = 9", "nerve", "5"),
        ("when = 'dazed'\ngives.nerve = '9'", "nerve", "5"),
        ("when = 'dazed'\ngives.nerve = 'grit / 2'", "nerve", "how to round"),
    ],
)
def test_mistakes_are_found_at_load(written, key, says):
    with pytest.raises(rb.RulesetError) as raised:
        conditions(f"[conditions.odd]\n{written}")
    (problem,) = raised.value.problems
    assert problem.keys[:2] == ("conditions", "odd")
    assert key in str(problem)
    assert says in problem.message
