from pathlib import Path

import pytest

import rangeband as rb
from helpers import rules
from rangeband_rosters import load_roster, parse_roster

BASES = {name: rules(name) for name in ("fma", "mechwarrior")}


def unit(text, ruleset="fma"):
    return parse_roster(f"ruleset = '{ruleset}'\n[units.a]\n{text}", BASES).units["a"]


def test_copies_of_a_weapon_are_numbered_and_each_has_its_own_load():
    mounts = unit("weapons = ['SAW', 'pistol', { weapon = 'saw', ammo = 12 }]").mounts
    assert [(m.name, m.weapon, m.ammo) for m in mounts] == [
        ("saw#1", "saw", 30),
        ("pistol", "pistol", 15),
        ("saw#2", "saw", 12),
    ]


@pytest.mark.parametrize("text", ["weapon = ['saw', 'smg']", "weapons = 'saw, smg'", "Weapons = ['Saw', 'SMG']"])
def test_several_weapons_as_people_write_them(text):
    assert [mount.name for mount in unit(text).mounts] == ["saw", "smg"]


def test_no_ammo_is_invented():
    assert unit("weapon = 'rifle'", "mechwarrior").mounts[0].ammo is None
    assert unit("weapon = 'rifle'\nammo = 10", "mechwarrior").mounts[0].ammo == 10


def test_a_unit_gives_only_its_own_side_of_a_shot():
    red = unit("weapons = [{ weapon = 'saw', mode = 'burst' }]\nQuality = 'green'\narmor = 'full'\nmode = 'auto'")
    assert red.as_shooter(rules("fma"), red.mounts[0]) == {"weapon": "saw", "quality": "green", "mode": "burst"}
    assert red.as_target(rules("fma")) == {"armour": "full"}


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("weapon = 'sawz'", "units.a.weapon: unknown choice 'sawz'. Did you mean 'saw'?"),
        ("qualty = 'green'", "units.a.qualty: unknown key 'qualty'. Did you mean 'quality'?"),
        ("quality = 3.5", "units.a.quality: expected text"),
        ("weapon = 'saw'\nweapons = ['smg']", "both weapon and weapons"),
        ("weapon = 'saw'\nammo = -1", "ammo: expected a whole number"),
        ("weapon = 'saw'\nammo = true", "ammo: expected a whole number"),
        ("ammo = 3", "has no weapon"),
        ("weapons = [{ ammo = 3 }]", "expected each as a name"),
        ("weapons = [{ weapon = 'saw', armour = 'full' }]", "armour belongs to the unit"),
        ("weapons = [" + "'saw'," * 51 + "]", "limit of 50"),
        ("side = true", "units.a.side: expected text"),
        (
            "[units.Big Joe]",
            'line 3: a name with a space, an accent or a sign needs straight quotes: write [units."Big Joe"]',
        ),
        ("[units.José]", '[units."José"]'),
        ("[units.“Big Joe”]", '[units."Big Joe"]'),
        ("[units.O'Hara]", """[units."O'Hara"]"""),
        ("[sheets.units]\nfile = 'army.csv'", "reads none"),
        ("[units.' ']", "expected a name"),
        ("[unit.b]", "unknown key 'unit'. Did you mean 'units'?"),
        ("armour = 'x'\n[units.b]\ncover = 'y'", "units.b.cover"),
    ],
)
def test_mistakes_are_placed(text, says):
    with pytest.raises(rb.RangebandError) as raised:
        unit(text)
    assert str(raised.value).startswith("roster.toml: ")
    assert says in str(raised.value)


def test_a_mistake_carries_its_keys_and_its_line():
    with pytest.raises(rb.InputError) as raised:
        unit("weapon = 'saw'\nquality = 'odd'")
    assert [(each.keys, each.line) for each in raised.value.problems] == [(("units", "a", "quality"), 4)]


def test_a_unit_with_no_side_is_its_own_and_a_side_has_one_spelling():
    text = "ruleset = 'fma'\nunits.a.side = 'Red Team'\nunits.b = { Side = 'red-team', routine = 'fire' }\nunits.c = {}"
    units = parse_roster(text, BASES).units.values()
    assert [(each.side, each.routine) for each in units] == [("Red Team", ""), ("Red Team", "fire"), ("c", "")]


def test_text_reaches_no_ruleset_but_those_offered():
    Path("house.toml").write_text("extends = 'fma'")
    for named in ("house.toml", "basis"):
        with pytest.raises(rb.InputError, match="unknown ruleset"):
            unit("", named)


def test_a_ruleset_path_is_from_the_roster_and_a_windows_file_reads_the_same():
    Path("club").mkdir()
    Path("club/house.toml").write_text("extends = 'fma'\nweapons.saw.ammo = 40")
    Path("club/squad.toml").write_bytes(b"\xef\xbb\xbfruleset = 'house.toml'\r\n[units.a]\r\nweapon = 'saw'\r\n")
    assert load_roster("club/squad.toml").units["a"].mounts[0].ammo == 40
    assert load_roster("club/squad.toml", "fma").units["a"].mounts[0].ammo == 30


def test_a_roster_without_a_ruleset_takes_the_default(monkeypatch):
    Path("squad.toml").write_text("[units.a]")
    with pytest.raises(rb.InputError, match="ruleset: is missing"):
        load_roster("squad.toml")
    monkeypatch.setenv("RANGEBAND_RULESET", "basis")
    assert load_roster("squad.toml").rules.name == "basis"


def test_a_roster_that_names_no_ruleset_has_the_default_and_its_own_lines():
    with pytest.raises(rb.InputError) as raised:
        parse_roster("units.a.weapon = 'saw'\nunits.b.wepon = 'saw'", {"fma": rules("fma")}, default="fma")
    assert [(problem.keys, problem.line) for problem in raised.value.problems] == [(("units", "b", "wepon"), 2)]
