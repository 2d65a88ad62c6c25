"""The exact odds of random step programs equal a plain reading of them, and a count over every physical roll."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
import tomli_w

import rangeband as rb
from helpers import rules
from steps.programs import SYMBOLS, Player, TooManyWays, Writer, every_way

SHARED = {
    "inputs": {"level": {"type": "whole", "default": 1}},
    "dice": {"odd": [0, 0, 5], "sky": SYMBOLS},
    "measures": {"pain": {}, "worst": {"combine": "max"}, "least": {"combine": "min"}},
    "columns": {"weapons": {"power": {"type": "whole", "default": 2}}},
}
WHOLE = {"weapons": {"pistol": {}}}
OVER_PYTHON = {"extends": "simple", "roll": {"dice": "d3", "number": 2}, "weapons": {"pistol": {"damage": "d2"}}}


def own_roll(throw, names):
    natural = throw([1, 2, 3])
    return names | {"natural": natural, "hit": natural >= 2, "hits": int(natural >= 2)}


def own_damage(throw, names):
    return names | {"damage": names["damage"] + throw([1, 2])}


def small_game(seed, over_python, most=250):
    """The first game from this seed that has few enough ways to fall, and the chance of each result."""
    rng = Random(seed)
    own = (own_roll, own_damage) if over_python else ()
    while True:
        steps = Writer(rng).game(over_python)

        def play(throw, steps=steps):
            return tuple(Player(steps, {"level": 1, "weapon.power": 2}, throw, *own).action().items())

        try:
            return steps, every_way(play, most)
        except TooManyWays:
            continue


def by_physical_dice(prepared):
    chances, runs = Counter(), [((), Fraction(1))]
    while runs:
        faces, chance = runs.pop()
        try:
            chances[tuple(prepared.resolve(dice=faces).measures.items())] += chance
        except rb.DiceWanted as wanted:
            sides = SHARED["dice"].get(wanted.die, wanted.faces)
            each = chance / len(sides) ** wanted.count
            runs += [(faces + more, each) for more in product(sides, repeat=wanted.count)]
    return chances


def only(names, chances):
    found = Counter()
    for result, chance in chances.items():
        found[tuple(dict(result)[name] for name in names)] += chance
    return found


def exactly(odds, names):
    weights, found = odds.joint(names), Counter()
    for values, weight in weights.items():
        found[tuple(value or 0 for value in values)] += Fraction(weight, sum(weights.values()))
    return found


@pytest.mark.parametrize("over_python", [False, True])
@pytest.mark.parametrize("seed", range(60))
def test_the_odds_equal_a_plain_reading_and_every_physical_roll(seed, over_python):
    steps, expected = small_game(seed, over_python)
    text = tomli_w.dumps((OVER_PYTHON if over_python else WHOLE) | SHARED | {"steps": steps})
    game = rb.parse_ruleset(text, {"simple": rules("simple")})
    prepared = game.prepare({"weapon": "pistol"} | ({"distance": "1 m"} if over_python else {}))
    names = list(dict(next(iter(expected))))
    assert only(names, by_physical_dice(prepared)) == only(names, expected), text
    odds = prepared.odds()
    for asked in [*([name] for name in names), names[1:3], names]:
        assert exactly(odds, asked) == only(asked, expected), text
    assert odds.means == {name: odds.distribution(name).mean for name in odds.names}
    assert tuple(prepared.resolve(seed=seed).measures[name] for name in names) in only(names, expected)


@pytest.mark.parametrize("seed", range(40))
def test_the_odds_of_two_weapons_equal_a_count_of_every_physical_roll(seed):
    steps, _ = small_game(seed, over_python=False, most=10)
    steps["conclude"] = {name: step for name, step in steps["conclude"].items() if "again" not in str(step)}
    steps["conclude"]["last"] = {"sets": "pain", "value": "pain + weapon.power * hits"}
    text = tomli_w.dumps({"weapons": {"pistol": {}, "rifle": {"power": 1}}} | SHARED | {"steps": steps})
    prepared = rb.parse_ruleset(text, {}).prepare({"weapons": "pistol,rifle"})
    counted, names = by_physical_dice(prepared), list(prepared.rules.measures)
    for asked in [*([name] for name in names), names]:
        assert exactly(prepared.odds(), asked) == only(asked, counted), text
