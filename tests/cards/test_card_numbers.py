"""Every table of a card is built again here from the engine's plain answers, and must match whole."""

from fractions import Fraction
from math import floor

import pytest

import rangeband as rb
from helpers import house, rules


def percent(chance):
    whole = floor(100 * chance + Fraction(1, 2))
    return f"{'<1' if chance > 0 == whole else '>99' if chance < 1 and whole == 100 else whole}%"


def limits(game, inputs, unit=None):
    return [rb.decimal_text(limit) for limit in game.ranges(inputs, unit).limits.values()]


def shots(game, inputs):
    """The shot in the middle of each band, where the card's are at the far limit."""
    ends = [band.limit for band in game.ranges(inputs).bands]
    middles = [Fraction(near + 3 * far, 4) for near, far in zip([0, *ends], ends, strict=False)]
    return [game.prepare(inputs | {"distance": f"{middle} {game.units.default}"}) for middle in middles]


def fact(shot, name, attack=0):
    return shot.attacks[attack].facts[name]


def hits(shot):
    return shot.odds().probability("hits >= 1")


@pytest.mark.parametrize(
    ("game", "weapon", "ways"),
    [
        (rules("fma"), "saw", {"semi": {}, "burst": {"mode": "burst"}, "auto": {"mode": "auto"}}),
        (rules("fma"), "sawed-off", {"semi": {}, "2 barrels": {"barrels": 2}}),
        (
            house("weapons.pistol.factor = 3\ncovers.soft.steps = 3\nsettings.dice_to_hit = 1", "fma"),
            "pistol",
            {"semi": {}},
        ),
    ],
)
def test_fma(printed, game, weapon, ways):
    card, _ = printed(game, f"[units.a]\nweapon = '{weapon}'\nquality = 'veteran'\narmour = 'full'")
    unit, bands = {"weapon": weapon, "quality": "veteran"}, list("12345")
    covers = {"open": "none", "soft": "soft", "hard": "hard"}
    reach = [
        ["Aimed: " * aim + label, *limits(game, unit | {"aim": aim, "posture": label.split(", ")[-1]})]
        for aim in (False, True)
        for label in ("standing", "sitting, kneeling", "prone, braced")
    ]
    reach += [["Danger space", "0.5", "1", "1.5", "2", "2.5"]] * (weapon == "sawed-off")
    modes, defence = [], []
    for label, way in ways.items():
        shot = shots(game, unit | way)[0]
        dice = [fact(shot, "quality_die"), *[fact(shot, "firepower_die")] * way.get("barrels", 1)]
        spent = shot.resolve().measures["ammo_used"]
        modes.append([label, " + ".join(f"d{die}" for die in dice), str(spent), str(len(shot.attacks))])
        for name, cover in covers.items():
            cells = (
                f"d{fact(each, 'defence_die')} {percent(each.odds().means['hits'] / len(each.attacks))}"
                for each in shots(game, unit | way | {"cover": cover})
            )
            defence.append([f"{label}, {name}", *cells])

    def impact(armour, cover):
        shot = shots(game, unit | {"armour": armour, "cover": cover})[-1]
        wounds, kills = (shot.odds().probability(f"{name} >= 1") / hits(shot) for name in ("wounds", "kills"))
        dice = f"d{fact(shot, 'impact_die')}:d{fact(shot, 'armour_die')}"
        return f"{dice} {percent(wounds)[:-1]}/{percent(kills)}" if wounds or kills else "–"

    armours = ("none", "partial", "full", "light-power", "power")
    assert card.tables == {
        "When hit": [["Die"], ["Armour (full)", "d8"]],
        "Band, up to (in)": [bands, *reach],
        "Mode": [["Roll", "Rounds", "Attacks"], *modes],
        "Defence die": [bands, *defence],
        "Armour": [list(covers), *([name, *(impact(name, cover) for cover in covers.values())] for name in armours)],
    }
    assert card.boxes == [game.weapons[weapon].ammo]


@pytest.mark.parametrize(
    ("game", "weapon", "damage"),
    [
        (rules("mechwarrior"), "laser-rifle", ["4d6+2", "4d6+2", "4d6+2", "3d6", "2d6"]),
        (rules("mechwarrior-basic"), "smg", ["3d6"] * 3),
        (
            house("weapons.rifle.ranges.long = '40 hex'\nmodifiers.hot = { subject = 'damage', value = 2 }"),
            "rifle",
            ["3d6+2"] * 5,
        ),
    ],
)
def test_mechwarrior(printed, game, weapon, damage):
    card, _ = printed(game, f"[units.a]\nweapon = '{weapon}'\nskill = 3\nsight = 'sniperscope'\nammo = 12")
    unit = {"weapon": weapon, "skill": 3, "sight": "sniperscope"}
    ways = {"No aim": {}} | {f"Aim {aim}": {"aim": aim} for aim in (1, 2, 3)}
    if weapon == "smg":
        ways |= {"Full auto, no aim": {"burst": 10}, "Full auto, aim 1": {"burst": 10, "aim": 1}}
    rows = [
        [label, *(f"{fact(shot, 'target_number')} {percent(hits(shot))}" for shot in shots(game, unit | way))]
        for label, way in ways.items()
    ]
    reach = [["Up to (m)", *limits(game, unit)], ["Up to (hex)", *limits(game, unit, "hex")]]
    assert card.tables == {"Band": [list(game.bands), *reach, *rows, ["Damage", *damage]]}
    assert card.boxes == [12]


@pytest.mark.parametrize("game", [rules("heavy-gear"), house("weapons.mrp-18.multiplier = 7", "heavy-gear")])
@pytest.mark.parametrize("weapons", ["weapons = ['mrp-18', 'mrp-18']", "weapon = 'mrp-18'\nlinked = 2"])
def test_heavy_gear(printed, game, weapons):
    card, _ = printed(game, f"[units.a]\n{weapons}\narmour = 18\nattack_dice = 3")
    unit = {"weapon": "mrp-18", "attack_dice": 3}
    chances = [
        [f"Beats {label}", *(percent(hits(shot)) for shot in shots(game, unit | {"defence_dice": dice}))]
        for dice, label in enumerate(("1 defence die", "2 defence dice", "3 defence dice"), 1)
    ]
    ways = {f"ROF {rof}": {"rof": rof} for rof in range(4)}
    ways |= {f"2 combined, ROF {rof}": {"rof": rof, "linked": 2, "link": "combined"} for rof in (1, 2, 3)}
    fire = []
    for label, way in ways.items():
        shot = shots(game, unit | way)[0]
        out = f"{fact(shot, 'ammo_threshold')} {percent(shot.odds().probability('out_of_ammo >= 1'))}"
        damage = (str(margin * fact(shot, "multiplier")) for margin in range(1, 7))
        fire.append([label, *damage, out if way["rof"] else "–"])
    attack = ["Attack", *(f"{fact(shot, 'modifier'):+}" for shot in shots(game, unit))]
    assert card.tables == {
        "When hit": [["light", "heavy", "overkill"], ["Damage from", "18", "36", "54"]],
        "Band": [list(game.bands), ["Up to (in)", *limits(game, unit)], attack, *chances],
        "Fire": [["+1", "+2", "+3", "+4", "+5", "+6", "Out on"], *fire],
    }
    assert "Roll 3 dice. May fire indirectly, from 3 in" in card.text
    assert card.boxes == [1, 1]


@pytest.mark.parametrize(
    ("game", "weapon", "missile"),
    [
        (rules("basis"), "smg", ["2d6", "5 a jiffy", "from 200 m"]),
        (
            house("bands.long.modifier = -50\nweapons.bow.speed = 30", "basis"),
            "bow",
            ["1d8", "1 in 6 jiffies", "from 30 m"],
        ),
    ],
)
def test_basis(printed, game, weapon, missile):
    card, _ = printed(game, f"[units.a]\nweapon = '{weapon}'\nskill = 60\nsight = 'telescopic'")
    unit = {"weapon": weapon, "skill": 60, "sight": "telescopic"}
    aimed = [
        [f"Aim {aim}" if aim else "No aim", *(str(100 * hits(shot)) for shot in shots(game, unit | {"aim": aim}))]
        for aim in range(11)
    ]
    series = shots(game, unit | {"shots": 8})
    later = [[shot.attacks[0].band.name, *(str(fact(shot, "chance", at)) for at in range(8))] for shot in series]
    leaves = ["Leaves at jiffy", *(str(fact(series[0], "fired_at", at)) for at in range(8))]
    labels = ("Damage", "Rate of fire", "The target may defend")
    assert card.tables == {
        "Band": [list(game.bands), ["Up to (m)", *limits(game, unit)], *aimed],
        "Missile, no aim": [list("12345678"), leaves, *later],
        "Each missile": [[""], *map(list, zip(labels, missile, strict=True))],
    }


def test_a_game_with_no_layout(printed):
    card, _ = printed(rules("simple"), "[units.a]\nweapon = 'rifle'\nskill = 2\ncover = true")
    assert card.tables == {
        "Band": [
            ["short", "medium", "long"],
            ["Up to (m)", "50", "150", "300"],
            ["Target number", "5", "6", "8"],
            ["Needs", "5", "6", "8"],
            ["Chance to hit", "83%", "72%", "42%"],
            ["Roll for the attack", "2d6", "2d6", "2d6"],
            ["Roll for damage", "2d6", "2d6", "2d6"],
            ["Damage a hit, on average", "7", "7", "7"],
        ]
    }


def test_the_default_card_shows_a_total_of_0_and_the_mean_of_several_attacks(printed):
    text = "weapons.rifle.attacks = 3\nmodifiers.x = { subject = 'damage', value = -1, only_if = \"band == 'long'\" }"
    card, _ = printed(house(text, "simple"), "[units.a]\nweapon = 'rifle'")
    rows = {label: cells for label, *cells in card.tables["Band"]}
    assert rows["Added to damage"] == ["+0", "+0", "-1"]
    assert rows["Damage, on average"] == ["12.25", "8.75", "3"]  # 3 x 21/36 x 7, 3 x 15/36 x 7, and 3 x 6/36 x 6.
