"""Answers that need no whole distribution, against those that come from one, and the rolls that a shot can make."""

from fractions import Fraction

import pytest

import rangeband as rb
from helpers import shot

SHOTS = [
    ("mechwarrior", "weapon=rifle distance=60m skill=3"),
    ("basis", "weapon=smg distance=20m skill=40 shots=5 cover=legs"),
    ("fma", "weapon=saw distance=60m mode=auto rounds=12"),
    ("heavy-gear", "weapon=mrp-18 distance=6in linked=2 rof=3 targets=2"),
    ("heavy-gear", "weapon=mrp-18 distance=12in indirect=yes"),
    ("hit-wound-save", "weapon=hailgun distance=9in"),
]


@pytest.mark.parametrize(("game", "inputs"), SHOTS)
def test_the_variance_and_the_chance_of_any_are_those_of_the_distribution(game, inputs):
    odds = rb.load_ruleset(game).odds(shot(inputs))
    for name, found in odds.measures.items():
        mean = sum(value * chance for value, chance in found.items())
        assert odds.variance(name) == sum((value - mean) ** 2 * chance for value, chance in found.items())
        assert odds.chance_of_any(name) == sum(chance for value, chance in found.items() if value >= 1)


class Tug:
    """Two attacks, each of which pulls by -1, 0 or +1."""

    @rb.hookimpl
    def declare(self):
        return rb.Declaration(measures={"pull": rb.Measure("Pull")})

    @rb.hookimpl
    def plan(self):
        return rb.Action([rb.Attack()] * 2)

    @rb.hookimpl
    def roll(self, dice):
        return rb.Outcome(False, {"pull": dice.total("d3", "the tug") - 2})


def test_parts_that_cancel_are_not_taken_for_any():
    odds = rb.load_ruleset("simple", [Tug()]).odds(shot("weapon=pistol distance=5m"))
    assert odds.chance_of_any("pull") == Fraction(3, 9)


class Rare:
    @rb.hookimpl(wrapper=True)
    def damage(self, dice):
        effect = yield
        if dice.at_least("3d100", 300, "luck"):
            dice.sum("d4", 3, "shrapnel")
        return effect


def test_a_roll_that_comes_once_in_a_million_is_listed():
    rolls = rb.load_ruleset("simple", [Rare()]).prepare(shot("weapon=pistol distance=5m")).possible_rolls()
    assert rolls["damage"][1:] == [("luck", "3d100"), ("shrapnel", "3d4")]


def test_shared_rolls_and_the_conclusion_s_are_listed():
    rolls = rb.load_ruleset("heavy-gear").prepare(shot("weapon=mrp-18 distance=12in indirect=yes")).possible_rolls()
    assert [dice for _, dice in rolls["shared_roll"]] == ["2d6", "2d6"]
    assert rolls["conclude"] == [("the scatter's direction", "d6")]


def test_a_long_conclusion_s_rolls_are_listed():
    prepared = rb.load_ruleset("hit-wound-save").prepare(shot("weapon=thumper distance=9in firing=20"))
    assert prepared.possible_rolls() == {
        "roll": [("the hit", "d6")],
        "damage": [("the wound", "d6"), ("the save", "d6")],
        "conclude": [("damage", "d3")],
    }
