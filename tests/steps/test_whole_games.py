"""What each key of a step means, in a game that is nothing but data."""

from fractions import Fraction
from pathlib import Path

import icepool
import pytest
from icepool import d6, d20

import rangeband as rb
from helpers import chances, every_roll, run, shot
from steps.games import VOLLEYS, game, mean

RANGED = """
units.m.size = 1
bands = { near.limit = "10 m", far = { limit = "50 m", modifier = -2 } }
subjects.bonus = {}
"""


def test_a_game_with_no_weapons_or_bands_asks_for_neither():
    rules = game("steps.roll.hit = { roll = 'd6', score = 'face >= 5' }")
    assert not rules.inputs
    assert mean(rules, "hits") == Fraction(1, 3)
    assert rules.prepare({}).attacks[0].summary == "Needs 5 or more on d6."


def test_the_plan_and_the_conclusion_read_the_band():
    steps = "steps.plan.attacks = \"2 if band == 'near' else 1\"\nsteps.roll.hit = true\n"
    rules = game(f"{RANGED}{steps}steps.conclude.stress = \"hits + 10 * (band == 'far')\"")
    assert [mean(rules, "stress", f"distance={metres}m") for metres in (10, 11)] == [2, 11]
    assert len(rules.prepare({"distance": "3 m"}).attacks) == 2


def test_a_step_that_compares_the_distance_parts_its_stretch():
    rules = game(f"{RANGED}steps.roll.hit = {{ roll = 'd6', score = \"face >= 6 or distance < '4 m'\" }}")
    found = [(each.end, each.shot.odds().means["hits"]) for each in rules.stretches({})[:3]]
    assert found == [(4, 1), (10, Fraction(1, 6)), (50, Fraction(1, 6))]


def test_the_plans_roll_is_shared_by_the_attacks():
    rules = game("steps.plan = { attacks = 3, wind = { roll = 'd2' } }\nsteps.roll.hit = 'wind == 2'")
    assert rules.odds({}).distribution("hits") == {0: Fraction(1, 2), 3: Fraction(1, 2)}


def test_a_rolled_number_of_attacks_shows_those_that_were_made():
    rules = game("steps.plan.attacks = { roll = 'd6-1' }\nsteps.roll.hit = { roll = 'd6', score = 'face > 3' }")
    rolled = rules.resolve({}, dice="4 6 1 5")
    assert [attack.hit for attack in rolled.attacks] == [True, False, True]
    assert len(rb.as_json(rolled)["attacks"]) == 3
    assert rules.resolve({}, dice="1").attacks == ()
    assert rules.odds({}).distribution("hits") == chances((d6 - 1) @ (d6 > 3).if_else(1, 0))


def test_dice_are_asked_for_in_order_whether_or_not_they_are_read():
    rules = game("""
        inputs.guard = { type = "whole", default = 2, of = "target" }
        [steps.roll]
        unread = { roll = "d4" }
        damage = { roll = "d6", times = 3, reroll_if = "face == 1" }
        parried = { roll = "{guard}d8>=7" }
        hit = "damage > parried"
    """)
    asked, faces = [], []
    for more in ([2], [1, 5, 1], [1, 3], [7, 8]):
        with pytest.raises(rb.DiceWanted) as wanted:
            rules.resolve({}, dice=faces)
        asked.append((f"{wanted.value.count}{wanted.value.die}", wanted.value.by, wanted.value.attack))
        faces += more
    assert asked == [("1d4", "shooter", 0), ("3d6", "shooter", 0), ("2d6", "shooter", 0), ("2d8", "target", 0)]
    assert rules.resolve({}, dice=faces).measures["damage"] == 9


@pytest.mark.parametrize(
    ("roll", "number", "expected"),
    [("{n}d6", 0, 0), ("{n}d6", -2, 0), ("{n}d6>=5", 0, 0), ("d6+{n}", -2, 1.5), ("d6 - {n}", -2, 5.5), ("{n}", 4, 4)],
)
def test_numbers_are_filled_into_dice_whatever_their_sign(roll, number, expected):
    rules = game(f"inputs.n.type = 'whole'\nsteps.roll = {{ hit = true, damage = {{ roll = '{roll}' }} }}")
    assert mean(rules, "damage", f"n={number}") == expected


def test_a_column_chooses_a_die_with_symbols_and_a_step_holds_a_name():
    rules = game("""
        dice = { red = ["hit", "hit", "blank"], blue = ["hit", "blank", "blank"] }
        columns.weapons.die = { type = "choice", choices = ["red", "blue"] }
        weapons = { axe.die = "red", knife.die = "blue" }
        lookups.place = { "1-5" = "body", 6 = "head" }
        steps.roll.shown = { roll = "{weapon.die}" }
        steps.roll.hit = "shown == 'hit'"
        steps.damage.where = { roll = "d6", score = "place[face]" }
        steps.damage.damage = "6 if where == 'head' else 0"
    """)
    assert [mean(rules, "damage", f"weapon={name}") for name in ("axe", "knife")] == [Fraction(2, 3), Fraction(1, 3)]
    assert rules.resolve({"weapon": "axe"}, dice="hit 6").measures["damage"] == 6


def test_pools_are_read_face_by_face():
    rules = game("""
        [steps.roll]
        damage = 0
        blocked = false
        duel.pools = { ours = "4d20", theirs = "3d20" }
        duel.steps.blocked = "blocked or (theirs > 0 and face <= 9)"
        duel.steps.damage = "damage + (ours if face <= 13 and not blocked else 0)"
        hit = "damage > 0"
    """)
    best = d20.map(lambda face: face if face <= 9 else 0).highest(3)
    survivors = best.map(lambda top: 4 @ d20.map(lambda face: int(top < face <= 13)))
    assert rules.odds({}).distribution("damage") == chances(survivors)
    assert rules.resolve({}, dice="20 13 9 4 9 15 2").measures["damage"] == 1


def test_hit_may_be_a_passing_name_in_a_loop_that_counts_hits():
    rules = game("""
        [steps.roll]
        hits = 0
        recoil = 0
        burst.repeat = 3
        burst.steps.hit = { roll = "d6", score = "face - recoil >= 3" }
        burst.steps.hits = "hits + hit"
        burst.steps.recoil = "recoil + 1"
    """)
    rounds = [(d6 >= needs).if_else(1, 0) for needs in (3, 4, 5)]
    assert rules.odds({}).distribution("hits") == chances(sum(rounds))


def test_stand_ins_among_the_steps_their_dice_and_their_lookups_are_named():
    rules = game("""
        dice = { odd = [1, 3], spare = [2], stand_in = true }
        lookups.worth = { 1 = 0, 3 = 1, stand_in = true }
        steps.roll.hit = { roll = "odd", score = "worth[face]" }
        steps.damage.damage = { value = 2, stand_in = true }
    """)
    assert set(rules.prepare({}).stand_ins) == {"dice.odd", "lookups.worth", "steps.damage.damage"}


def test_independent_rolls_are_added_as_they_come():
    rolls = "".join(f"{name} = {{ roll = '3d12' }}\n" for name in "abcdefg")
    rules = game(f"[steps.roll]\n{rolls}damage = 'max(0, a + b + c + d + e + f + g - 100)'\nhit = true")
    expected = (21 @ icepool.d12 - 100).clip(0)
    assert rules.odds({}, work=5_000_000).distribution("damage") == chances(expected)


def test_the_damage_forgets_the_rolls_to_hit_before_it_throws():
    rules = game("""
        steps.roll = { a.roll = "d100", b.roll = "d100", hit = "a > b" }
        steps.damage = { soak.roll = "d100", damage = "max(0, min(a - b, 3) + 50 - soak)" }
    """)
    margin = (icepool.d100 - icepool.d100).clip(0, 3)
    expected = margin.map(lambda each: (each + 50 - icepool.d100).clip(0) if each else 0)
    assert rules.odds({}, work=5_000_000).distribution("damage") == chances(expected)


def test_a_last_roll_that_changes_no_measure_still_reads_the_totals():
    rules = game("steps.roll.hit = true\nsteps.conclude.cheer = { roll = 'd4', when = 'hits > 0' }")
    assert rules.prepare({}).possible_rolls()["conclude"] == [("cheer", "d4")]
    assert [roll.label for roll in rules.resolve({}, dice="3").rolls] == ["cheer"]
    assert mean(rules, "hits") == 1


def test_a_step_that_no_asked_measure_needs_is_skipped():
    rules = game("[steps.roll]\nhit = { roll = 'd2', score = 'face == 1' }\ndamage = { roll = 'd1000', times = 9000 }")
    assert rules.odds({}).probability("hits == 1") == Fraction(1, 2)
    with pytest.raises(rb.LimitError, match=r"the roll for damage, in steps\.roll\.damage.*fewer times"):
        rules.odds({}).distribution("damage")


def test_rolled_reads_a_steps_own_roll_by_its_label():
    rules = game("""
        steps.roll.hit = { roll = "2d6", score = "face >= 7", label = "the attack" }
        steps.damage.damage = "36 if rolled('the attack') == 12 else 0"
    """)
    assert mean(rules, "damage") == 1


def test_a_wrapper_in_python_sees_every_measure_of_the_steps():
    Path("game.toml").write_text("measures = { a = {}, b = {} }\nsteps = { roll.hit = true, damage.a.roll = 'd6' }")
    Path("copy.py").write_text(
        "import attrs, rangeband as rb\n@rb.hookimpl(wrapper=True)\ndef damage():\n    effect = yield\n"
        "    return attrs.evolve(effect, measures={**effect.measures, 'b': 2 * effect.measures['a']})\n"
    )
    assert rb.load_ruleset("game.toml", ["copy.py"]).odds({}).distribution("b").mean == 7


class TestSeveralWeapons:
    rules = rb.parse_ruleset(VOLLEYS, {})

    def test_a_model_hurt_by_one_is_finished_by_the_next(self):
        rolled = self.rules.resolve({"weapons": "sling,mortar"}, dice="2 3  1 3 1")
        assert rolled.measures == {"hits": 3, "unsaved": 3, "slain": 1, "routed": 1, "ammo_used": 3}
        assert [attack.attack.weapon for attack in rolled.attacks] == ["sling", "sling", "mortar"]
        assert [volley["ammo_used"] for volley in rolled.volleys] == [2, 1]

    @pytest.mark.parametrize("weapons", ["sling,mortar", "mortar,sling", "mortar,sling,mortar"])
    def test_the_odds_follow_the_order(self, weapons):
        hit = icepool.Die([0, 1, 1])
        dealt = {"sling": (2 @ hit, icepool.Die([1])), "mortar": (icepool.d(2) @ hit, icepool.d(3))}
        taken = icepool.Die([0])
        for wounds, points in map(dealt.get, weapons.split(",")):
            after = [taken]
            for _ in range(wounds.max_outcome()):
                after.append(icepool.map(lambda had, more: min(had + more, had // 3 * 3 + 3), after[-1], points))
            taken = wounds.map(dict(enumerate(after)))
        assert self.rules.odds({"weapons": weapons}).distribution("slain") == chances(taken // 3)

    def test_every_measure_together_equals_a_count_of_the_physical_rolls(self):
        prepared = self.rules.prepare({"weapons": "mortar,sling"})
        joint = prepared.odds().joint(list(self.rules.measures))
        assert {values: Fraction(ways, sum(joint.values())) for values, ways in joint.items()} == every_roll(prepared)

    def test_each_may_have_its_own_defaults(self):
        prepared = self.rules.prepare({"weapons": "sling,sling"}, own=[{"health": 1}, {"health": 5}])
        assert prepared.resolve(dice="2 2 2 2").measures["slain"] == 2

    def test_a_lone_weapon_beside_them_is_not_dropped_in_silence(self):
        assert "weapon was not used" in self.rules.prepare(shot("weapons=sling,mortar weapon=sling")).notes[-1]

    def test_a_conclusion_with_a_second_try_is_refused_in_a_sentence(self):
        rules = rb.parse_ruleset(VOLLEYS + "retry.again = 'slain == 0'", {})
        with pytest.raises(rb.InputError, match=r"^weapons: steps\.conclude has a step with again") as refused:
            rules.prepare({"weapons": "sling,mortar"})
        assert refused.value.about == "weapons"


def test_a_sole_target_takes_what_the_conclusion_deals():
    def named(action):
        return rb.Action([rb.Attack("Gate")] * len(action.attacks), action.measures, kept=action.kept)

    prepared = rb.parse_ruleset(VOLLEYS, {}).prepare({"weapon": "sling", "health": 2}, recast=named)
    assert prepared.resolve(dice="2 2").targets["Gate"]["slain"] == 1
    assert prepared.odds().targets["Gate"].means["slain"] == Fraction(4, 9)


def test_the_explanation_shows_each_roll_and_labelled_step_with_its_file():
    Path("game.toml").write_text("""
        measures.damage = {}
        steps.roll.attack = { roll = "2d6" }
        steps.roll.margin = { value = "attack - 6", label = "Margin" }
        steps.roll.hit = "margin >= 0"
        steps.damage.damage = { roll = "d6", times = "margin", score = "face >= 4", label = "the wounds" }
    """)
    Path("house.toml").write_text(
        "extends = 'game.toml'\nsteps.damage.brutal = { sets = 'damage', value = 'damage + 1' }"
    )
    said = run("attack -r house.toml --dice 4,5,6,1,4").said
    for line in ("attack 2d6 4 5 = 9 game.toml", "Margin 3", "the wounds 3d6 6 1 4, 2 of 3", "damage 2 becomes 3"):
        assert line in said
    assert "Damage 3 house.toml" in said
