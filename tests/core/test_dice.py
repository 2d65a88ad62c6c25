from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random
from statistics import mean, stdev

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rangeband as rb
from helpers import chances, house
from rangeband.dice.budget import Budget
from rangeband.dice.physical import TypedDice

d4, d6, d10 = icepool.d4, icepool.d6, icepool.d10


def exact(weights):
    total = sum(weights.values())
    return {value: Fraction(weight, total) for value, weight in weights.items()}


def odds(text):
    return exact(rb.Notation.parse(text).weights(Budget()))


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [("2D6 + 2", "2d6+2"), ("2D+2", "2d6+2"), ("1 D6 - 1", "1d6-1"), ("1d6 − 1", "1d6-1"), ("d%", "d100"), ("+3", "3")],
)
def test_as_people_type_them(typed, tidy):
    assert str(rb.Notation.parse(typed)) == tidy


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("5", icepool.Die([5])),
        ("3d6+2", 3 @ d6 + 2),
        ("d10-2d4+1", d10 - 2 @ d4 + 1),
        ("2d6×10-d4x2", (2 @ d6) * 10 - d4 * 2),
        ("40d6", 40 @ d6),
        ("4d6kh3", d6.highest(4, 3)),
        ("9d10kl4", d10.lowest(9, 4)),
        ("2d6r1", 2 @ d6.reroll([1], depth=1)),
        ("2d6r<=2", 2 @ d6.reroll([1, 2], depth=1)),
        ("6d10>=8", 6 @ (d10 >= 8).if_else(1, 0)),
        ("3d6<=2", 3 @ (d6 <= 2).if_else(1, 0)),
        ("2d6!3", 2 @ d6.explode(depth=3)),
        ("3d4!2kh2", d4.explode(depth=2).highest(3, 2)),
        ("2d6!", 2 @ d6.explode(depth=20)),
        ("d6!>=5", d6.explode([5, 6], depth=20)),
        ("3d6>=5!", 3 @ icepool.Die([0, 0, 0, 0, 1, 1 + icepool.Again], again_depth=20, again_end=0)),
        ("4d6dl1", d6.highest(4, 3)),
        ("5d6dh2", d6.lowest(5, 3)),
        ("4dF+1", 4 @ icepool.Die([-1, 0, 1]) + 1),
        ("3dFkl2", icepool.Die([-1, 0, 1]).lowest(3, 2)),
        ("d66", d6 * 10 + d6),
        ("d666", d6 * 100 + d6 * 10 + d6),
        ("d066", icepool.d(66)),
        ("2d6rr1", 2 @ d6.reroll([1], depth="inf")),
        ("d10rr<=3", d10.reroll([1, 2, 3], depth="inf")),
        ("2d6r>=5", 2 @ d6.reroll([5, 6], depth=1)),
        ("3d6min3", 3 @ d6.clip(3)),
        ("2d6min2max4x2", (2 @ d6.clip(2, 4)) * 2),
    ],
)
def test_odds_against_icepool(text, die):
    assert odds(text) == chances(die)
    assert rb.Notation.parse(text).highest == die.max_outcome()


@pytest.mark.parametrize(
    ("text", "bonus", "total"),
    [
        ("2d6+2", 2, "2d6+4"),
        ("1+d4kh1-d6", -1, "d4kh1-d6"),
        ("d6x10", 1, "d6x10+1"),
        ("3", -3, "0"),
        ("4dF<=-1-2", 1, "4dF<=-1-1"),
    ],
)
def test_a_bonus_joins_the_dices_own(text, bonus, total):
    assert str(rb.Notation.parse(text).plus(bonus)) == total


class More(Exception):
    pass


@given(
    count=st.integers(1, 3),
    sides=st.integers(2, 3),
    options=st.tuples(
        st.sampled_from(["", "r1", "r<=2"]),
        st.sampled_from(["", "!1", "!2"]),
        st.sampled_from(["", ">=2", "<=1"]),
        st.sampled_from(["", "kh1", "kl", "dl1", "dh"]),
        st.sampled_from(["", "min2", "max2"]),
    ),
)
def test_odds_equal_a_count_of_every_throw(count, sides, options):
    notation = rb.Notation.parse(f"{count}d{sides}{''.join(options)}", empty=True)
    found, runs = Counter(), [()]
    while runs:
        left = list(run := runs.pop())

        def throw(wanted, sides, label, left=left):
            if not left:
                raise More(wanted)
            return [left.pop(0) for _ in range(wanted)]

        try:
            found[notation.roll(throw, "")[1]] += Fraction(1, sides ** len(run))
        except More as more:
            runs += [run + faces for faces in product(range(1, sides + 1), repeat=more.args[0])]
    assert exact(notation.weights(Budget())) == found


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "expected dice"),
        ("3d6+", "expected dice"),
        ("2 3d6", "expected dice"),
        ("3d6x", "expected dice"),
        ("0d6", "at least one"),
        ("d0", "sides"),
        ("d1001", "sides"),
        ("60d6+41d4", "100 dice"),
        ("d6!21", "depth"),
        ("d6!0", "depth"),
        ("3d6>4", "'3d6>=4' or '3d6>=5'"),
        ("3d6<3+1", r"'3d6<=3\+1' or '3d6<=2\+1'"),
        ("d6!>4", "'d6!>=4' or 'd6!>=5'"),
        ("d6r<2", "'d6r<=2' or 'd6r<=1'"),
        ("d6rr<=6", "for ever"),
        ("4d6dl4", "drop 1 to 3"),
        ("d6dl1", "nothing"),
        ("d6min7", "face from 1 to 6"),
        ("2d6kh3", "keep 1 to 2"),
        ("2d6r7", "face"),
        ("3d6kh1kl1", "twice"),
    ],
)
def test_mistakes(text, words):
    with pytest.raises(ValueError, match=words):
        rb.Notation.parse(text)


@given(st.text("0123456789dDFkhlrminax!<>=%+- ", max_size=14) | st.text(max_size=8))
def test_any_text_is_dice_or_a_value_error(text):
    try:
        notation = rb.Notation.parse(text)
    except ValueError:
        return
    assert rb.Notation.parse(str(notation)) == notation


def damage(notation, dice):
    rules = house(f"weapons.rifle.damage = '{notation}'", "simple")
    return rules.resolve({"weapon": "rifle", "distance": "1 m"}, dice=f"6 6 {dice}")


@pytest.mark.parametrize(
    ("notation", "dice", "total"),
    [
        ("3d6r1!2kh2+1", "1 6 2  6  6 3  4", (6 + 6 + 4) + (6 + 3) + 1),
        ("2d6rr1", "1 1  1 4  1  2", 2 + 4),
        ("2d6!>=5", "5 2  6  1", 5 + 6 + 1 + 2),
        ("d6!", "6 " * 21, 126),
        ("4d6dl1", "3 1 5 2", 10),
        ("2d6min3", "1 5", 8),
        ("4dF+5", "+ − 0 1", 6),
        ("4dF+5", "-1,-1,0,+1", 4),
        ("d66", "3 5", 35),
        ("2d66", "35 61", 96),
        ("d10+d%", "0 00", 110),
    ],
)
def test_physical_dice(notation, dice, total):
    rolled = damage(notation, dice)
    assert rolled.measures["damage"] == total
    assert rolled.prepared.resolve(dice=rolled.faces).measures["damage"] == total


@pytest.mark.parametrize(
    ("notation", "dice", "words"),
    [("4dF", "2 0 0 0", "a dF has no face '2', only -1, 0, 1"), ("d66", "37", "no face '7'"), ("d6", "0", "no face")],
)
def test_a_face_that_the_die_lacks(notation, dice, words):
    with pytest.raises(rb.InputError, match=words):
        damage(notation, dice)


@pytest.mark.parametrize("text", ["4dF", "d66", "2d6rr<=2", "d4!>=4", "3d6min3dl1"])
def test_random_rolls_show_only_possible_totals_and_have_the_right_mean(text):
    rng, expected = Random(1), odds(text)
    dice = rb.Notation.parse(text)
    rolls = dice.roll_many(lambda count, sides, _: [rng.randint(1, sides) for _ in range(count)], "", 4000)
    totals = [total for _, total in rolls]
    assert set(totals) <= expected.keys()
    assert abs(mean(totals) - sum(total * chance for total, chance in expected.items())) < 4 * stdev(totals) / 63


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("0d6>=5", [0]),
        ("0d6+2", [2]),
        ("1d2kh3", [1, 2]),
        ("1d6dl1", [0]),
        ("3d6>=7", [0]),
        ("3d6>=-1-1", [2]),
        ("d2!>=3r0", [1, 2]),
    ],
)
def test_numbers_that_were_worked_out_may_pick_out_everything_or_nothing(text, totals):
    assert rb.Notation.parse(text, empty=True).totals == totals


RED = rb.Notation.of_faces("red", ["hit", "hit", "double hit", "Blank"])


def test_a_die_with_its_own_faces():
    assert exact(RED.weights(Budget())) == {"hit": Fraction(1, 2), "double hit": 0.25, "Blank": 0.25}
    assert rb.Notation.of_faces("average", [2, 3, 3, 4, 4, 5]).weights(Budget()) == {2: 1, 3: 2, 4: 2, 5: 1}
    rolls = RED.roll_many(TypedDice("HIT blank, double hit, double-hit"), "", 4)
    assert [total for _, total in rolls] == ["hit", "Blank", "double hit", "double hit"]
    assert RED.roll(lambda count, sides, label: [3], "") == (("double hit",), "double hit")


@pytest.mark.parametrize("faces", [[], [1, "hit"], [True], [0.5], ["hit", ""], ["a,b"]])
def test_faces_that_could_not_be_typed(faces):
    with pytest.raises(ValueError, match=r"side|face"):
        rb.Notation.of_faces("red", faces)


def test_dice_that_ran_out_say_what_is_wanted_and_from_whom():
    typed = TypedDice("hit")
    typed.begin(2, "Bob")
    with pytest.raises(rb.DiceWanted, match="3 red dice for the dodge") as raised:
        RED.by("target").roll_many(typed, "the dodge", 3)
    wanted = raised.value
    assert (wanted.count, wanted.die, wanted.faces) == (3, "red", ("hit", "double hit", "Blank"))
    assert (wanted.by, wanted.attack, wanted.target) == ("target", 2, "Bob")
    assert wanted.left == 2
    assert wanted.prompt(attacks=5) == "Target (Bob), attack 3 of 5: Roll 3 red dice for the dodge"


def test_a_function_that_gives_impossible_faces_is_an_error():
    with pytest.raises(rb.InputError, match="1 to 6"):
        rb.Notation.parse("2d6").roll(lambda count, sides, label: [0, 3], "the attack")
