"""Each ruleset of the gallery beside a plain reading of its rules in icepool."""

import icepool
import pytest
from icepool import Die, d, d6, d10, d20

import rangeband as rb
from helpers import chances, rules, run, shot

GALLERY = [
    name
    for name in rb.installed("rangeband.rulesets")
    if getattr(rb.load_entry_point("rangeband.rulesets", name), "GALLERY", False)
]


def agrees(ruleset, inputs, **expected):
    odds = rules(ruleset).odds(shot(inputs))
    for measure, die in expected.items():
        assert dict(odds.distribution(measure)) == chances(die), measure


def counted(condition):
    return condition.if_else(1, 0)


def test_the_gallery_is_marked_and_the_games_are_not():
    assert len(GALLERY) == 8


@pytest.mark.parametrize("ruleset", GALLERY)
class TestEach:
    def test_its_examples_hold(self, ruleset):
        assert "no mistakes, and 2 of 2 examples hold" in run(f"check {ruleset}").said

    def test_every_input_has_help(self, ruleset):
        assert all(spec.help for spec in rules(ruleset).inputs.values())


@pytest.mark.parametrize(
    ("inputs", "bonus", "dice", "stops"),
    [
        ("weapon=slugger distance=4m", 2, d6 + 1, 0),
        ("weapon=longarm distance=200m skill=4 hurt=yes armour=hardsuit", 1, 2 @ d6, 6),
    ],
)
def test_margin(inputs, bonus, dice, stops):
    margin = 2 @ d6 + bonus - 8
    damage = margin.map(lambda spare: (dice + spare - stops).clip(0) if spare >= 0 else 0)
    agrees("margin", inputs, hits=counted(margin >= 0), damage=damage)


@pytest.mark.parametrize(
    ("inputs", "natural", "needs", "critical", "dice", "shots"),
    [
        ("weapon=thornbow distance=50ft advantage=yes shots=3", d20.highest(2), 10, 20, d(8), 3),
        ("weapon=thornbow distance=300ft advantage=yes skill=20", d20, 2, 20, d(8), 1),
        ("weapon=bolt-thrower distance=100ft cover=yes defence=25", d20.lowest(2), 23, 19, 2 @ d6, 1),
    ],
)
def test_advantage(inputs, natural, needs, critical, dice, shots):
    damage = natural.map(lambda face: 2 @ dice + 2 if face >= critical else dice + 2 if face >= needs else 0)
    agrees("advantage", inputs, damage=shots @ damage)


@pytest.mark.parametrize(
    ("inputs", "attacks", "die", "hits_on", "wounds_on", "saves_on", "damage", "health"),
    [
        ("weapon=spitter distance=20in toughness=9", Die([10]), d6, 5, 6, 4, Die([1]), 2),
        ("weapon=thumper distance=9in drilled=yes health=3", Die([15]), d6.reroll([1], depth=1), 4, 3, 5, d(3), 3),
        ("weapon=hailgun distance=5in firing=3 skill=2 save=6 health=3", 3 @ d6, d6, 2, 2, 8, Die([2]), 3),
    ],
)
def test_hit_wound_save(inputs, attacks, die, hits_on, wounds_on, saves_on, damage, health):
    wounds = die.map(lambda face: 1 if face == 6 else counted(d6 >= wounds_on) if face >= hits_on else 0)
    unsaved = attacks @ (wounds @ counted(d6 < saves_on))

    def deal(taken, points):
        return min(taken + points, (taken // health + 1) * health, 5 * health)

    slain = unsaved.map(lambda times: icepool.map(deal, 0, damage, repeat=times) // health)
    agrees("hit-wound-save", inputs, wounds=attacks @ wounds, unsaved=unsaved, slain=slain)


def exploding(sides):
    return d(sides).explode(depth=20)


@pytest.mark.parametrize(
    ("inputs", "total", "dice", "shots"),
    [
        (
            "weapon=pepperbox distance=10paces shots=2",
            icepool.highest(exploding(8), exploding(6)) - 2,
            2 @ exploding(6),
            2,
        ),
        ("weapon=coilgun distance=5paces die=4 hero=no pain=1", exploding(4) - 1, exploding(10) + exploding(6), 1),
    ],
)
def test_wild_die(inputs, total, dice, shots):
    def wounds(damage):
        return damage.map(lambda points: 0 if points < 5 else 1 if points < 9 else 2 if points < 13 else 3)

    plain, raised = wounds(dice), wounds(dice + exploding(6))
    each = total.map(lambda total: raised if total >= 8 else plain if total >= 4 else 0)
    agrees("wild-die", inputs, hits=shots @ counted(total >= 4), wounds=shots @ each)


@pytest.mark.parametrize(
    ("inputs", "pool", "dodge", "force"),
    [
        ("weapon=needler distance=20m", 6, 3, 2),
        ("weapon=breacher distance=100m skill=9 dodge=0", 5, 0, 5),
        ("weapon=breacher distance=100m skill=2", 0, 3, 5),
    ],
)
def test_opposed_pools(inputs, pool, dodge, force):
    success = counted(d10 >= 7)
    damage = (pool @ success - dodge @ success).map(lambda net: (force + net - 4 @ success).clip(0) if net > 0 else 0)
    botches = d10.pool(pool).expand().map(lambda faces: int(1 in faces and max(faces) < 7), star=False)
    agrees("opposed-pools", inputs, damage=damage, botches=botches)


def test_symbol_dice():
    attack = Die(["strike"] * 3 + ["star"] + ["blank"] * 2).reroll(["blank"], depth=1)

    def damage(faces, shields):
        return max(0, faces.count("strike") - shields) + faces.count("star")

    expected = icepool.map(damage, attack.pool(6).expand(), 3 @ counted(d6 <= 3), star=False)
    inputs = "weapon=sun-lance distance=1zone aimed=yes charged=yes braced=yes guard=3"
    agrees("symbol-dice", inputs, damage=expected, stars=6 @ counted(attack == "star"))


@pytest.mark.parametrize(
    ("inputs", "racks", "needs", "column", "each"),
    [
        ("weapon=hornet-4 distance=7hex racks=3", 3, 9, [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4], 3),
        ("weapon=swarm-20 distance=3hex racks=2 moved=7", 2, 8, [5, 5, 8, 8, 11, 11, 14, 14, 17, 17, 20], 1),
    ],
)
def test_cluster_tables(inputs, racks, needs, column, each):
    two = 2 @ d6
    landed = racks @ (counted(two >= needs) @ two.map(lambda total: column[total - 2]))
    engine = landed @ two.map(lambda total: each if total in (8, 9) else 0)
    agrees("cluster-tables", inputs, damage=landed * each, engine=engine, cockpit=landed @ counted(two == 12))


@pytest.mark.parametrize(
    ("inputs", "burst", "number", "reply", "reflex", "wounds_on"),
    [
        ("weapon=stinger distance=5in reply=3", 2, 14, 3, 11, 8),
        ("weapon=storm-gun distance=30in reply=6 reflex=5", 6, 8, 6, 5, 7),
    ],
)
def test_face_to_face(inputs, burst, number, reply, reflex, wounds_on):
    ours = d20.map(lambda face: face if face <= number else 0)
    theirs = d20.map(lambda face: face if face <= reflex else 0)
    hits = theirs.highest(reply).map(lambda best: burst @ counted(ours > best))
    hits_back = ours.highest(burst).map(lambda best: reply @ counted(theirs > best))
    agrees("face-to-face", inputs, hits=hits, hits_back=hits_back, wounds=hits @ counted(d20 <= wounds_on))
