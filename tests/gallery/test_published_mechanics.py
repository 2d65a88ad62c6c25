"""Mechanics of published games that the gallery lacks, written as a homebrewer would, beside icepool.

Only the dice are each game's. The weapons and numbers are made up.
"""

from pathlib import Path

import icepool
import pytest
from icepool import Die, d6, d10

import rangeband as rb
from helpers import chances


def game(text):
    Path("game.toml").write_text(text, encoding="utf-8")
    return rb.load_ruleset("game.toml")


def agrees(odds, **expected):
    for measure, die in expected.items():
        assert dict(odds.distribution(measure)) == chances(die), measure


# Call of Cthulhu, 7th edition (Chaosium): bonus and penalty dice, and an extreme success that impales.
PERCENTILE = """
measures = { damage.label = "Damage", jams.label = "Jams" }
dice.tens = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90]
dice.units = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
inputs = { skill.type = "whole", bonus.type = "whole" }

[steps.roll]
ones = { roll = "units" }
result = { roll = "tens", score = "100 if face + ones == 0 else face + ones" }
more.repeat = "abs(bonus)"
more.steps.other = { roll = "tens", score = "100 if face + ones == 0 else face + ones" }
more.steps.result = "min(result, other) if bonus > 0 else max(result, other)"
jams = "result >= 98"
hit = "result <= skill and not jams"

[steps.damage]
damage = { roll = "d10+2" }
impale = { sets = "damage", value = "damage + 12", when = "result <= skill // 5", label = "Impale" }
"""


@pytest.mark.parametrize(("skill", "bonus"), [(55, 0), (40, 2), (99, -1)])
def test_percentile_dice_with_bonus_and_penalty(skill, bonus):
    def result(units):
        one = ((d10 - 1) * 10 + units).map({0: 100})
        return one.lowest(1 + bonus) if bonus > 0 else one.highest(1 - bonus)

    rolled = (d10 - 1).map(result)
    damage = rolled.map(lambda n: d10 + 14 if n <= skill // 5 else d10 + 2 if n <= min(skill, 97) else 0)
    agrees(game(PERCENTILE).odds({"skill": skill, "bonus": bonus}), damage=damage, jams=(rolled >= 98).if_else(1, 0))


# The One-Roll Engine (Greg Stolze): the widest set of matching dice hits, and its face says where.
MATCHING_SETS = """
measures = { damage.label = "Damage", head.label = "Head hits" }
inputs.pool.type = "whole"
lookups.location = { "1-2" = "leg", "3-6" = "arm", "7-9" = "body", 10 = "head" }

[steps.roll]
width = 1
height = 1
sets.pools.showing = "{pool}d10"
sets.steps.height = "face if showing > width else height"
sets.steps.width = "max(width, showing)"
hit = "width >= 2"

[steps.damage]
damage = "width + 1"
head = "location[height] == 'head'"
"""


@pytest.mark.parametrize("pool", [0, 1, 4, 7])
def test_sets_of_matching_dice(pool):
    def best(faces):
        return max(((faces.count(face), face) for face in faces), default=(0, 0))

    sets = d10.pool(pool).expand().map(best, star=False)
    damage = sets.map(lambda width, height: width + 1 if width >= 2 else 0)
    head = sets.map(lambda width, height: int(width >= 2 and height == 10))
    agrees(game(MATCHING_SETS).odds({"pool": pool}), damage=damage, head=head)


# Genesys (Fantasy Flight Games): a face may bear two symbols, and two kinds of symbol cancel apart.
TWO_SYMBOLS = """
measures = { damage.label = "Damage", criticals.label = "Criticals" }
inputs = { skill.type = "whole", hard.type = "whole" }
dice.ability = ["blank", "s", "s", "ss", "a", "a", "sa", "aa"]
dice.difficulty = ["blank", "f", "ff", "t", "t", "t", "tt", "ft"]
lookups.successes = { blank = 0, s = 1, ss = 2, a = 0, sa = 1, aa = 0, f = -1, ff = -2, t = 0, tt = 0, ft = -1 }
lookups.edges = { blank = 0, s = 0, ss = 0, a = 1, sa = 1, aa = 2, f = 0, ff = 0, t = -1, tt = -2, ft = -1 }

[steps.roll]
good = { roll = "ability", times = "skill", score = { success = "successes[face]", edge = "edges[face]" } }
bad = { roll = "difficulty", times = "hard", score = { success = "successes[face]", edge = "edges[face]" } }
hit = "good.success + bad.success > 0"

[steps.damage]
damage = "4 + good.success + bad.success"
criticals = "good.edge + bad.edge >= 3"
"""


@pytest.mark.parametrize(("skill", "hard"), [(3, 0), (6, 4)])
def test_faces_with_two_symbols(skill, hard):
    def die(faces):
        return Die([icepool.Vector(face) for face in faces])

    ability = die([(0, 0), (1, 0), (1, 0), (2, 0), (0, 1), (0, 1), (1, 1), (0, 2)])
    difficulty = die([(0, 0), (1, 0), (2, 0), (0, 1), (0, 1), (0, 1), (0, 2), (1, 1)])
    net = skill @ ability - hard @ difficulty
    damage = net.map(lambda successes, edge: 4 + successes if successes > 0 else 0)
    criticals = net.map(lambda successes, edge: int(successes > 0 and edge >= 3))
    agrees(game(TWO_SYMBOLS).odds({"skill": skill, "hard": hard}), damage=damage, criticals=criticals)


# GURPS (Steve Jackson Games): rapid fire, where the margins of the attack and the dodge count the hits.
RAPID_FIRE = """
measures.damage.label = "Damage"
inputs = { skill.type = "whole", rounds.type = "whole", dodge = { type = "whole", of = "target" } }

[steps.roll]
landed = { roll = "3d6", score = "min(rounds, max(0, (skill - face) // 2 + 1))" }
dodged = { roll = "3d6", when = "landed > 0", score = "max(0, dodge - face + 1)", by = "target" }
hits = "max(0, landed - dodged)"

[steps.damage]
damage = { roll = "2d6+2", times = "hits", score = "max(0, face - 5) * 3 // 2" }
"""


def test_rapid_fire_against_a_dodge():
    landed = (3 @ d6).map(lambda total: min(6, (16 - total) // 2 + 1) if total <= 16 else 0)
    hits = (landed - (3 @ d6).map(lambda total: 9 - total if total <= 8 else 0)).clip(0)
    each = (2 @ d6 - 3).clip(0) * 3 // 2
    agrees(game(RAPID_FIRE).odds({"skill": 16, "rounds": 6, "dodge": 8}), hits=hits, damage=hits @ each)
