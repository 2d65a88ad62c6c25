from fractions import Fraction
from math import ceil

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rangeband as rb
from helpers import chances, house, rules, shot

LADDER = [4, 6, 8, 10, 12]
QUALITIES = ["untrained", "green", "regular", "veteran", "elite"]
ARMOURS = ["none", "partial", "full", "light-power", "power"]
# Factor, burst, auto, impact.
WEAPONS = {
    "pistol": ("0.4", 0, 0, 6),
    "smg": ("0.6", 5, 30, 8),
    "assault-rifle": (1, 3, 30, 10),
    "sniper-rifle": (2, 0, 0, 10),
    "saw": (1, 5, 30, 10),
    "saw-belt": (1, 5, 50, 10),
    "shotgun": ("0.4", 0, 0, 8),
    "sawed-off": ("0.2", 0, 0, 8),
    "auto-shotgun": ("0.4", 3, 5, 8),
}


def limits(inputs, ruleset=None):
    return list((ruleset or rules("fma")).ranges(shot(inputs)).limits.values())


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        ("weapon=pistol", [3, 6, 13, 26, Fraction("51.2")]),
        ("weapon=smg", [5, 10, 19, 38, 77]),
        ("weapon=assault-rifle", [8, 16, 32, 64, 128]),
        ("weapon=sniper-rifle", [16, 32, 64, 128, 256]),
        ("weapon=saw", [8, 16, 32, 64, 128]),
        ("weapon=shotgun", [3, 6, 13, 26, Fraction("51.2")]),
        ("weapon=auto-shotgun", [3, 6, 13, 26, Fraction("51.2")]),
        ("weapon=sawed-off", [1, 3, 6, 13, 25]),
        ("weapon=assault-rifle posture=kneeling", [9, 18, 36, 72, 144]),
        ("weapon=assault-rifle posture=prone", [10, 20, 40, 80, 160]),
        ("weapon=sniper-rifle quality=veteran posture=prone", [22, 44, 88, 176, 352]),
        ("weapon=sawed-off aim=yes posture=sitting", [3, 8, 16, 34, 66]),
        ("weapon=sawed-off quality=untrained", [1, 2, 3, 6, 13]),
    ],
)
def test_limits(inputs, expected):
    assert limits(inputs) == expected


@pytest.mark.parametrize(
    "change", ["weapons.pistol.factor = 0.5", "qualities.regular.basic_range = '10 in'"], ids=["factor", "quality"]
)
def test_printed_limits_give_way_to_a_house_rule(change):
    assert limits("weapon=pistol", house(change, "fma")) == [4, 8, 16, 32, 64]


@pytest.mark.parametrize(
    ("inputs", "attacks", "band", "dice", "ammo"),
    [
        ("weapon=assault-rifle distance=75m", 1, "4", (8, 8, 10), 1),
        ("weapon=assault-rifle distance=75m aim=yes", 1, "3", (8, 8, 8), 1),
        ("weapon=sniper-rifle distance=120m quality=veteran posture=prone", 1, "3", (10, 8, 8), 1),
        ("weapon=sniper-rifle distance=120m quality=veteran posture=prone aim=yes", 1, "2", (10, 8, 6), 1),
        ("weapon=saw distance=60m mode=auto rounds=20", 5, "3", (8, 12, 12), 20),
        ("weapon=sawed-off distance=6m barrels=2", 1, "2", (8, 8, 6), 2),
    ],
    ids=["Red", "Red aims", "Susie", "Susie aims", "Ronnie", "Slim"],
)
def test_the_articles_shots(inputs, attacks, band, dice, ammo):
    odds = rules("fma").odds(shot(inputs))
    found = [(each.band.name, tuple(each.facts.values())[:3]) for each in odds.prepared.attacks]
    assert (found, odds.means["ammo_used"]) == ([(band, dice)] * attacks, ammo)


@pytest.mark.parametrize("weapon", WEAPONS)
@given(data=st.data())
def test_odds_against_icepool(weapon, data):
    factor, burst, auto, impact = WEAPONS[weapon]
    quality, armour, band = (data.draw(st.integers(0, 4)) for _ in range(3))
    cover, modifier = data.draw(st.integers(0, 2)), data.draw(st.integers(-3, 2))
    mode = data.draw(st.integers(0, 2 if auto else 0))
    rounds = data.draw(st.integers(4, auto)) if mode == 2 else None
    barrels = data.draw(st.integers(1, 2 if weapon == "sawed-off" else 1))
    load = data.draw(st.sampled_from(["buckshot", "birdshot", "flechette"])) if "s" in weapon and impact == 8 else None
    load = None if weapon == "smg" else load
    inches = max(Fraction(1, 2), LADDER[quality] * Fraction(factor) * 2**band * Fraction(7, 10))
    inputs = {"weapon": weapon, "quality": QUALITIES[quality], "armour": ARMOURS[armour], "load": load}
    inputs |= {"mode": ["semi", "burst", "auto"][mode], "rounds": rounds, "barrels": barrels, "modifier": modifier}
    odds = rules("fma").odds(inputs | {"cover": ["none", "soft", "hard"][cover], "distance": f"{float(inches)} in"})
    band = int(odds.prepared.attacks[0].band.name) - 1  # Rounding moves the smallest limits, and is tested above.

    firer = [icepool.d(LADDER[quality]), *[icepool.d(8 + 2 * mode)] * barrels]
    defence = icepool.d(LADDER[max(0, min(4, band + mode + cover + modifier))])
    above = defence.map(lambda face: sum((die > face).if_else(1, 0) for die in firer))
    step = (
        armour + cover + {None: (0, 0), "buckshot": (0, 2), "birdshot": (1, 3), "flechette": (0, 1)}[load][armour > 0]
    )
    strikes = icepool.d(LADDER[max(0, LADDER.index(impact) - max(0, step - 4))])
    harm = icepool.map(lambda i, a: (i > a) + (i > 2 * a), strikes, icepool.d(LADDER[min(4, step)]))
    bothers = int(not (armour == 4 and load in ("buckshot", "birdshot")))
    hit, attacks = (above >= 2).if_else(1, 0), ceil(rounds / 4) if rounds else 1
    assert odds.measures == {
        "hits": chances(attacks @ hit),
        "suppressions": chances(attacks @ (above >= 1).if_else(bothers, 0)),
        "wounds": chances(attacks @ (hit * (harm == 1).if_else(bothers, 0))),
        "kills": chances(attacks @ (hit * (harm == 2).if_else(bothers, 0))),
        "ammo_used": {[barrels, burst, rounds][mode]: 1},
    }


@pytest.mark.parametrize(
    ("inputs", "word"),
    [
        ("weapon=pistol mode=burst", "burst"),
        ("weapon=shotgun barrels=2", "barrels"),
        ("weapon=saw mode=auto rounds=31", "30"),
        ("weapon=saw mode=auto rounds=3", "4 rounds at least"),
        ("weapon=saw rounds=4", "rounds"),
        ("weapon=saw mode=burst rounds=5", "rounds"),
        ("weapon=saw load=buckshot", "load"),
        ("weapon=saw at=1,1", "at"),
    ],
)
def test_refusals(inputs, word):
    with pytest.raises(rb.Refusal, match=word):
        rules("fma").prepare(shot(f"{inputs} distance=2in"))


def test_the_impact_dice_are_stand_ins():
    for weapon in rules("fma").weapons:
        assert rules("fma").prepare(shot(f"weapon={weapon} distance=1in")).stand_ins == (f"weapons.{weapon}.impact",)


def test_a_standing_value_that_cannot_apply_is_noted_but_refuses_nothing():
    notes = rules("fma").prepare(shot("weapon=saw distance=2in"), {"load": "birdshot"}).notes
    assert notes == ["load was not used: only a shotgun takes a load."]


def test_past_the_last_band_is_refused_for_mode_but_not_for_cover():
    strict = house("settings.past_last_band = 'refuse'", "fma")
    assert strict.prepare(shot("weapon=saw distance=32in mode=auto cover=hard")).attacks[0].facts["defence_die"] == 12
    with pytest.raises(rb.Refusal, match="band 6"):
        strict.prepare(shot("weapon=saw distance=33in mode=auto"))


@pytest.mark.parametrize("name", ["quality", "mode", "posture", "armour", "load"])
def test_a_choice_whose_default_was_removed_is_asked_for(name):
    ruleset = rb.parse_ruleset(f"extends = 'fma'\nremove = ['inputs.{name}.default']", {"fma": rules("fma")})
    with pytest.raises((rb.InputError, rb.RulesetError), match=name):
        ruleset.prepare({"weapon": "shotgun", "distance": "2 in"})
