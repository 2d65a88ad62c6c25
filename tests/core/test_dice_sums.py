"""Sums of draws and long fractions, with gmpy2 and without."""

import sys
from fractions import Fraction
from operator import add
from unittest import mock

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import chances, rules, shot
from rangeband import exact
from rangeband.dice.budget import Budget
from rangeband.dice.weights import add_up, fold, items_of, mix, packing, recurrence


@pytest.fixture(scope="module", params=["gmpy2", "int"], autouse=True)
def integers(request):
    if request.param == "gmpy2":
        pytest.importorskip("gmpy2")
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "int":
            patch.setitem(sys.modules, "gmpy2", None)
        exact._arithmetic.cache_clear()
        assert (type(exact.big_integer(1)) is int) == (request.param == "int")
        yield
    exact._arithmetic.cache_clear()


def shares(weights):
    assert {type(weight) for weight in weights.values()} == {int}
    total = sum(weights.values())
    return {value: Fraction(weight, total) for value, weight in weights.items()}


def cases_of(keys):
    weights = st.dictionaries(keys, st.integers(1, 10**12), min_size=1, max_size=5)
    draws = st.lists(st.tuples(weights.map(items_of), st.integers(1, 5)), max_size=3)
    return st.lists(st.tuples(st.integers(1, 50), st.integers(-5, 5), draws), min_size=1, max_size=3)


def by_icepool(cases):
    dice = [
        sum((count @ icepool.Die(dict(items)) for items, count in draws), icepool.Die([start]))
        for _, start, draws in cases
    ]
    return chances(icepool.Die(dice, times=[weight for weight, _, _ in cases]))


@given(cases_of(st.integers(-9, 30) | st.just(10**6)))
def test_adding_up_and_folding_agree_with_icepool(cases):
    assert shares(add_up(cases, Budget())) == shares(fold(cases, add, Budget())) == by_icepool(cases)


@given(cases_of(st.integers(-4, 8)))
def test_packing_and_the_recurrence_agree_with_icepool(cases):
    recurred = mix([(weight, recurrence.summed(start, draws, 1)) for weight, start, draws in cases], Budget())
    with mock.patch.object(packing, "work", return_value=0):
        packed = add_up(cases, Budget())
    assert shares(recurred) == shares(packed) == by_icepool(cases)


@pytest.mark.parametrize("other", [((3, 1),), ((0, 2), (1, 5)), tuple((face, 1) for face in range(-2, 8))])
def test_the_recurrence_on_plain_dice(other):
    draws = [(tuple((face, 1) for face in range(1, 7)), 4), (other, 3)]
    assert shares(recurrence.summed(2, draws, 1)) == by_icepool([(1, 2, draws)])


def test_the_most_dice_with_the_most_sides():
    weights = add_up([(1, 0, [(tuple((face, 1) for face in range(1, 1001)), 100)])], Budget())
    assert (sum(weights.values()), weights[102], weights[99_998]) == (1000**100, 5050, 5050)


def test_a_rolled_number_of_equal_draws():
    items = ((0, 5), (2, 3), (6, 1))
    cases = [(1 + count % 4, 0, [(items, count)]) for count in (30, *range(20), 31, 31)]
    with mock.patch.object(packing, "work", return_value=0):
        assert shares(add_up(cases, Budget())) == by_icepool(cases)


def test_a_long_burst():
    rules.cache_clear()
    damage = rules("basis").odds(shot("weapon=smg distance=20m skill=70 shots=300")).distribution("damage")
    to_hit = [Fraction(percent, 100) for percent in (70, 65, 60, 55, *[50] * 296)]
    assert damage.mean == 7 * sum(to_hit)
    assert damage[0] == Fraction(30 * 35 * 40 * 45, 100**4 * 2**296)


def test_a_fraction_too_long_for_str():
    common = 3**9000
    assert exact.fraction_text(-7 * common, 10**5000 * common) == "-7/1" + "0" * 5000
    assert exact.fraction_text(10**5000 * common, common) == "1" + "0" * 5000


@pytest.mark.parametrize(("top", "bottom"), [(0, 5), (6, -4), (6**900, 4**1000), (-(6**900), 3**1000)], ids=range(4))
def test_a_fraction_of_big_integers(top, bottom):
    found, expected = exact.exact_fraction(exact.big_integer(top), exact.big_integer(bottom)), Fraction(top, bottom)
    assert (found.numerator, found.denominator) == (expected.numerator, expected.denominator)
    assert type(found.numerator) is type(found.denominator) is int
