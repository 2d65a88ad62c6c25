from math import isqrt

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rangeband as rb
from helpers import chances, rules, run, shot

# Jiffies a missile, or missiles a jiffy if negative; speed; limits; damage.
WEAPONS = {
    "rock": (4, 8, (10, 20, 30), icepool.d4),
    "baseball": (4, 20, (20, 40, 90), icepool.d2),
    "bow": (6, 25, (30, 80, 150), icepool.d8),
    "musket": (40, 150, (40, 80, 160), 2 @ icepool.d8),
    "rifle": (2, 400, (200, 500, 1000), 2 @ icepool.d8 + 2),
    "smg": (-5, 200, (25, 75, 200), 2 @ icepool.d6),
    "laser": (1, None, (500, 2000, 10000), 3 @ icepool.d6),
}
FACES = {"head": 1, "torso": 4, "arms": 2, "legs": 3}
SNIPER = "weapon=rifle distance=100m skill=60"


@pytest.mark.parametrize(
    ("inputs", "chance"),
    [
        ("", 60),
        ("sight=telescopic", 80),
        ("sight=telescopic modifier=-30", 50),
        ("sight=telescopic modifier=-30 aim=2", 55),
        ("sight=telescopic modifier=-30 aim=10", 75),
    ],
)
def test_the_chapters_sniper(inputs, chance):
    assert rules("basis").prepare(shot(f"{SNIPER} {inputs}")).attacks[0].facts["chance"] == chance


@pytest.mark.parametrize("weapon", WEAPONS)
@settings(max_examples=25)
@given(data=st.data())
def test_odds_against_icepool(weapon, data):
    rate, speed, limits, damage = WEAPONS[weapon]
    metres = data.draw(st.sampled_from([*limits, speed or 1])) - data.draw(st.integers(0, 1))
    numbers = {"skill": (0, 130), "shots": (1, 12), "aim": (0, 12), "wind": (-22, 0), "evading": (-9, 0)}
    said = {name: data.draw(st.integers(*bounds)) for name, bounds in numbers.items()}
    defence, soft = data.draw(st.none() | st.integers(0, 100)), data.draw(st.sampled_from([0, 35]))
    cover, erratic = data.draw(st.lists(st.sampled_from(list(FACES)), unique=True)), data.draw(st.booleans())
    sight, x = data.draw(st.sampled_from(["none", "telescopic", "tracking"])), data.draw(st.integers(0, 50))
    inputs = {"weapon": weapon, "distance": f"{metres} m", "defence": defence, "soft_cover": soft, "cover": cover}
    inputs |= {"erratic": erratic, "sight": sight, "shooter_velocity": [x, 1], "target_velocity": [0, -2]}
    odds = rules("basis").odds(said | inputs)

    results, facts, rounds = [], [], set()
    for n in range(said["shots"]):
        jiffy = n * rate if rate > 0 else n // -rate
        chance = said["skill"] - 15 * sum(metres > limit for limit in limits) + said["evading"]
        chance += min(0, said["wind"] + 5 * n) - min(40, isqrt(x * x + 9)) - min(20, 5 * n) * (weapon == "smg")
        chance += {"none": 0, "telescopic": 20, "tracking": 30}[sight] * (jiffy // 10 not in rounds)
        if n == 0 and chance > 0 and not erratic:
            chance += chance * min(50, 5 * said["aim"]) // 100
        rounds.add(jiffy // 10)
        facts.append((max(0, min(100, chance)), jiffy))
        result = (icepool.d100 <= chance).if_else("hit", "miss")
        if defence is not None and speed and metres >= speed:
            dodge = icepool.d100.map(lambda face: "good" if face <= defence else "bad" if face >= 96 else "")
            changes = {("hit", "good"): "dodged", ("miss", "bad"): "hit"}
            result = icepool.map(lambda *both, changes=changes: changes.get(both, both[0]), result, dodge)
        exposed = (icepool.d10 > sum(FACES[part] for part in cover)) & (icepool.d100 > soft)
        results.append(result.map({"hit": exposed.if_else("hit", "blocked")}).simplify())

    def total(result, worth=1):
        return chances(sum((each == result).if_else(worth, 0).simplify() for each in results))

    assert [(each.facts["chance"], each.facts["fired_at"]) for each in odds.prepared.attacks] == facts
    assert odds.measures == {
        "hits": total("hit"),
        "damage": total("hit", damage),
        "dodged": total("dodged"),
        "blocked": total("blocked"),
        "ammo_used": {said["shots"]: 1},
    }


def test_dice_come_in_order_and_only_when_called_for():
    inputs = shot("weapon=bow distance=30m skill=60 defence=30 shots=4 cover=legs soft_cover=50")
    rolled = rules("basis").resolve(inputs, dice="10,30, 90,97,3,51,8, 10,31,0, 00,50")
    assert [each.note for each in rolled.attacks] == [
        "dodged",
        "dodged into its path: torso; 8 damage",
        "blocked by the cover over the legs",
        "miss",
    ]


def test_missiles_go_to_each_target_in_turn():
    prepared = rules("basis").prepare(shot(f"{SNIPER} shots=5 targets=3"))
    assert prepared.targets == {"target 1": [0, 3], "target 2": [1, 4], "target 3": [2]}
    assert [each.means["hits"] * 5 for each in prepared.odds().targets.values()] == [6, 6, 3]


def test_too_many_targets_in_a_jiffy():
    assert len(rules("basis").prepare(shot("weapon=smg distance=9m skill=50 shots=2 targets=3")).targets) == 2
    with pytest.raises(rb.Refusal, match="3 targets"):
        rules("basis").prepare(shot("weapon=smg distance=9m skill=50 shots=3 targets=3"))


@pytest.mark.parametrize("command", ["attack", "odds"])
def test_a_long_burst_can_be_read(command):
    lines = run(f"{command} -r basis weapon=smg distance=20m skill=70 shots=1000").out.splitlines()
    assert 20 < len(lines) < 90
    assert max(map(len, lines)) <= 80


@pytest.mark.parametrize(
    ("inputs", "notes"),
    [
        ("wind_shots=2", ["wind_shots was not used: there is no wind."]),
        ("sight_used=yes", ["sight_used was not used: the weapon has no sight."]),
        ("wind=-5 wind_shots=2", []),  # They are why the wind has eased to nothing.
        ("sight=telescopic sight_used=yes", []),
    ],
)
def test_an_input_with_nothing_to_act_on_is_pointed_out(inputs, notes):
    assert rules("basis").prepare(shot(f"weapon=rifle distance=9m skill=50 {inputs}")).notes == notes
