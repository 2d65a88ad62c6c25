"""A ruleset's values, formulas as columns, sorting, and `until`."""

import csv
from fractions import Fraction
from pathlib import Path

import pytest

import rangeband as rb
from helpers import house, run, shot
from rangeband_balance import compare, sweep

SHOT = shot("weapon=rifle distance=150m skill=3")  # It hits on 9 or more, 10 times in 36.
HIT = Fraction(10, 36)
PRICED = """
extends = "simple"
columns.weapons.cost = { type = "whole", default = 0 }
weapons.rifle = { damage = "2d6", cost = 70 }
weapons.pistol = { damage = "d6", cost = 7 }
weapons."Sling, staff" = { like = "pistol", cost = 0 }
"""
NEAR = Fraction(21, 36)


@pytest.fixture
def priced():
    Path("priced.toml").write_text(PRICED)
    return "sweep -r priced.toml distance=5m --vary 'weapon=Sling, staff,rifle,pistol'"


@pytest.mark.parametrize(
    ("typed", "values", "damages"),
    [
        ("weapons.rifle.damage=2d6,d6+1,4", ["2d6", "d6+1", 4], [7 * HIT, 4.5 * HIT, 4 * HIT]),
        ("Weapons.Rifle.Damage=1..2", [1, 2], [HIT, 2 * HIT]),
        (
            "bands.long.modifier=3,-1..-2",
            [3, -1, -2],
            [Fraction(15, 36) * 10.5, Fraction(33, 36) * 10.5, Fraction(35, 36) * 10.5],
        ),
        ("weapons.rifle.ranges.long=29hex,150m", [145, 150], [0, 10.5 * HIT]),
        ("units.hex.size=4,5", [4, 5], [0, 10.5 * HIT]),
    ],
)
def test_any_value_of_the_ruleset_varies(typed, values, damages):
    cells = sweep("mechwarrior", SHOT, [typed]).cells
    assert [cell.at[0] for cell in cells] == values
    assert [cell.means["damage"] for cell in cells] == pytest.approx(damages)


def test_values_vary_in_any_place_and_each_ruleset_is_loaded_once(monkeypatch):
    loaded, with_values = [], rb.Ruleset.with_values
    monkeypatch.setattr(rb.Ruleset, "with_values", lambda rules, new: loaded.append(new) or with_values(rules, new))
    vary = {"skill": [3, 4], "distance": "150m,30m", "weapons.rifle.damage": [36, 72]}
    cells = sweep("mechwarrior", {"weapon": "rifle"}, vary).cells
    assert [cell.means["damage"] for cell in cells] == [10, 20, 30, 60, 15, 30, 33, 66]
    assert len(loaded) == 2


def test_a_key_that_begins_with_an_inputs_name_and_bands_that_follow():
    data = run(
        "sweep -r heavy-gear weapon=mrp-18 --vary weapons.mrp-18.ranges.short=1in,2in --vary distance=bands --json"
    )
    assert [row["inputs"]["distance"] for row in data.json["rows"][:6]] == [f"{n} in" for n in (1, 2, 4, 8, 2, 4)]
    assert data.json["rows"][0]["inputs"]["weapons.mrp-18.ranges.short"] == "1 in"


def test_a_house_rules_own_value_varies_only_there():
    result = compare(["mechwarrior", house("modifiers.fog.value = 1")], SHOT, {"modifiers.fog.value": "1..2"})
    assert [cell.hit * 36 for cell in result.cells] == [10, 10, 6, 3]
    assert "modifiers.fog.value goes only to house.toml" in result.notes[0]


def test_set_changes_every_cell_and_is_what_one_ruleset_is_compared_with():
    typed = "-r mechwarrior --set weapons.rifle.damage=36 weapon=rifle distance=150m --vary skill=3"
    assert [row["means"]["damage"] for row in run(f"sweep {typed} --json").json["rows"]] == ["10"]
    assert "With weapons.rifle.damage=36" in run(f"sweep {typed}").said
    assert "Mean damage: 2.92 -> 10 " in run(f"compare {typed}").said


def test_a_formula_is_a_column_and_is_blank_where_it_divides_by_zero(priced):
    command = f"{priced} --show 'value = damage / weapon.cost' --show '36 * hit_chance'"
    shown = [row["shown"] for row in run(f"{command} --json").json["rows"]]
    assert [each["value"] for each in shown] == [None, str(NEAR / 10), str(NEAR / 2)]
    assert shown[0]["36 * hit_chance"] == "21"
    said = run(f"{command} --csv out.csv").said
    assert "value is blank where it divides by zero" in said
    assert [row["value"][:5] for row in csv.DictReader(Path("out.csv").read_text().splitlines())] == [
        "",
        "0.058",
        "0.291",
    ]


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("value", ["pistol", "rifle", "Sling, staff"]),
        ("value --reverse", ["rifle", "pistol", "Sling, staff"]),
        ("Damage", ["rifle", "Sling, staff", "pistol"]),
        ("weapon --reverse", ["Sling, staff", "rifle", "pistol"]),
    ],
)
def test_sorting_orders_the_table_and_the_rows(priced, typed, order):
    command = f"{priced} --show 'value = damage / weapon.cost' --sort {typed}"
    assert [row["inputs"]["weapon"] for row in run(f"{command} --json").json["rows"]] == order
    assert sorted(order, key=run(command).said.index) == order


def test_sorting_leaves_the_sweep_and_its_findings_as_they_were():
    result = compare(["mechwarrior", house("bands.long.modifier = 3")], SHOT, {"skill": "2..4"})
    assert [row["skill"] for row in result.rows] == [2, 3, 4] * 2
    best = result.sorted("hit_chance")
    assert [row["skill"] for row in best.rows] == [4, 3, 2] * 2
    assert [cell.at for cell in result.cells[:3]] == [(2,), (3,), (4,)]
    assert best.findings == result.findings


def test_until_is_a_column_a_name_and_a_finding():
    result = sweep("mechwarrior", SHOT, {"distance": "150m,200m"}, until="hits >= 2", show="twice = 2 * until")
    assert [cell.until for cell in result.cells] == [(2 / HIT, 0), (None, 1)]
    assert [cell.shown for cell in result.cells] == [{"twice": 4 / HIT}, {}]
    assert [row["until"]["mean"] for row in result.as_json()["rows"]] == ["36/5", None]
    assert "never" in str(result)
    ran = run(
        "compare -r mechwarrior --set bands.long.modifier=3 weapon=rifle distance=150m skill=3 --until 'hits >= 1'"
    )
    assert "Mean actions until hits >= 1: 3.6 -> 2.4 (-1.2)" in ran.said


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("--vary weapons.rifel.damage=d6", "Did you mean 'rifle'"),
        ("--vary weapons.rifle.damage=d6,lots", "lots"),
        ("--vary weapons.rifle.damage", "needs its values"),
        ("--vary weapon.damage=d6", "has no parts"),
        ("--vary bands.long.modifier=1..200 --vary bands.short.modifier=1..200", "combinations"),
        ("--vary aim=1 --set weapons.rifle.damag=d6", "Did you mean 'damage'"),
        ("--vary aim=1 --show 'damag * 2'", "Did you mean 'damage'"),
        ("--vary aim=1 --show 'damage = 2'", "already a column"),
        ("--vary aim=1 --show 'a = 1' --show 'a = 2'", "two formulas"),
        ("--vary aim=1 --sort damag", "Did you mean 'damage'"),
        ("--vary aim=1 --reverse", "--sort"),
        ("--vary aim=1 --until 'damag > 1'", "Did you mean 'damage'"),
        ("--vary shooter", "--roster"),
    ],
)
def test_bad_input_names_its_cause(typed, cause):
    ran = run(f"sweep -r mechwarrior weapon=rifle distance=9m {typed}")
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.said


def test_a_formula_keeps_every_digit_of_a_long_action_s_mean():
    result = sweep("basis", shot("weapon=laser distance=10m skill=37"), {"shots": [50]}, show="hit_chance / 3")
    assert result.cells[0].shown == {"hit_chance / 3": (1 - Fraction(63, 100) ** 50) / 3}


def test_a_cell_names_the_stand_ins_of_its_until():
    result = sweep("mechwarrior", shot("weapon=rifle distance=10m"), {"skill": [3]}, until="damage >= hit_points")
    assert "inputs.hit_points.default" in result.stand_ins
