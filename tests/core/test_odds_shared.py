"""Rolls that attacks share, within one another and dealt out, against a count of every physical roll."""

from collections import Counter
from fractions import Fraction

import attrs
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import rangeband as rb
from helpers import every_roll, shot

MEASURES = ["hits", "damage", "pull", "best", "ones"]
PISTOL = shot("weapon=pistol distance=5m")


class Nested:
    """Each attack names a place in each roll that it shares. Rolls at one depth are told apart by a number."""

    def __init__(self, paths, dealt=True, lucky=False):
        self.paths, self.dealt, self.lucky = paths, dealt, lucky

    @rb.hookimpl
    def declare(self):
        measures = {"pull": rb.Measure("Pull"), "best": rb.Measure("Best", "max"), "ones": rb.Measure("Ones")}
        return rb.Declaration(measures=measures)

    @rb.hookimpl
    def plan(self):
        rolls, attacks = {}, []
        for path in self.paths:
            numbers = tuple(number for number, _ in path)
            shares = [
                (rolls.setdefault(numbers[: depth + 1], rb.SharedRoll(f"depth {depth}", depth)), place)
                for depth, (_, place) in enumerate(path)
            ]
            attacks.append(rb.Attack(shares=tuple(shares)))
        return rb.Action(attacks)

    @rb.hookimpl
    def shared_roll(self, spec, dice):
        if spec == 0 and self.dealt:
            hands = [(lambda high: high, [0]), (lambda high, low: 2 * low - high, [0, 1])]
            return rb.Deal(dice, 2, 3, "the deal", hands, {"ones": lambda part: part == 1}, note=str)
        face = dice.total("d2", "the gust")
        return rb.Shared((face, -face), {"ones": face == 1})

    @rb.hookimpl
    def roll(self, shared):
        total = sum((depth + 1) * part for depth, part in enumerate(shared.values()))
        return rb.Outcome(total > 1, {"pull": total, "best": total}, detail=total)

    @rb.hookimpl
    def damage(self, detail, dice):
        return rb.Effect({"damage": dice.total("d2", "luck") if self.lucky and detail > 3 else detail})


def prepared(*plugins):
    return rb.load_ruleset("simple", plugins).prepare(PISTOL)


def counted(action, names):
    places = [list(action.rules.measures).index(name) for name in names]
    chances = Counter()
    for values, chance in every_roll(action).items():
        chances[tuple(values[at] for at in places)] += chance
    return chances


def joint(action, names):
    weights = action.odds().joint(names)
    return {values: Fraction(weight, sum(weights.values())) for values, weight in weights.items()}


STEPS = st.tuples(st.integers(0, 1), st.integers(0, 1))
PATHS = st.lists(st.lists(STEPS, max_size=3), min_size=1, max_size=4).filter(lambda paths: sum(map(len, paths)) <= 7)


TWINS = [[(0, 1), (0, 1)], [(0, 1), (1, 1)], [(0, 0)]]  # Two equal rolls within one, beside a certain part.


@example(TWINS, True, False, ["pull"])
@example(TWINS, True, False, ["pull", "damage", "ones"])
@settings(max_examples=60)
@given(PATHS, st.booleans(), st.booleans(), st.lists(st.sampled_from(MEASURES), min_size=1, max_size=3, unique=True))
def test_nested_rolls_equal_a_count_of_every_physical_roll(paths, dealt, lucky, names):
    action = prepared(Nested(paths, dealt, lucky))
    chances = counted(action, names)
    assert joint(action, names) == chances
    first, odds = names[0], action.odds()
    mean = sum(values[0] * chance for values, chance in chances.items())
    assert odds.means[first] == mean
    assert odds.variance(first) == sum((values[0] - mean) ** 2 * chance for values, chance in chances.items())
    assert odds.chance_of_any(first) == sum(chance for values, chance in chances.items() if values[0] >= 1)


class Doubling:
    @rb.hookimpl(wrapper=True)
    def shared_roll(self):
        shared = yield
        return attrs.evolve(shared, parts=tuple(2 * part for part in shared.parts))


def test_a_wrapper_gets_a_deal_as_the_shared_roll_that_it_comes_to():
    action = prepared(Nested([[(0, 0)]]), Doubling())
    assert joint(action, ["pull"]) == {(2,): Fraction(1, 9), (4,): Fraction(3, 9), (6,): Fraction(5, 9)}


def test_a_deal_is_told_in_its_own_words():
    step = prepared(Nested([[(0, 0)], [(0, 1)]])).resolve(dice=[2, 3]).steps[0]
    assert (step.rolls[0].faces, step.note) == ((2, 3), "(3, 1)")


@pytest.mark.parametrize(
    ("hand", "counts"),
    [
        ((lambda face: 1 // (face - 2), [0]), {}),
        ((lambda face: [face], [0]), {}),
        ((int, [2]), {}),
        ((int, [0]), {"nothing": int}),
        ((int, [0]), {"ones": lambda part: part / 2}),
    ],
)
def test_a_faulty_deal_is_blamed_on_its_hook(hand, counts):
    class Faulty:
        @rb.hookimpl
        def shared_roll(self, dice):
            return rb.Deal(dice, 2, 3, "the deal", [hand], counts)

    action = prepared(Nested([[(0, 0)]]), Faulty())
    with pytest.raises(rb.PluginError, match="hook shared_roll"):
        action.odds().distribution("ones")
    with pytest.raises(rb.PluginError, match="hook shared_roll"):
        action.resolve(dice=[2, 1])


@pytest.mark.parametrize(
    ("count", "sides", "ranks"), [(1, 4, [0]), (4, 3, [0]), (5, 3, [2, 0]), (4, 4, [-1]), (3, 2, [])]
)
def test_a_deal_counts_the_dice_that_no_hand_takes(count, sides, ranks):
    class Dealing:
        @rb.hookimpl
        def shared_roll(self, dice):
            return rb.Deal(dice, count, sides, "the deal", [(lambda *faces: sum(faces) + 7 * len(set(faces)), ranks)])

    action = prepared(Nested([[(0, 0)]]), Dealing())
    assert joint(action, ["pull"]) == counted(action, ["pull"])
