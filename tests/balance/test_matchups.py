from pathlib import Path

import pytest

from helpers import run
from rangeband_balance import compare, sweep

ROSTER = """
ruleset = "game.toml"
units.scout = { weapon = "pistol" }
units."Smith, J" = { weapons = ["pistol", "rifle"], skill = 1, hidden = true }
units.wall = {}
"""
GAME = """
plugins = ["simple"]
units.m.size = 1
roll = { dice = "d6", hits = "over", number = 4 }
bands.any.modifier = 0
weapons.pistol = { ranges.any = "10 m", damage = "6" }
weapons.rifle = { ranges.any = "50 m", damage = "12" }
inputs.skill = { type = "whole", of = "shooter" }
inputs.hidden = { type = "flag", of = "target" }
modifiers = { skill.value = "-skill", hidden = { only_if = "hidden", value = 2 } }
"""


@pytest.fixture(autouse=True)
def files():
    Path("roster.toml").write_text(ROSTER)
    Path("game.toml").write_text(GAME)


def damages(result):
    return [None if cell.refused else cell.means["damage"] for cell in result.cells]


def test_every_armed_unit_fires_at_every_unit():
    rows = run("sweep --roster roster.toml --vary shooter --vary target distance=5m --json").json["rows"]
    assert [(row["inputs"]["shooter"], row["inputs"]["target"], row["means"]["damage"]) for row in rows] == [
        ("scout", "scout", "3"),
        ("scout", "Smith, J", "1"),
        ("scout", "wall", "3"),
        ("Smith, J", "scout", "4"),
        ("Smith, J", "Smith, J", "2"),
        ("Smith, J", "wall", "4"),
    ]


@pytest.mark.parametrize("distances", ["bands", "10m,50m"])
def test_a_unit_uses_the_first_weapon_that_can_make_the_shot(distances):
    result = sweep(None, {"shooter": "smith, j", "target": "wall"}, {"distance": distances}, roster="roster.toml")
    assert [(cell.at, cell.weapon) for cell in result.cells] == [((10,), "pistol"), ((50,), "rifle")]
    assert damages(result) == [4, 8]


def test_a_named_weapon_must_be_carried_and_an_input_replaces_the_units_own():
    vary = {"shooter": "scout,Smith, J", "weapon": "all"}
    assert damages(sweep(None, {"distance": "5m", "skill": 2}, vary, roster="roster.toml")) == [5, None, 5, 10]


def test_the_units_are_read_under_changed_rules():
    vary = {"weapons.pistol.damage": "12,18"}
    assert damages(sweep(None, {"distance": "5m", "shooter": "scout"}, vary, roster="roster.toml")) == [6, 9]
    Path("house.toml").write_text("extends = 'game.toml'\nmodifiers.hidden.value = 1")
    (found,) = compare(["game.toml", "house.toml"], {"distance": "5m"}, roster="roster.toml").findings
    assert (found.shots, found.moved, found.moves[0].spans["target"]) == (6, 2, ["Smith, J"])


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("--vary target", "say who fires"),
        ("--vary shooter=scuot", "Did you mean 'scout'"),
        ("--vary shooter target=wal", "Did you mean 'wall'"),
        ("--vary shooter --csv roster.toml --force", "roster.toml"),
    ],
)
def test_bad_input_names_its_cause(typed, cause):
    ran = run(f"sweep --roster roster.toml distance=5m {typed}")
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.said


def test_the_games_own_rules_for_units_apply():
    Path("squad.toml").write_text("ruleset = 'fma'\nunits.a = { weapon = 'assault-rifle', ammo = 8 }")
    (cell,) = sweep(None, {"distance": "8in", "mode": "auto"}, "shooter", roster="squad.toml").cells
    assert cell.means["ammo_used"] == 8
