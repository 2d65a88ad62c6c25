"""How many actions? Expected values come from icepool, and from counting the totals action by action."""

import math
from collections import Counter
from fractions import Fraction
from random import Random

import attrs
import icepool
import pytest
from icepool import d6

import rangeband as rb
from helpers import rules, run
from rangeband_until import until

RIFLE = {"weapon": "rifle", "distance": "150 m", "skill": 3}  # Needs 9 on 2d6, and does 3d6.
DARTS = """
units.m.size = 1
bands.near.modifier = 0
weapons.dart.ranges.near = "10 m"
inputs.toughness = { type = "whole", default = 4 }
"""


class Darts:
    """One d4 gives every kind of measure: sums that rise, fall and do both, a minimum and a maximum."""

    @rb.hookimpl
    def declare(self):
        measures = {name: rb.Measure(name) for name in ("damage", "nerve", "lead")}
        measures |= {"best": rb.Measure("Best", "max"), "worst": rb.Measure("Worst", "min")}
        weapons = attrs.make_class("Tables", {"weapons": attrs.field(type=dict[str, rb.Weapon])})
        return rb.Declaration(tables=weapons, measures=measures, subjects={"aim": rb.Subject("Aim")})

    @rb.hookimpl
    def set_up(self):
        return rb.Setup(None)

    @rb.hookimpl
    def roll(self, dice):
        face = dice.total("d4", "the dart")
        if face == 1:
            return rb.Outcome(False, {"nerve": -1, "lead": -1})
        return rb.Outcome(True, {"damage": face - 1, "lead": int(face == 4), "best": face, "worst": face})


@pytest.fixture
def dart(tmp_path):
    (tmp_path / "darts.toml").write_text(DARTS)
    return rb.load_ruleset("darts.toml", [Darts()]).prepare({"weapon": "dart", "distance": "5 m"})


def counted(event, actions):
    """The chance of having held within each number of darts, from every series of faces."""
    going, held, chances = Counter({(): Fraction(1)}), 0, []
    for _ in range(actions):
        after = Counter()
        for faces, chance in going.items():
            for face in (1, 2, 3, 4):
                thrown = tuple(sorted((*faces, face)))
                hits = [each for each in thrown if each > 1]
                totals = {
                    "hits": len(hits),
                    "damage": sum(hits) - len(hits),
                    "nerve": -thrown.count(1),
                    "lead": thrown.count(4) - thrown.count(1),
                    "best": max(hits, default=0),
                    "worst": min(hits, default=0),
                    "toughness": 4,
                }
                if eval(event, {"floor": math.floor, "ceil": math.ceil}, totals):
                    held += chance / 4
                else:
                    after[thrown] += chance / 4
        going = after
        chances.append(held)
    return chances


def test_the_mean_equals_icepools():
    shot = (2 @ d6 >= 9).if_else(3 @ d6, 0)
    expected = icepool.mean_time_to_absorb(lambda total, more: min(total + more, 20), 0, shot)
    found = until(rules("mechwarrior").prepare(RIFLE), "damage >= 20")
    assert (found.mean, found.never) == (expected, 0)
    assert found.by_action[:6] == [(count @ shot).probability(">=", 20) for count in range(1, 7)]
    assert found.by_action[-2] <= Fraction(9999, 10000) < found.by_action[-1]


@pytest.mark.parametrize(
    "event",
    [
        "damage >= toughness",
        "damage == 5",
        "hits >= 2 and damage < 4",
        "hits + 2 * damage > 9 or nerve <= -2",
        "best >= 4 and worst <= 2",
        "worst >= 3 and hits >= 2",
        "abs(lead) >= 2",
        "damage // 3 >= 2 and ceil(hits / 2) >= 2",
        "hits < 4 and damage > 2 * hits",
        "damage > 2 * hits and nerve > -2 and hits < 9",
        "max(damage, 2 * hits) >= 7",
        "damage == 0",
        "damage in (4, 7)",
        "toughness > 3",
    ],
)
def test_any_event_agrees_with_a_count(dart, event):
    found, expected = until(dart, event), counted(event, 10)
    assert found.by_action[:10] == expected[: len(found.by_action)]
    assert 0 <= 1 - found.never - found.by_action[-1] < Fraction(1, 10_000)
    if found.mean is not None:
        assert abs(found.mean - 1 - sum(1 - chance for chance in found.by_action)) < Fraction(1, 100)


def test_random_events_agree_with_a_count(dart):
    rng = Random(2)

    def comparison():
        total = rng.choice(
            ["hits", "damage", "-nerve", "best", "worst", "hits + damage", "damage - nerve", "damage / 2"]
        )
        return f"{total} {rng.choice(['>=', '>', '==', '<', '<=', '!='])} {rng.randint(1, 6)}"

    for _ in range(60):
        event = f"({comparison()} {rng.choice(['and', 'or', 'and not'])} {comparison()}) and {comparison()}"
        found = until(dart, event)
        assert found.by_action[:7] == counted(event, 7)[: len(found.by_action)], event
        assert 0 <= 1 - found.never - found.by_action[-1] < Fraction(1, 10_000), event


def test_an_event_that_may_be_passed_by(dart):
    # A hit does 1, 2 or 3, so the total lands on 2 by one hit in 3, or by two in 9.
    found = until(dart, "damage == 2")
    assert (found.mean, found.never) == (None, Fraction(5, 9))


def test_a_total_that_goes_both_ways(dart):
    # A fair walk leaves (-3, 3) in 9 steps on average, and half of the darts make a step.
    assert until(dart, "abs(lead) >= 3").mean == 18


@pytest.mark.parametrize("event", ["damage % 2 == 1", "lead >= 3", "damage >= 2 * hits + 3"])
def test_an_event_with_no_end_is_refused_and_the_advice_works(dart, event):
    with pytest.raises(rb.LimitError, match="can grow for ever"):
        until(dart, event, work=50_000)
    assert until(dart, f"({event}) or hits - nerve >= 12").mean <= 12


def test_a_vast_total_is_refused():
    with pytest.raises(rb.LimitError, match="past the limit of work"):
        until(rules("mechwarrior").prepare(RIFLE), "damage >= 1000000", work=50_000)


def test_the_command():
    command = "odds -r mechwarrior weapon=rifle distance=150m skill=3 --until 'hits >= 2'"
    found = run(f"{command} --json").json["until"]
    assert (found["mean"], found["never"], found["by_action"][:2]) == ("36/5", "0", ["0", "25/324"])
    assert "Until hits >= 2: 7.2 actions on average." in run(command).said
    assert run(f"{command} --samples 500 --seed 1 --json").json["until"]["exact"] is False


def test_a_target_that_cannot_be_hit():
    command = "odds -r mechwarrior weapon=rifle distance=1000m --until 'hits >= 1'"
    found = run(f"{command} --json").json["until"]
    assert (found["mean"], found["never"], found["by_action"]) == (None, "1", ["0"])
    assert "it never holds" in run(command).said


def test_a_misspelt_event():
    ran = run("odds -r mechwarrior weapon=rifle distance=150m --until 'damge >= 2'")
    assert ran.status == 2
    assert "damage" in ran.err
