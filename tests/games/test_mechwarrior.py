from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rangeband as rb
from helpers import chances, house, rules, shot

# Hexes of short, medium and long range; the multiplier; damage as (dice, bonus) at long, extreme and maximum range.
WEAPONS = {
    "short-bow": (2, 5, 8, 2, [(1, 1)] * 3),
    "long-bow": (3, 6, 12, 4, [(1, 3)] * 3),
    "light-crossbow": (2, 5, 10, 2, [(1, 3)] * 3),
    "heavy-crossbow": (3, 7, 13, 4, [(2, 3)] * 3),
    "pistol": (2, 4, 8, 2, [(2, 3)] * 3),
    "auto-pistol": (2, 4, 8, 2, [(2, 0)] * 3),
    "laser-pistol": (3, 6, 12, 2, [(4, 0), (2, 0), (1, 0)]),
    "tranq-gun": (2, 4, 6, 2, None),
    "sonic-stunner": (2, 5, 8, 1, None),
    "rifle": (6, 15, 30, 5, [(3, 0)] * 3),
    "laser-rifle": (9, 21, 30, 4, [(4, 2), (3, 0), (2, 0)]),
    "smg": (3, 7, 10, 3, [(3, 0)] * 3),
    "shotgun": (3, 5, 8, 2, [(3, 2), (2, 2), (1, 2)]),
    "pump-shotgun": (3, 5, 8, 2, [(3, 2), (2, 2), (1, 2)]),
    "gyrojet-rifle": (12, 36, 72, 2, [(3, 6)] * 3),
    "flamer": (2, 4, 6, 1, [(2, 0), (2, 0), (1, -1)]),
}
DEX = {2: 11, 3: 10, 4: 9, 5: 9, 6: 8, 7: 8, 8: 8, 9: 7, 10: 7, 11: 6, 12: 5}


def attack(inputs, ruleset=None):
    return (ruleset or rules("mechwarrior")).prepare(shot(inputs)).attacks[0]


@pytest.mark.parametrize(
    ("inputs", "band", "target_number"),
    [
        ("weapon=rifle distance=600m dex=7 skill=3 aim=2", "extreme", 11),
        ("weapon=smg distance=120m dex=7 skill=3 aim=1 burst=10", "extreme", 10),
        ("weapon=rifle distance=1000m dex=7 skill=3 aim=3 sight=sniperscope stationary=yes", "maximum", 9),
        ("weapon=rifle distance=30m skill=3 light_woods=5m", "short", 6),
        ("weapon=rifle distance=30m skill=3 light_woods=20m", "short", 9),
        ("weapon=rifle distance=5bf-hex skill=3", "maximum", 17),
    ],
)
def test_the_articles_shots(inputs, band, target_number):
    found = attack(inputs)
    assert (found.band.name, found.facts["target_number"]) == (band, target_number)


@pytest.mark.parametrize(
    ("weapon", "unit", "extreme", "maximum"),
    [
        ("pistol", "hex", 16, 24),
        ("pistol", "m", 80, 120),
        ("rifle", "hex", 150, 225),
        ("rifle", "m", 750, 1125),
        ("rifle", "bt-hex", 25, 37),
        ("rifle", "bf-hex", 4, 6),
        ("flamer", "hex", None, 9),
        ("sonic-stunner", "hex", None, 12),
    ],
)
def test_the_articles_limits(weapon, unit, extreme, maximum):
    limits = rules("mechwarrior").ranges({"weapon": weapon}, unit).limits
    assert (limits.get("extreme"), limits["maximum"]) == (extreme, maximum)


@pytest.mark.parametrize("weapon", WEAPONS)
@given(data=st.data())
def test_odds_against_icepool(weapon, data):
    short, medium, long, times, damage = WEAPONS[weapon]
    limits = [5 * hexes for hexes in (short, medium, long, long * times, long * times * 3 // 2)]
    metres = data.draw(st.sampled_from(limits)) + data.draw(st.sampled_from([-1, 0, Fraction(1, 2)]))
    numbers = {"dex": (2, 12), "skill": (0, 9), "aim": (0, 5), "darkness": (0, 5), "modifier": (-9, 2), "save": (2, 13)}
    said = {name: data.draw(st.integers(*bounds)) for name, bounds in numbers.items()}
    burst = data.draw(st.sampled_from([1, 2, 4, 10, 30])) if weapon == "smg" else 1
    sight = data.draw(st.sampled_from(["none", "telescopic", "sniperscope", "laser", "starlight", "infrared"]))
    light, heavy = data.draw(st.integers(0, 11)), data.draw(st.integers(0, 6))
    inputs = said | {"weapon": weapon, "distance": f"{float(metres)} m", "burst": burst, "sight": sight}
    inputs |= {"light_woods": f"{light} m", "heavy_woods": f"{heavy} m"}
    if metres > limits[-1]:
        with pytest.raises(rb.Refusal):
            rules("mechwarrior").odds(inputs)
        return

    band, auto, dark = sum(metres > limit for limit in limits), burst >= 10, said["darkness"]
    helps = {"telescopic": 3, "sniperscope": 4, "laser": 5, "starlight": dark // 2, "infrared": dark, "none": 0}
    number = DEX[said["dex"]] - said["skill"] + (0, 2, 4, 8, 12)[band] - min(said["aim"], 1 if auto else 3)
    number += dark - (2 if auto else helps[sight]) + light // 5 + 2 * (heavy // 5) + said["modifier"]
    hit = (2 @ icepool.d6 >= number).if_else(1, 0)
    dice, bonus = damage[max(0, band - 2)] if damage else (0, 0)
    stun = (2 @ icepool.d6 + 2 * (weapon == "sonic-stunner" and band == 4) < said["save"]).if_else(1, 0)
    assert rules("mechwarrior").odds(inputs).measures == {
        "hits": chances(hit),
        "damage": chances(hit * (dice @ icepool.d6 + bonus)),
        "stunned": {0: 1} if damage else chances(hit * stun),
        "fires": chances(hit * (weapon == "flamer")),
        "ammo_used": {burst: 1},
    }


@pytest.mark.parametrize("inputs", ["weapon=rifle burst=3", "weapon=smg burst=5", "weapon=smg burst=15"])
def test_bursts_that_are_refused(inputs):
    with pytest.raises(rb.Refusal, match="burst"):
        attack(f"{inputs} distance=10m")


def test_full_auto_shows_a_void_sight_and_capped_aim():
    lines = {line.id: line for line in attack("weapon=smg distance=10m burst=10 aim=3 sight=laser").modifiers}
    assert (lines["sight"].applied, lines["sight"].note) == (False, "no use on full auto")
    assert (lines["aim"].value, lines["aim"].note) == (-1, "capped from -3")


def test_base_target_replaces_dex_and_skill():
    assert attack("weapon=rifle distance=50m base_target=3 dex=12 skill=2").facts["target_number"] == 5


def test_a_shot_that_cannot_hit_says_so():
    assert "cannot hit" in attack("weapon=rifle distance=1000m base_target=1").summary
    assert "cannot hit" not in attack("weapon=rifle distance=1000m base_target=0").summary


@pytest.mark.parametrize(
    ("setting", "sniping", "allowed"),
    [("always", "no", True), ("sniping", "no", False), ("sniping", "yes", True), ("never", "yes", False)],
)
def test_the_maximum_range_setting(setting, sniping, allowed):
    ruleset = house(f"settings.maximum_range = '{setting}'")
    assert ("maximum" in ruleset.ranges({"weapon": "rifle", "sniping": sniping}).limits) == allowed
    if not allowed:
        with pytest.raises(rb.Refusal, match="maximum_range"):
            attack(f"weapon=rifle distance=751m sniping={sniping}", ruleset)


def test_stand_ins_are_named_only_when_used():
    def used(inputs):
        return set(rules("mechwarrior").prepare(shot(inputs)).stand_ins)

    assert used("weapon=laser-pistol distance=100m") == {"weapons.laser-pistol.ranges.long"}
    assert used("weapon=rifle distance=600m dex=9") == {"weapons.rifle.damage", "lookups.dex_number.9"}
    assert "inputs.save.default" in used("weapon=tranq-gun distance=5m")
    assert "inputs.save.default" not in used("weapon=tranq-gun distance=5m save=8")
