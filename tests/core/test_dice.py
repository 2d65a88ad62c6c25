from collections import Counter
from fractions import Fraction
from itertools import product
from operator import add

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rangeband as rb
from helpers import chances, house
from rangeband.dice.budget import Budget
from rangeband.dice.weights import add_up, fold, items_of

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
    ],
)
def test_odds_against_icepool(text, die):
    assert odds(text) == chances(die)
    assert rb.Notation.parse(text).highest == die.max_outcome()


@pytest.mark.parametrize(
    ("text", "bonus", "total"),
    [("2d6+2", 2, "2d6+4"), ("1+d4kh1-d6", -1, "d4kh1-d6"), ("d6x10", 1, "d6x10+1"), ("3", -3, "0")],
)
def test_a_bonus_joins_the_dices_own(text, bonus, total):
    assert str(rb.Notation.parse(text).plus(bonus)) == total


class More(Exception):
    pass


@given(
    count=st.integers(1, 3),
    sides=st.integers(2, 3),
    options=st.tuples(
        *map(st.sampled_from, [["", "r1", "r<=2"], ["", "!1", "!2"], ["", ">=2", "<=1"], ["", "kh1", "kl"]])
    ),
)
def test_odds_equal_a_count_of_every_throw(count, sides, options):
    notation = rb.Notation.parse(f"{count}d{sides}{''.join(options)}")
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
    assert odds(notation.text) == found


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
        ("d6!", "depth"),
        ("2d6kh3", "keep 1 to 2"),
        ("2d6r7", "face"),
        ("3d6kh1kl1", "twice"),
    ],
)
def test_mistakes(text, words):
    with pytest.raises(ValueError, match=words):
        rb.Notation.parse(text)


@given(st.text("0123456789dDkhlr!<>=%+- ", max_size=14) | st.text(max_size=8))
def test_any_text_is_dice_or_a_value_error(text):
    try:
        notation = rb.Notation.parse(text)
    except ValueError:
        return
    assert rb.Notation.parse(str(notation)) == notation


weights = st.dictionaries(st.integers(-9, 30) | st.just(10**6), st.integers(1, 10**12), min_size=1, max_size=5)
draws = st.lists(st.tuples(weights.map(items_of), st.integers(1, 5)), max_size=3)


@given(st.lists(st.tuples(st.integers(1, 50), st.integers(-5, 5), draws), min_size=1, max_size=3))
def test_every_way_of_adding_up_agrees_with_icepool(cases):
    dice = [
        sum((count @ icepool.Die(dict(items)) for items, count in each), icepool.Die([start]))
        for _, start, each in cases
    ]
    expected = chances(icepool.Die(dice, times=[weight for weight, _, _ in cases]))
    assert exact(add_up(cases, Budget())) == exact(fold(cases, add, Budget())) == expected


def test_physical_dice_reroll_and_then_explode():
    rules = house("weapons.rifle.damage = '3d6r1!2kh2+1'", "simple")
    rolled = rules.resolve({"weapon": "rifle", "distance": "1 m"}, dice="6 6  1 6 2  6  6 3  4")
    assert rolled.measures["damage"] == (6 + 6 + 4) + (6 + 3) + 1
