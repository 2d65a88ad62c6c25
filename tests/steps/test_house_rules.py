"""Steps over a game in Python, and over another file's steps."""

from fractions import Fraction
from pathlib import Path

import pytest
from icepool import d6

import rangeband as rb
from helpers import chances, every_roll, house, rules, run, shot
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


def reading(label, table="damage"):
    return f'measures.seen = {{}}\nsteps.{table}.seen = """rolled({label!r}) """\n'


@pytest.mark.parametrize(
    ("label", "table", "message"),
    [
        ("the atack", "damage", "Did you mean 'the attack'"),
        (
            "to hit",
            "damage",
            r"steps\.damage\.seen\S*: unknown earlier roll 'to hit'.*the attack, damage, the target's",
        ),
        ("damage", "roll", r"steps\.roll\.seen.*one of: the attack\.$"),
    ],
)
def test_a_label_that_the_game_has_not_rolled_is_a_mistake_and_not_0(label, table, message):
    with pytest.raises(rb.RulesetError, match=message):
        house(reading(label, table))


@pytest.mark.parametrize(
    ("base", "inputs"),
    [
        ("simple", "weapon=rifle distance=1m"),
        ("mechwarrior", "weapon=sonic-stunner distance=1m"),
        ("heavy-gear", ROCKETS),
        ("basis", "weapon=bow distance=70m skill=90 defence=20 soft_cover=20"),
        ("fma", "weapon=sawed-off distance=1in barrels=2"),
    ],
)
def test_every_roll_of_a_bundled_game_can_be_read(base, inputs):
    for rolls in rules(base).prepare(shot(inputs)).possible_rolls().values():
        for label, _ in rolls:
            assert mean(house(reading(label), base), "seen", inputs) > 0


def test_a_label_that_this_shot_does_not_roll_reads_0():
    assert mean(house(reading("the target's save")), "seen", RIFLE) == 0


class TestOverAPluginThatDeclaresNoLabels:
    @pytest.fixture(autouse=True)
    def plugin(self):
        Path("jams.py").write_text(
            "import rangeband as rb\n@rb.hookimpl(wrapper=True)\ndef roll(shot, dice):\n"
            "    if shot.cover and shot.distance > 200:\n        dice.total('d4', 'the ricochet')\n"
            "    if shot.cover and shot.skill == 7:\n        dice.total('d6', 'the jam')\n"
            "    return (yield)"
        )

    def check(self, text):
        Path("house.toml").write_text(f"extends = 'simple'\n{text}")
        return run("check house.toml --plugin jams.py")

    def test_a_label_that_some_shots_roll_is_found(self):
        assert self.check(reading("the ricochet", "roll")).status == 0
        ruleset = rb.load_ruleset("house.toml", ["jams.py"])
        seen = [mean(ruleset, "seen", f"weapon=rifle distance={metres}m cover=yes") for metres in (9, 250)]
        assert seen == [0, Fraction(5, 2)]

    def test_a_wrong_label_is_a_mistake(self):
        ran = self.check(reading("to hit", "roll"))
        assert ran.status == 2
        assert "steps.roll.seen" in ran.said
        assert "the attack, the ricochet" in ran.said

    def test_the_games_label_goes_with_its_roll(self):
        source = "def roll(dice):\n    return rb.Outcome(dice.at_least('d20', 9, 'the d20'))"
        Path("jams.py").write_text(f"import rangeband as rb\n@rb.hookimpl\n{source}")
        assert "Expected one of: the d20." in self.check(reading("the attack", "roll")).said

    def test_another_mistake_is_still_named(self):
        said = self.check(reading("the ricochet", "roll") + "conditions.down.when = 'nonsense'").said
        assert "house.toml: conditions.down.when" in said

    def test_an_example_shows_a_rare_roll(self):
        assert "[[examples]]" in self.check(reading("the jam", "roll")).said
        inputs = "{ weapon = 'rifle', distance = '1 m', cover = true, skill = 7 }"
        example = f"[[examples]]\nname = 'A jam'\ninputs = {inputs}\nexpect.seen = '7/2'"
        assert self.check(reading("the jam", "roll") + example).status == 0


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
