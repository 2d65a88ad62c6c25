from fractions import Fraction
from pathlib import Path

import pytest

import rangeband as rb
from helpers import RULESETS, house, rules, run, shot
from rangeband_balance import Difference, compare

MECHWARRIOR = rules("mechwarrior")
LONGER = "[weapons.rifle.ranges]\nlong = '40 hex'"
RAIN = "[inputs.rain]\ntype = 'flag'\n[modifiers.rain]\nlabel = 'Rain'\nwhen = 'rain'\nvalue = 2\n"


def test_findings_of_a_longer_range():
    (found,) = compare([MECHWARRIOR, house(LONGER)], {"skill": 3}).findings
    assert found.differences == [Difference(("weapons", "rifle", "ranges", "long"), '"30 hex"', '"40 hex"')]
    move = found.moves[0]
    assert (move.before, move.after, move.where) == (0, Fraction(5, 18), "rifle, over 150 to 200 m")
    assert [ruling.where for ruling in found.newly_legal] == ["rifle, over 1125 to 1500 m"]
    assert (found.newly_illegal, found.moved) == ([], 1)


def test_the_answer_comes_before_the_table():
    Path("house.toml").write_text(f"extends = 'mechwarrior'\n{LONGER}")
    said = run("compare -r mechwarrior -r house.toml skill=3").said
    parts = ['"30 hex" -> "40 hex"', "0% -> 27.8% (+27.8 points)", "Newly legal", "weapon distance"]
    assert sorted(parts, key=said.index) == parts


def test_moves_go_largest_first_whatever_their_sign():
    changed = house("[bands.short]\nmodifier = -1\n[bands.medium]\nmodifier = 5")
    (found,) = compare([MECHWARRIOR, changed], shot("weapon=rifle skill=3")).findings
    assert [move.change for move in found.moves[:2]] == [Fraction(6 - 21, 36), Fraction(33 - 30, 36)]


def test_a_minimum_range_makes_shots_illegal():
    (found,) = compare(["heavy-gear-basic", "heavy-gear"], shot("weapon=mrp-18 indirect=yes")).findings
    assert [(each.rule, each.where) for each in found.newly_illegal] == [("minimum-range", "0 to under 3 in")]


@pytest.mark.parametrize("name", RULESETS)
def test_with_no_inputs_it_covers_every_weapon_in_every_band(name):
    found = rules(name)
    result = compare([found, found])
    covered = {(cell.at[0], cell.band) for cell in result.cells}
    assert covered >= {
        (weapon, band.name) for weapon in found.weapons for band in found.ranges({"weapon": weapon}).bands
    }
    assert not result.findings[0].moves
    assert "no value differs" in str(result)


def test_a_required_input_is_assumed_aloud_and_only_for_a_survey():
    basis = [rules("basis"), house("", "basis")]
    assert any(note.startswith("skill was not given") for note in compare(basis).notes)
    with pytest.raises(rb.InputError, match="skill: is missing"):
        compare(basis, shot("weapon=bow distance=5m"))


def test_bands_follow_the_varied_inputs():
    result = compare(["fma", "fma"], {"weapon": "assault-rifle"}, {"aim": "all"})
    assert [cell.at for cell in result.cells[:10]] == [(aim, 2 ** (3 + aim + n)) for aim in (0, 1) for n in range(5)]


def test_a_list_of_weapons_or_a_scene_needs_no_filling_in():
    linked = compare(["heavy-gear-basic", "heavy-gear"], {"weapons": "mrp-18,lrp-8"})
    assert [cell.at for cell in linked.cells] == [(3,), (6,), (12,), (24,)] * 2
    scene = {"weapon": "pistol", "target": "a", "figures": [{"name": "a", "at": [3, 0]}]}
    assert [(cell.at, cell.refused) for cell in compare(["fma", "fma"], scene).cells] == [((), None)] * 2


def test_an_input_goes_to_the_rulesets_that_declare_it():
    for inputs, vary in (({"rain": True}, {}), ({}, {"rain": [True]})):
        result = compare([MECHWARRIOR, house(RAIN)], shot("weapon=rifle distance=150m skill=3") | inputs, vary)
        assert [cell.hit for cell in result.cells] == [Fraction(5, 18), Fraction(1, 12)]
        assert "rain goes only to house.toml" in result.notes[0]
        assert ["rain" in row["inputs"] for row in result.as_json()["rows"]] == [False, True]
    with pytest.raises(rb.InputError, match="Did you mean 'rain'"):
        compare([MECHWARRIOR, house(RAIN)], {"rainn": True})


def test_a_new_input_left_alone_is_pointed_out():
    assert "left at their defaults: rain" in str(compare([MECHWARRIOR, house(RAIN)]))


def test_a_weapon_that_one_ruleset_lacks_is_a_refused_row():
    both = [MECHWARRIOR, house("[weapons.musket]\nlike = 'rifle'")]
    for result in (compare(both, {"weapon": "Musket"}), compare(both, vary={"weapon": "musket"})):
        assert [cell.refused and cell.refused.rule for cell in result.cells] == ["weapon"] * 5 + [None] * 5
        assert result.findings[0].newly_legal[0].where.endswith("0 to 1125 m")
    assert "Left out, as not in every ruleset: musket." in compare(both).notes


def test_games_with_other_units_and_measures():
    result = compare(["fma", "mechwarrior"], {"weapon": "smg"}, events=["kills >= 1"])
    fma, mechwarrior = (result.cells_of(name) for name in result.rulesets)
    reach = rules("fma").ranges({"weapon": "smg"}, "m").limits
    assert result.axes[0].unit == "m"
    assert {cell.at[0] for cell in fma} == {*reach.values(), *MECHWARRIOR.ranges({"weapon": "smg"}).limits.values()}
    assert [next(cell.band for cell in fma if cell.at[0] == limit) for limit in reach.values()] == list(reach)
    assert (list(fma[0].events), list(mechwarrior[0].events)) == (["kills >= 1"], [])
    assert "left blank for mechwarrior" in " ".join(result.notes)


def test_each_ruleset_reads_a_distance_in_its_own_units():
    wide = house("[units.hex]\nsize = 10\n[weapons.rifle.ranges]\nshort = '30 m'")
    result = compare([MECHWARRIOR, wide], {"weapon": "rifle"}, {"distance": "4hex..4hex"})
    assert [cell.band for cell in result.cells] == ["short", "medium"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("-r fma", "two rulesets"),
        ("-r fma -r heavy-gear", "share no weapon"),
        ("-r basis -r heavy-gear weapon=rifle", "share no unit"),
        ("-r fma -r mechwarrior weapon=smg distance=5in", "mechwarrior: distance: unknown unit"),
        ("-r fma -r mechwarrior weapon=smg --vary distance=5in", "mechwarrior: vary distance: unknown unit"),
    ],
)
def test_what_cannot_be_compared(typed, cause):
    ran = run(f"compare {typed}")
    assert ran.status == 2
    assert cause in ran.said


def test_luck_is_not_reported_as_a_move():
    inputs, changed = shot("weapon=rifle distance=30m skill=3"), house("[weapons.rifle]\ndamage = '1d20'")
    result = compare([MECHWARRIOR, changed], inputs, events=["damage >= 18"], samples=2000, seed=1)
    assert result.cells[0].means["damage"] != result.cells[1].means["damage"]  # Both are truly 8.75.
    assert [move.quantity.key for move in result.findings[0].moves] == ["P(damage >= 18)"]


def test_one_ruleset_with_and_without_a_plugin():
    Path("fog.py").write_text(
        "import rangeband as rb\n@rb.hookimpl\ndef modifiers():\n    return [rb.Modifier('fog', 'Fog', 2)]\n"
    )
    data = run("compare -r mechwarrior --plugin fog.py weapon=rifle distance=150m skill=3 --json").json
    assert {row["ruleset"]: row["hit_chance"] for row in data["rows"]} == {
        "mechwarrior": "5/18",
        "mechwarrior + fog.py": "1/12",
    }
    assert data["findings"][0]["differences"][0]["keys"] == ["plugins"]


def test_a_table_that_brings_a_plugin_is_the_only_difference():
    result = compare([MECHWARRIOR, house("steps.damage.damage = '2 * damage'")], {"weapon": "rifle", "skill": 3})
    assert [each.keys for each in result.findings[0].differences] == [("steps", "damage", "damage")]
    assert "New inputs" not in str(result)
