import pytest

from helpers import RULESETS, house, rules
from rangeband_conditions import conditions_of


@pytest.mark.parametrize(
    ("game", "inputs", "taken", "out"),
    [
        ("simple", {}, {"damage": 14}, None),
        ("simple", {}, {"damage": 15}, "down"),
        ("basis", {"hit_points": 5}, {"damage": 5}, "down"),
        ("mechwarrior", {}, {"damage": 29}, None),
        ("mechwarrior", {}, {"stunned": 1}, "stunned"),
        ("fma", {}, {"suppressions": 3, "wounds": 1}, None),
        ("fma", {}, {"wounds": 2}, "down"),
        ("fma", {}, {"kills": 1}, "killed"),
        ("heavy-gear", {}, {"light": 1, "heavy": 1}, None),
        ("heavy-gear", {}, {"light": 2, "heavy": 1}, "down"),
        ("heavy-gear", {"hit_points": 9}, {"overkill": 1}, "down"),
    ],
)
def test_what_puts_a_unit_out(game, inputs, taken, out):
    assert conditions_of(rules(game)).standing(inputs, taken).out == out


@pytest.mark.parametrize("game", RULESETS)
def test_hit_points_are_a_stand_in_that_no_single_shot_rests_on(game):
    assert "inputs.hit_points.default" in conditions_of(rules(game)).stand_ins({})
    assert "inputs.hit_points.default" not in rules(game).prepare(rules(game).examples[0].inputs).stand_ins


@pytest.mark.parametrize(
    "text",
    [
        "inputs.health.type = 'flag'",
        "inputs.health = { type = 'choice', choices = ['fit', 'hurt'], default = 'fit' }",
        "lookups.health = { a = 1 }",
        "inputs.hit_points = { type = 'whole', default = 0, of = 'shooter' }",
    ],
)
@pytest.mark.parametrize("game", ["basis", "fma", "heavy-gear", "mechwarrior", "simple"])
def test_a_house_rule_may_keep_its_own_idea_of_health(game, text):
    assert conditions_of(house(text, game)).standing({}, {}).out is None
