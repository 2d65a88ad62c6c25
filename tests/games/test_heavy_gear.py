from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rangeband as rb
from helpers import rules, shot

# Short range, accuracy, multiplier, ROF.
WEAPONS = {
    "lrp-8": (3, -1, 12, 1),
    "lrp-16": (3, -1, 12, 2),
    "lrp-24": (3, -1, 12, 3),
    "lrp-32": (3, -1, 12, 4),
    "mrp-9": (6, -1, 18, 1),
    "mrp-18": (6, -1, 18, 3),
    "mrp-36": (6, -1, 18, 4),
    "hrp-24": (9, -1, 20, 3),
    "hrp-48": (9, -1, 20, 4),
    "light-autocannon": (6, 0, 8, 2),
    "heavy-autocannon": (9, 0, 12, 1),
    "light-field-gun": (15, 0, 22, 0),
    "heavy-field-gun": (24, 0, 28, 0),
    "light-mortar": (12, -1, 15, 0),
    "heavy-mortar": (18, -1, 25, 0),
}
GRIZZLY = "weapon=mrp-18 distance=6in linked=2 rof=full"


def test_the_grizzly_splits():
    rolled = rules("heavy-gear").resolve(shot(GRIZZLY), dice="5,3,2,1")
    assert [each.shared["attack"][:2] for each in rolled.attacks] == [(5, False), (3, True)]
    assert rolled.measures["out_of_ammo"] == 1


def test_the_grizzly_combines():
    rolled = rules("heavy-gear").resolve(shot(f"{GRIZZLY} link=combined targets=2 spread=5in"), dice="5,3,2,1,4,4")
    assert rolled.prepared.attacks[0].facts == {"modifier": -1, "rof": 4, "multiplier": 18, "ammo_threshold": 5}
    assert rolled.measures["out_of_ammo"] == 2
    assert [each["damage"] for each in rolled.targets.values()] == [36, 0]


def test_a_scatter_rolls_its_direction_last():
    rolled = rules("heavy-gear").resolve(shot(f"{GRIZZLY} indirect=yes"), dice="4,2,6,1,5")
    assert rolled.steps[-1].note == "scatters 3 in, in direction 5"


@pytest.mark.parametrize(
    ("inputs", "dice", "scatter"),
    [
        ("weapons=lrp-8,light-field-gun indirect=yes distance=15in", "5,5,5,1", 0),
        ("weapons=lrp-8,light-field-gun indirect=yes distance=15in", "4,2,6,1,3", 2),  # The gun's +0, on the 4.
        ("weapons=light-autocannon,light-mortar distance=6in", "6,2,3,1", 0),
        ("weapons=light-autocannon,light-mortar distance=6in", "4,2,5,1,3", 2),  # The mortar's -1, on the 4.
    ],
)
def test_the_highest_die_decides_a_scatter_whichever_weapon_took_it(inputs, dice, scatter):
    assert rules("heavy-gear").resolve(shot(inputs), dice=dice).measures["scatter"] == scatter


def brute_force(names, link, inches, indirect, dice, targets, modifier, defence_modifier):
    """Every roll of the attack dice and of one die for each target, at full ROF against armour 15."""
    fired = [(name, WEAPONS[name][3], WEAPONS[name][3], 1) for name in names]
    if link == "combined":
        rof, more = WEAPONS[names[0]][3], len(names) - 1
        rof += more * max(1, rof // 2) if rof else 0
        fired = [(names[0], rof, min(5, rof + more) if rof else 0, len(names))]
    found = Counter()
    for faces, defences in product(product(range(1, 7), repeat=dice), product(range(1, 7), repeat=targets)):
        faces, totals, failures = sorted(faces, reverse=True), Counter(), []
        for place, (name, rof, threshold, count) in enumerate(fired):
            short, accuracy, multiplier, _ = WEAPONS[name]
            face = faces[0] if link != "split" else faces[place] if place < dice else faces[-1] - 1
            total = face + (0 if link == "split" else max(0, faces.count(6) - 1))
            added = accuracy + modifier - sum(inches > short * times for times in (1, 2, 4))
            total, best = total + added, (faces[0] if link == "split" else total) + added
            totals["out_of_ammo"] += count * (0 < threshold >= face)
            for defence in defences:
                defended = (defence > 1) * max(0, defence + defence_modifier)
                margin = (faces[0] > 1) * max(0, total) - defended
                failures.append(max(0, defended - (faces[0] > 1) * max(0, best)))
                if margin > 0:
                    damage = margin * (multiplier + rof * (targets == 1))
                    totals.update(
                        {"hits": 1, "damage": damage, ["", "light", "heavy", "overkill"][min(3, damage // 15)]: 1}
                    )
        totals["scatter"] = min(failures) if indirect and not totals["hits"] else 0
        found[tuple(totals[name] for name in rules("heavy-gear").measures)] += Fraction(1, 6 ** (dice + targets))
    return found


@pytest.mark.parametrize("link", ["alone", "shared", "split", "combined"])
@given(data=st.data())
def test_odds_against_brute_force(link, data):
    indirect, targets = data.draw(st.booleans()), data.draw(st.integers(1, 2))
    usable = [
        name
        for name, weapon in WEAPONS.items()
        if ("autocannon" if indirect else "mortar") not in name and (weapon[3] or targets == 1)
    ]
    names = data.draw(st.lists(st.sampled_from(usable), min_size=2, max_size=4))
    names = {"alone": names[:1], "combined": names[:1] * len(names)}.get(link, names)
    inches, dice = data.draw(st.sampled_from([12, 13, 18, 24])), data.draw(st.integers(1, 4 - targets))
    modifier, defence_modifier = data.draw(st.integers(-1, 4)), data.draw(st.integers(-3, 1))
    inputs = {"weapons": names, "link": None if link == "alone" else link, "distance": f"{inches} in", "rof": "full"}
    inputs |= {"indirect": indirect, "attack_dice": dice, "defence_dice": 1, "targets": targets, "modifier": modifier}
    odds = rules("heavy-gear-basic" if link == "shared" else "heavy-gear").odds(
        inputs | {"defence_modifier": defence_modifier}
    )

    expected = brute_force(names, link, inches, indirect, dice, targets, modifier, defence_modifier)
    for index, name in enumerate(odds.names):
        marginal = Counter()
        for values, chance in expected.items():
            marginal[values[index]] += chance
        assert odds.distribution(name) == marginal
        assert odds.means[name] == sum(value * chance for value, chance in marginal.items())
    wanted = sum(chance for values, chance in expected.items() if (values[1] >= 30 or values[6] == 1) and not values[5])
    assert odds.probability("(damage >= 30 or scatter == 1) and out_of_ammo == 0") == wanted
    assert sum(each.means["damage"] for each in odds.targets.values()) == odds.means["damage"] * (targets > 1)


@pytest.mark.parametrize(
    ("ruleset", "inputs", "rule"),
    [
        ("heavy-gear", "weapon=mrp-18 distance=6in rof=3 targets=2 spread=5in", "spread"),
        ("heavy-gear", "weapon=mrp-18 distance=6in targets=2", "spray"),
        ("heavy-gear", "weapon=mrp-9 distance=6in rof=2", "rof"),
        ("heavy-gear", "weapon=light-autocannon distance=6in indirect=yes", "indirect"),
        ("heavy-gear", "weapon=light-mortar distance=12in indirect=no", "indirect"),
        ("heavy-gear", "weapon=light-field-gun distance=7.4in indirect=yes", "minimum-range"),
        ("heavy-gear", "weapons=mrp-9,mrp-18 distance=6in link=combined", "link"),
        ("heavy-gear", "weapons=mrp-9,lrp-8 distance=25in", "out-of-range"),
        ("heavy-gear", f"{GRIZZLY} link=shared", "link"),
        ("heavy-gear-basic", f"{GRIZZLY} link=split", "link"),
        ("heavy-gear-basic", "weapon=light-mortar distance=5.9in", "minimum-range"),
    ],
)
def test_refusals(ruleset, inputs, rule):
    with pytest.raises(rb.Refusal) as refused:
        rules(ruleset).prepare(shot(inputs))
    assert refused.value.rule == rule


@pytest.mark.parametrize(
    ("ruleset", "inputs"),
    [
        ("heavy-gear", "distance=7.5in indirect=yes"),
        ("heavy-gear", "distance=1in"),
        ("heavy-gear-basic", "distance=1in indirect=yes"),
    ],
)
def test_allowed_at_close_range(ruleset, inputs):
    assert rules(ruleset).prepare(shot(f"weapon=light-field-gun {inputs}")).attacks[0].band.name == "short"


def test_an_input_that_cannot_apply_is_pointed_out():
    notes = rules("heavy-gear").prepare(shot("weapon=mrp-9 distance=6in link=combined spread=2in")).notes
    assert [note.split()[0] for note in notes] == ["link", "spread"]


def test_ranges_refuses_indirect_fire_as_a_shot_does():
    with pytest.raises(rb.Refusal, match="cannot fire indirectly"):
        rules("heavy-gear").ranges(shot("weapon=light-autocannon indirect=yes"))
