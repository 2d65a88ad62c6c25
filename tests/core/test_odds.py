"""The exact odds are a count over every physical roll, and what is remembered never changes an answer."""

import os
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rangeband as rb
from helpers import PROGRAM, every_roll, house, rules, run, shot

SMALL_SHOTS = [
    ("mechwarrior", "weapon=flamer distance=40m skill=9"),
    ("mechwarrior", "weapon=sonic-stunner distance=20m"),
    ("mechwarrior-basic", "weapon=pistol distance=30m skill=2"),
    ("fma", "weapon=pistol distance=1in quality=untrained"),
    ("heavy-gear", "weapons=mrp-18,lrp-8,lrp-16 distance=6in rof=full indirect=yes defence_dice=1"),
    ("heavy-gear", "weapon=mrp-9 distance=6in linked=2 rof=1 link=combined targets=2 defence_dice=1 attack_dice=1"),
    ("heavy-gear-basic", "weapon=light-mortar distance=6in linked=2 defence_dice=1"),
    ("basis", "weapon=baseball distance=9m skill=50 cover=torso"),
    ("simple", "weapon=pistol distance=15m"),
]


@pytest.mark.parametrize(("ruleset", "inputs"), SMALL_SHOTS)
@settings(max_examples=4)
@given(modifier=st.integers(-3, 3), data=st.data())
def test_odds_equal_a_count_of_every_physical_roll(ruleset, inputs, modifier, data):
    inputs = shot(inputs) | {"modifier": modifier}
    counted = every_roll(rb.load_ruleset(ruleset).prepare(inputs))
    odds = rules(ruleset).odds(inputs)
    for index, name in enumerate(odds.names):
        marginal = Counter()
        for values, chance in counted.items():
            marginal[values[index]] += chance
        assert odds.distribution(name) == marginal
    values = data.draw(st.sampled_from(sorted(counted)))
    assert odds.probability(" and ".join(map("{} == {}".format, odds.names, values))) == counted[values]


@pytest.mark.parametrize(("ruleset", "inputs"), SMALL_SHOTS)
def test_a_rolls_faces_repeat_it(ruleset, inputs):
    prepared = rules(ruleset).prepare(shot(inputs))
    for seed in range(30):
        rolled = prepared.resolve(seed=seed)
        assert prepared.resolve(dice=rolled.faces).steps == rolled.steps


def varied_queries():
    rng = Random(5)
    overlay = "[modifiers.x]\nwhen = \"band == 'long' and aim\"\nvalue = \"distance // '40 m'\""
    games = {
        "mechwarrior": ("weapon=rifle", "weapon=smg burst=10", "weapon=laser-rifle sight=laser"),
        "basis": ("weapon=bow shots=3 defence=40", "weapon=smg shots=7 targets=2", "weapon=rifle wind=-9 shots=2"),
    }
    for _ in range(120):
        base = rng.choice(list(games))
        inputs = f"{rng.choice(games[base])} distance={rng.randrange(20, 150, 10)}m skill=6 aim={rng.randrange(3)}"
        yield (rng.choice(["", overlay]), base), shot(inputs)


def test_remembered_answers_equal_fresh_ones_across_overlays_and_threads():
    queries = list(varied_queries())
    shared = {key: house(*key) for key in {key for key, _ in queries}}

    def answer(ruleset, inputs):
        return rb.as_json(ruleset.odds(inputs, ["damage > 5"])), rb.as_json(ruleset.resolve(inputs, seed=1))

    with ThreadPoolExecutor(8) as threads:
        remembered = list(threads.map(lambda query: answer(shared[query[0]], query[1]), queries * 2))
    assert remembered == [answer(house(*key), inputs) for key, inputs in queries] * 2


@pytest.mark.parametrize(
    "command",
    [
        "attack -r heavy-gear weapons=mrp-18,hrp-24 distance=6in rof=full targets=3 indirect=yes --seed 7",
        "attack -r basis weapon=bow distance=50m skill=80 shots=9 cover=legs,arms,head defence=20 --seed 7 --json",
        "odds -r fma weapon=saw distance=9in mode=auto --samples 50 --seed 7 --json",
    ],
)
def test_a_seed_repeats_in_another_process_whatever_the_hash_seed(command):
    for hash_seed in ("1", "2"):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        printed = subprocess.run(
            [*PROGRAM, *command.split()], env=environment, capture_output=True, text=True, check=True
        )
        assert printed.stdout == run(command).out


def test_an_estimate_is_labelled_and_its_intervals_cover_the_truth():
    inputs = shot("weapon=rifle distance=150m skill=3")
    estimates = [rules("mechwarrior").odds(inputs, ["hits"], samples=400, seed=seed) for seed in range(100)]
    chances = [each.interval(each.events["hits"]) for each in estimates]
    means = [each.mean_interval("damage") for each in estimates]
    assert 88 <= sum(low <= 5 / 18 <= high for low, high in chances) < 100
    assert 88 <= sum(low <= 35 / 12 <= high for low, high in means) < 100
    assert "An estimate from 400 rolls" in str(estimates[0])
    assert rb.as_json(estimates[0])["exact"] is False


def test_an_estimate_for_each_target():
    odds = rules("basis").odds(shot("weapon=laser distance=1m skill=100 shots=3 targets=2"), samples=20, seed=1)
    assert [each.means["hits"] for each in odds.targets.values()] == [2, 1]


def test_fractions_longer_than_python_prints():
    chance = Fraction(1, 7**6000)
    top, bottom = rb.fraction_text(chance).split("/")
    assert (top, len(bottom), int(bottom[-9:])) == ("1", 5071, pow(7, 6000, 10**9))


@pytest.mark.parametrize(
    ("chance", "text"), [(0, "0%"), (1, "100%"), ("1/9999", "<0.1%"), ("9998/9999", ">99.9%"), ("5/18", "27.8%")]
)
def test_a_percentage_never_claims_certainty(chance, text):
    assert rb.percent_text(Fraction(chance)) == text


@given(st.dictionaries(st.integers(-50, 400), st.integers(1, 10**6), min_size=1), st.integers(3, 20))
def test_grouping_keeps_every_value_once(weights, rows):
    runs = rb.Distribution(weights).grouped(rows)
    assert len(runs) <= rows
    assert [weight for _, _, weight in runs] == [sum(w for v, w in weights.items() if a <= v <= b) for a, b, _ in runs]
    assert sum(weight for _, _, weight in runs) == sum(weights.values())
