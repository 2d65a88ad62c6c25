"""A roster's units from a spreadsheet."""

from pathlib import Path

import pytest

import rangeband as rb
from helpers import run
from rangeband_rosters import load_roster

ARMY = """Name,Side,Weapon,Ammo,Skill,Heavy woods,Stationary,Notes
Ada,law,"rifle, smg",10,3,,no,x
Big Bo,gang,,-,,20,TRUE,
"""
ROSTER = "ruleset = 'mechwarrior'\n[sheets.units]\nfile = 'army.csv'\nunit = 'm'\nskip = ['Notes']\n"


def load(sheet=ARMY, roster=ROSTER):
    Path("club").mkdir(exist_ok=True)
    Path("club/army.csv").write_bytes(sheet.encode())
    Path("club/roster.toml").write_text(roster)
    return load_roster("club/roster.toml")


def described(roster):
    return {
        name: (unit.side, roster.rules.inputs.read(unit.inputs), [(mount.name, mount.ammo) for mount in unit.mounts])
        for name, unit in roster.units.items()
    }


@pytest.mark.parametrize(
    "sheet", [ARMY, "\ufeff" + ARMY.replace(",", ";").replace("e; s", "e, s").replace("\n", "\r\n")]
)
def test_a_sheet_gives_the_units_that_toml_would(sheet):
    written = """
    ruleset = "mechwarrior"
    units.Ada = { side = "law", weapons = ["rifle", "smg"], ammo = 10, skill = 3, stationary = false }
    units."Big Bo" = { side = "gang", heavy_woods = "20 m", stationary = true }
    """
    assert described(load(sheet)) == described(load(roster=written))


def test_the_rosters_own_tables_lie_over_the_rows():
    units = load(roster=f"{ROSTER}[units.ada]\nSkill = 5\nweapons = ['flamer']\n[units.Cy]").units
    assert list(units) == ["Ada", "Big Bo", "Cy"]
    assert (units["Ada"].inputs["skill"], [mount.name for mount in units["Ada"].mounts]) == (5, ["flamer"])


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("smg", "smgg", "army.csv: row 2 (Ada), column Weapon: unknown choice 'smgg'"),
        (",10,", ",lots,", "army.csv: row 2 (Ada), column Ammo: expected a whole number"),
        (",3,", ",high,", "army.csv: row 2 (Ada), column Skill"),
        ("Skill", "Skil", "Did you mean 'skill'?"),
    ],
)
def test_a_bad_cell_is_named(old, new, says):
    with pytest.raises(rb.InputError) as raised:
        load(ARMY.replace(old, new))
    assert says in str(raised.value)


def test_a_bare_sheet_is_a_roster_and_a_game_keeps_its_own_copy():
    Path("army.csv").write_text("Name,Weapon,Armour\nronnie,saw,\njoe,pistol,partial\n")
    assert run("encounter new army.csv --roster army.csv -r fma --force").status == 2
    assert run("encounter new game.toml --roster army.csv -r fma").status == 0
    Path("army.csv").unlink()
    odds = run("odds --encounter game.toml shooter=ronnie target=joe distance=6m --json").json
    assert odds["attacks"][0]["facts"]["armour_die"] == 6
