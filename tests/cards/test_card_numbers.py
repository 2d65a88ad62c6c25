"""Every number here is worked out from the rules by hand, or with icepool, and never by the engine."""

from fractions import Fraction
from math import floor

import icepool
import pytest
from icepool import d

from helpers import house, rules


def percent(chance):
    whole = floor(100 * chance + Fraction(1, 2))
    return f"{'<1' if chance > 0 == whole else '>99' if chance < 1 and whole == 100 else whole}%"


def two_dice_reach(number):
    return percent(Fraction(sum(a + b >= number for a in range(1, 7) for b in range(1, 7)), 36))


LADDER = [4, 6, 8, 10, 12]


def fma_defence(firer, steps):
    def cell(sides):
        above = d(sides).map(lambda face: sum((d(each) > face).if_else(1, 0) for each in firer))
        return f"d{sides} {percent(above.probability('>=', 2))}"

    covers = ("defence, open", "defence, soft", "defence, hard")
    return [
        [label, *(cell(LADDER[min(4, band + steps + cover)]) for band in range(5))]
        for cover, label in enumerate(covers)
    ]


def fma_harm(impact, armour):
    impact, armour = LADDER[max(0, impact - max(0, armour - 4))], LADDER[min(4, armour)]
    harm = icepool.map(lambda i, a: (i > a) + (i > 2 * a), d(impact), d(armour))
    return f"d{impact}:d{armour} {percent(harm.probability(1))[:-1]}/{percent(harm.probability(2))}"


# A formula that names these sends the cards the long way round, running every stance and firer.
IDLE = "modifiers.idle = { value = 0, only_if = \"aim and quality == 'elite' and distance > '999 in'\" }"


@pytest.mark.parametrize("text", ["", IDLE])
def test_fma(printed, text):
    card, _ = printed(house(text, "fma"), "[units.a]\nweapon = 'saw'\nquality = 'veteran'\narmour = 'full'")
    armours = ("none", "partial", "full", "light-power", "power")
    assert card.tables == {
        "Band": [
            list("12345"),
            *([["Up to (in)", "10", "20", "40", "80", "160"]] if text else []),
            ["Semi", "d10 + d8 1 round"],
            *fma_defence([10, 8], 0),
            ["Burst", "d10 + d10 5 rounds"],
            *fma_defence([10, 10], 1),
            ["Auto", "d10 + d12 up to 30 rounds, 8 attacks"],
            *fma_defence([10, 12], 2),
        ],
        "Stance, up to (in)": [
            list("12345"),
            ["standing", "10", "20", "40", "80", "160"],
            ["sitting, kneeling", "11", "22", "44", "88", "176"],
            ["prone, braced", "12", "24", "48", "96", "192"],
            ["aimed: standing", "20", "40", "80", "160", "320"],
            ["aimed: sitting, kneeling", "21", "42", "84", "168", "336"],
            ["aimed: prone, braced", "22", "44", "88", "176", "352"],
        ],
        "Armour": [
            ["open", "soft", "hard"],
            *([name, *(fma_harm(3, step + cover) for cover in range(3))] for step, name in enumerate(armours)),
        ],
    }
    assert "Armour die: d8" in card.text
    assert card.boxes == {"Suppressions suppressed": 1, "Wounds* down at 2": 2, "Kills killed": 1, "30 rounds": 30}


def test_fma_shotgun(printed):
    tables = printed(rules("fma"), "[units.a]\nweapon = 'sawed-off'")[0].tables
    assert tables["Band"][5:] == [
        ["2 barrels", "d8 + d8 + d8 2 rounds"],
        *fma_defence([8, 8, 8], 0),
        ["Danger space (in)", "0.5", "1", "1.5", "2", "2.5"],
    ]
    assert tables["Armour"][2] == ["partial", *(fma_harm(2, 1 + 2 + cover) for cover in range(3))]
    assert tables["Armour"][5] == ["power", "–", "–", "–"]


def test_fma_impact_by_band(printed):
    game = house("modifiers.spent = { subject = 'impact', value = -1, only_if = \"band == '5'\" }", "fma")
    tables = printed(game, "[units.a]\nweapon = 'saw'\nquality = 'elite'")[0].tables
    assert tables["Armour, 0 to 96 in"][1][1] == fma_harm(3, 0)
    assert tables["Armour, over 96 to 192 in"][1][1] == fma_harm(2, 0)


def test_fma_in_a_stance_that_a_house_rule_helps(printed):
    game = house("modifiers.steady = { value = -1, only_if = \"posture == 'prone'\" }", "fma")
    rows = printed(game, "[units.a]\nweapon = 'pistol'\nposture = 'prone'")[0].rows
    assert rows["Up to (in)"] == ["5", "10", "21", "42", "83.2"]
    assert [cell.split()[0] for cell in rows["defence, open"]] == ["d4", "d4", "d6", "d8", "d10"]


def test_mechwarrior(printed):
    card, _ = printed(rules("mechwarrior"), "[units.a]\nweapon = 'laser-rifle'\nskill = 3\nammo = 12\nhit_points = 9")

    def needs(base):
        return [f"{base + band} {two_dice_reach(base + band)}" for band in (0, 2, 4, 8, 12)]

    assert card.rows == {
        "Band": ["short", "medium", "long", "extreme", "maximum"],
        "Up to (m)": ["45", "105", "150", "600", "900"],
        "Up to (hex)": ["9", "21", "30", "120", "180"],
        "No aim": needs(5),
        **{f"Aim {aim}": needs(5 - aim) for aim in (1, 2, 3)},
        "Roll": ["2d6"] * 5,
        "Damage a hit": [*["4d6+2 avg 16"] * 3, "3d6 avg 10.5", "2d6 avg 7"],
    }
    assert card.boxes == {"Damage down at 9": 9, "Stunned* stunned": 1, "12 rounds": 12}


def test_mechwarrior_full_auto_voids_the_sight_and_caps_aim(printed):
    rows = printed(rules("mechwarrior"), "[units.a]\nweapon = 'smg'\nsight = 'sniperscope'")[0].rows
    assert {label: cells[0].split()[0] for label, cells in rows.items() if "aim" in label.lower()} == {
        "No aim": "4",
        "Aim 1": "3",
        "Aim 2": "2",
        "Aim 3": "1",
        "Full auto, no aim": "6",
        "Full auto, aim 1": "5",
    }


def heavy_gear_total(dice, modifier):
    def total(faces):
        return 0 if max(faces) == 1 else max(0, max(faces) + max(0, faces.count(6) - 1) + modifier)

    return d(6).pool(dice).expand().map(total, star=False)


@pytest.mark.parametrize("weapons", ["weapons = ['mrp-18', 'mrp-18']", "weapon = 'mrp-18'\nlinked = 2"])
def test_heavy_gear(printed, weapons):
    card, _ = printed(rules("heavy-gear"), f"[units.a]\n{weapons}\narmour = 18\nattack_dice = 3")

    def beats(dice):
        wins = (heavy_gear_total(3, modifier) > heavy_gear_total(dice, 0) for modifier in (-1, -2, -3, -4))
        return [percent(each.probability(True)) for each in wins]

    def fire(rof, out):
        return [f"margin × {18 + rof} out on {out} or less ({percent(Fraction(out, 6) ** 3)})"] * 4

    assert card.rows == {
        "Band": ["short", "medium", "long", "extreme"],
        "Up to (in)": ["6", "12", "24", "48"],
        "Roll 3 dice, and add": ["-1", "-2", "-3", "-4"],
        "Beats 1 defence die": beats(1),
        "Beats 2 defence dice": beats(2),
        "Beats 3 defence dice": beats(3),
        "ROF 0": ["margin × 18"] * 4,
        **{f"ROF {rof}": fire(rof, rof) for rof in (1, 2, 3)},
        **{f"2 combined, ROF {rof}": fire(rof + 1, rof + 2) for rof in (1, 2, 3)},
    }
    assert card.tables["When hit"][1] == ["Damage from", "18", "36", "54"]
    assert card.tables["Up to (in)"][1] == ["Fired indirectly", "3–6", "12", "24", "48"]
    assert list(card.boxes.values()) == [4, 2, 1, 2]  # Light, heavy, overkill, and out of ammo.


def test_basis(printed):
    card, _ = printed(rules("basis"), "[units.a]\nweapon = 'smg'\nskill = 60\nsight = 'telescopic'")
    bands = (0, -15, -30, -30)

    def aimed(aim):
        return [str(min(100, (80 + band) * (100 + 5 * aim) // 100)) for band in bands]

    assert card.rows == {
        "Band": ["short", "medium", "long", "long"],
        "Up to (m)": ["25", "75", "<200", "at 200"],
        "No aim": aimed(0),
        **{f"Aim {aim}": aimed(aim) for aim in range(1, 11)},
        **{f"Missile {number}": [str(65 - 5 * number + band) for band in bands] for number in (2, 3, 4)},
        "Missiles 5–8": [str(40 + band) for band in bands],
        "Damage a hit": ["2d6 avg 7"] * 4,
        "Target may defend": ["no", "no", "no", "yes"],
    }
    assert "jiffies 0, 0, 0, 0, 0, 1, 1, 1" in card.text


@pytest.mark.parametrize(
    ("text", "row", "cells"),
    [
        ("modifiers.x = { value = 1, only_if = \"aim and distance > '700 m'\" }", "Aim 1", ["63", "47", "48", "32"]),
        ("refusals.x = { when = \"aim == 0 and band == 'long'\", reason = 'Aim.' }", "Aim 1", ["63", "47", "31"]),
        ('bands.long.limit = "long * 2 if aim else long"', "Up to (m)", ["500", "2000", "10000", "20000"]),
        ("remove = ['inputs.aim', 'inputs.erratic', 'modifiers.aim']", "No aim", ["60", "45", "30"]),
    ],
)
def test_a_house_rule_may_make_aim_turn_a_basis_shot_elsewhere(printed, text, row, cells):
    assert printed(house(text, "basis"), "[units.a]\nweapon = 'laser'\nskill = 60")[0].rows[row] == cells


@pytest.mark.parametrize(
    ("game", "unit", "subject", "row", "cells"),
    [
        (
            "basis",
            "weapon = 'laser'\nskill = 10",
            "damage",
            "Damage a hit",
            ["3d6 avg 10.5", "3d6+5 avg 15.5", "3d6 avg 10.5"],
        ),
        (
            "mechwarrior",
            "weapon = 'rifle'",
            "damage",
            "Damage a hit",
            ["3d6 avg 10.5", "3d6+5 avg 15.5", "3d6 avg 10.5"],
        ),
        ("heavy-gear", "weapon = 'mrp-9'", "multiplier", "ROF 0", ["margin × 18", "margin × 23", "margin × 18"]),
    ],
)
def test_each_band_has_its_own_damage(printed, game, unit, subject, row, cells):
    text = f"modifiers.sweet = {{ subject = '{subject}', value = 5, only_if = \"band == 'medium'\" }}"
    assert printed(house(text, game), f"[units.a]\n{unit}")[0].rows[row][:3] == cells


def test_a_game_with_no_hooks_for_cards(printed):
    card, _ = printed(rules("simple"), "[units.a]\nweapon = 'rifle'\nskill = 2\ncover = true")
    assert card.rows == {
        "Band": ["short", "medium", "long"],
        "Up to (m)": ["50", "150", "300"],
        "Target number": ["5", "6", "8"],
        "Roll": ["2d6"] * 3,
        "Chance to hit": ["83%", "72%", "42%"],
        "Damage a hit": ["2d6 avg 7"] * 3,
        "Damage, avg": ["5.83", "5.06", "2.92"],  # 7 x 30/36, 26/36 and 15/36.
        "Cover": ["58% avg 4.08", "42% avg 2.92", "17% avg 1.17"],  # 7 x 21/36, 15/36 and 6/36.
    }


def test_several_attacks(printed):
    text = "weapons.rifle.attacks = 3\nmodifiers.x = { subject = 'damage', value = -1, only_if = \"band == 'long'\" }"
    rows = printed(house(text, "simple"), "[units.a]\nweapon = 'rifle'")[0].rows
    assert rows["Added to damage"] == ["+0", "+0", "-1"]
    assert rows["Damage a hit"] == ["2d6 avg 7", "2d6 avg 7", "2d6-1 avg 6"]
    assert rows["Damage, avg"] == ["12.25", "8.75", "3"]  # 3 x 21/36 x 7, 3 x 15/36 x 7, and 3 x 6/36 x 6.
    assert rows["Attacks"] == ["3"] * 3
