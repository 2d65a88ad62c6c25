"""Steps over a game in Python, and over another file's steps."""

from fractions import Fraction

import pytest
from icepool import d6

import rangeband as rb
from helpers import chances, every_roll, house, rules, shot
from steps.games import game, mean

RIFLE = "weapon=rifle distance=150m skill=3"  # Needs 9 on 2d6, and does 3d6.
ROCKETS = "weapon=mrp-18 distance=6in attack_dice=1 defence_dice=1"
HIT = Fraction(10, 36)


def test_a_natural_roll_changes_the_damage():
    ruleset = house("""steps.damage.damage = { value = "damage + 10", when = "rolled('the attack') >= 11" }""")
    expected = (2 @ d6).map(lambda natural: 0 if natural < 9 else 3 @ d6 + 10 * (natural >= 11))
    assert ruleset.odds(shot(RIFLE)).distribution("damage") == chances(expected)


def test_again_replaces_the_games_roll_once():
    ruleset = house("steps.roll.luck.again = 'not hit'")
    assert mean(ruleset, "hits", RIFLE) == 1 - (1 - HIT) ** 2
    assert ruleset.resolve(shot(RIFLE), dice="1 1 2 2").measures["hits"] == 0


def test_again_replaces_the_games_damage():
    ruleset = house("steps.damage.brutal.again = 'damage < 8'")
    expected = (3 @ d6).map(lambda first: 3 @ d6 if first < 8 else first)
    assert mean(ruleset, "damage", RIFLE) == HIT * expected.mean()


def test_again_throws_shared_dice_afresh_where_the_attack_has_none_of_its_own():
    once = mean(rules("heavy-gear"), "hits", ROCKETS)
    assert mean(house("steps.roll.luck.again = 'not hit'", "heavy-gear"), "hits", ROCKETS) == 1 - (1 - once) ** 2


def test_rolled_reads_a_shared_pool():
    ruleset = house("""measures.sum = {}\nsteps.roll.sum = "rolled('the attack')" """, "heavy-gear")
    assert ruleset.odds(shot("weapon=mrp-18 distance=6in")).distribution("sum") == chances(2 @ d6)


@pytest.mark.parametrize(("attacks", "times"), [("'attacks + 1'", 2), ("{ roll = 'd3' }", 2)])
def test_more_attacks_each_get_their_own_shared_rolls(attacks, times):
    prepared = house(f"steps.plan.attacks = {attacks}", "heavy-gear").prepare(shot(ROCKETS))
    once = mean(rules("heavy-gear"), "hits", ROCKETS)
    assert prepared.odds().means["hits"] == times * once
    assert prepared.odds().distribution("hits")[1] > 0
    assert len(prepared.resolve(seed=1).steps) >= 3 * len(prepared.resolve(seed=1).attacks)


def test_a_rolled_number_of_attacks_goes_round_the_targets():
    ruleset = house("steps.plan.attacks = { roll = 'd3' }", "basis")
    odds = ruleset.odds(shot("weapon=laser distance=1m skill=100 shots=2 targets=2"))
    assert [each.means["hits"] for each in odds.targets.values()] == [Fraction(4, 3), Fraction(2, 3)]


def test_a_step_may_turn_a_miss_into_a_hit_and_the_game_deals_its_damage():
    ruleset = house("""steps.roll.hit = "hit or rolled('the attack') == 2" """)
    assert mean(ruleset, "damage", RIFLE) == Fraction(11, 36) * Fraction(21, 2)


def test_the_conclusion_replaces_a_total_after_the_games_own():
    ruleset = house("steps.conclude.scatter = 'min(scatter, 2)'", "heavy-gear")
    prepared = ruleset.prepare(shot("weapon=light-mortar distance=12in attack_dice=1 defence_dice=1"))
    before = rules("heavy-gear").odds(shot("weapon=light-mortar distance=12in attack_dice=1 defence_dice=1"))
    assert prepared.odds().probability("scatter == 2") == before.probability("scatter >= 2")
    joint = prepared.odds().joint(list(ruleset.measures))
    assert len({tuple(value or 0 for value in values) for values in joint}) == len(every_roll(prepared))


def test_a_games_measure_keeps_what_a_new_label_does_not_change():
    ruleset = house("measures.scatter.label = 'Drift'\nsteps.conclude.scatter = 'scatter + 1'", "heavy-gear")
    assert ruleset.measures["scatter"] == rb.Measure("Drift", "min", per_target=False)


def test_a_label_that_is_nearly_the_games_is_a_mistake_and_not_0():
    ruleset = house("""steps.damage.damage = "rolled('the atack')" """)
    with pytest.raises(rb.RulesetError, match="Did you mean 'the attack'"):
        mean(ruleset, "damage", RIFLE)


class TestOverAnotherFile:
    base = game("""
        steps.roll.hit = true
        [steps.damage]
        damage = { roll = "d6", times = 2, label = "the wound" }
        bonus = "4"
        heavy = { sets = "damage", value = "damage + bonus", when = "damage > 0" }
    """)

    @pytest.mark.parametrize(
        ("change", "expected"),
        [
            ("damage.times = 4", 18),
            ("damage = '1'", 5),
            ("heavy = 'damage * 2'", 14),
            ("heavy.enabled = false", 7),
            ("bonus.label = 'Bonus'", 11),
            ("bonus.enabled = false", 7),
            ("twice = { sets = 'damage', value = '2 * damage' }", 22),
            ("twice = { sets = 'damage', value = '2 * damage', before = 'heavy' }", 18),
        ],
    )
    def test_a_step_is_changed_key_by_key(self, change, expected):
        ruleset = rb.parse_ruleset(f"extends = 'base'\nsteps.damage.{change}", {"base": self.base})
        assert mean(ruleset, "damage") == expected
