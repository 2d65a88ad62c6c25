import re
import tomllib
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import jsonschema
import pytest

import rangeband as rb
from helpers import ROOT, RULESETS, house, rules, run
from rangeband_homebrew import json_schema, run_examples, values_of
from rangeband_homebrew.kit import RulesetTests

HOUSE = """extends = "mechwarrior"
remove = ["weapons.smg", "modifiers.referee"]
bands.long.limit = "40 hex"
weapons."my.gun" = { like = "pistol", multiplier = 2.5, damage = "2D + 2" }
modifiers.x = { label = "Café \\u009b", value = 1 }
"""
EXAMPLE = "[[examples]]\nname = 'It'\ninputs = { weapon = 'rifle', distance = '30 m', skill = 3 }\n"


@pytest.fixture(params=[*RULESETS, "house.toml"])
def name(request):
    Path("house.toml").write_text(HOUSE, encoding="utf-8")
    return request.param


class TestBundledRulesets(RulesetTests):
    fresh_rolls = 5

    @pytest.fixture(autouse=True, params=RULESETS)
    def _each(self, request):
        self.ruleset = request.param


def test_show_toml_loads_to_the_same_rules(name):
    Path("flat.toml").write_text(run(f"show {name} --toml").out, encoding="utf-8")
    before, after = (rb.load_ruleset(each) for each in (name, "flat.toml"))
    assert len(after.layers) == 1
    assert after.data == before.data
    assert (after.bands, list(after.data["modifiers"])) == (before.bands, list(before.data["modifiers"]))
    marks = [
        {value.keys for value in values_of(each) if value.stand_in and value.value != {}} for each in (before, after)
    ]
    assert marks[0] == marks[1]


def test_show_gives_each_values_file_and_marks_stand_ins():
    Path("house.toml").write_text("extends = 'mechwarrior'\nweapons.rifle.ranges.short = '7 hex'")
    block = run("show house.toml").out.split("[weapons.rifle]\n")[1].split("\n\n")[0]
    assert [" ".join(line.split()) for line in block.splitlines()] == [
        'ranges.short = "7 hex" house.toml',
        'ranges.medium = "15 hex" stand-in, mechwarrior-basic.toml',
        'ranges.long = "30 hex" mechwarrior-basic.toml',
        'damage = "3d6" stand-in, mechwarrior-basic.toml',
        "multiplier = 5 mechwarrior.toml",
    ]


@pytest.mark.parametrize("file", sorted((ROOT / "rulesets").rglob("*.toml")), ids=lambda file: file.stem)
def test_the_schema_accepts_each_bundled_file(file):
    jsonschema.validate(tomllib.loads(file.read_text(encoding="utf-8")), run(f"schema {file.stem}").json)


@pytest.mark.parametrize(
    "text", ["weapons.rifle.damge = 1", "weapons.x.automatic = 'no'", "settings.maximum_range = 'x'"]
)
def test_the_schema_finds_mistakes(text):
    jsonschema.validate(tomllib.loads(HOUSE), json_schema(rules("mechwarrior")))
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(tomllib.loads(text), json_schema(rules("mechwarrior")))


@pytest.mark.parametrize(
    ("expect", "holds"),
    [
        ("expect = { band = 'Short', target_number = 5, hits = '5/6', damage = 8.75, attacks = 1 }", True),
        ("dice = [2, 3, 1, 1, 2]\nexpect = { damage = 4, target_number = [5] }", True),
        ("expect = { target_number = 4 }", False),
        ("expect = { target_number = [5, 5] }", False),
        ("expect = { ammo_used = true }", False),
        ("expect = { refused = true }", False),
    ],
)
def test_examples(expect, holds):
    assert (not run_examples(house(EXAMPLE + expect))) == holds


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        ("", 0, "no mistakes"),
        (EXAMPLE + "expect = { target_number = 4 }", 1, "example 'It': target_number is 5, but it expects 4"),
        (EXAMPLE.replace("30 m", "3 km") + "expect = { hits = 0 }", 1, "past the rifle's reach"),
        (EXAMPLE + "expect = { target_numbr = 4 }", 2, "house.toml: examples.1: in 'It', expect: unknown key"),
        (EXAMPLE.replace("skill", "skil") + "expect = { hits = 0 }", 2, "Did you mean 'skill'"),
    ],
)
def test_check(text, status, words):
    Path("house.toml").write_text(f"extends = 'mechwarrior'\n{text}")
    ran = run("check house.toml fma")
    assert (ran.status, "fma: no mistakes" in ran.out) == (status, True)
    assert words in ran.said


def test_a_new_ruleset_works_as_written_and_with_every_part_in_use(name):
    Path("club").mkdir()
    assert run(f"new ruleset club/new.toml --extends {name}").status == 0
    assert rb.load_ruleset("club/new.toml").weapons == rb.load_ruleset(name).weapons
    text = re.sub("(?m)^# ", "", Path("club/new.toml").read_text(encoding="utf-8"))
    Path("club/new.toml").write_text(text, encoding="utf-8")
    assert "1 of 1 examples hold" in run("check club/new.toml").said


@pytest.mark.parametrize(
    "command", ["ruleset mine/a.toml --extends fma", "plugin mine", "plugin mine/a.toml", "plugin fma"]
)
def test_a_scaffold_overwrites_nothing(command):
    Path("mine").mkdir()
    Path("mine/a.toml").write_text("# a year of work")
    assert run(f"new {command}").status == 2
    assert {str(file): file.read_text() for file in Path().rglob("*.*")} == {"mine/a.toml": "# a year of work"}


@pytest.mark.parametrize("test", ["test_hooks_are_pure", "test_odds_agree_with_rolls"])
def test_the_kit_catches_a_hook_that_counts(test):
    kit, calls = RulesetTests(), count()
    kit.ruleset = "simple"
    kit.plugins = [SimpleNamespace(damage=rb.hookimpl(lambda: rb.Effect({"damage": next(calls)})))]
    with pytest.raises(AssertionError, match=r"hook damage is not pure|the odds leave out"):
        getattr(kit, test)()


DATA_GAME = """
dice.coin = ["crown", "blank"]
lookups.prize = { crown = 3, blank = 0 }
measures.points.label = "Points"
steps.roll.points = { roll = "coin", times = 2, score = "prize[face]" }
steps.roll.hit = "points > 0"
[[examples]]
name = "One crown"
inputs = {}
dice = ["blank", "crown"]
expect = { points = 3, hits = 1 }
"""


def test_the_tools_serve_a_game_with_no_weapons_bands_or_sums():
    Path("game.toml").write_text(DATA_GAME)
    assert "1 of 1 examples hold" in run("check game.toml").said
    assert "points is 5, but it expects 3" in run("check game.toml --set lookups.prize.crown=5").said
    Path("flat.toml").write_text(run("show game.toml --toml --set steps.roll.points.times=4").out)
    assert rb.load_ruleset("flat.toml").odds({}).means["points"] == 6
    assert run("new ruleset ours.toml --extends game.toml").status == 0
    Path("ours.toml").write_text(re.sub(r"(?m)^# ", "", Path("ours.toml").read_text()))
    assert "1 of 1 examples hold" in run("check ours.toml").said


def test_the_schema_knows_the_tables_that_a_house_rule_may_add():
    schema = jsonschema.Draft7Validator(json_schema(rules("simple")))
    assert schema.is_valid(tomllib.loads(DATA_GAME))
    assert not schema.is_valid({"measures": {"points": {"lable": "Points"}}})


def test_check_gives_each_problem_as_data():
    Path("house.toml").write_text("extends = 'simple'\n\nroll.number = 'x'")
    (problem,) = run("check house.toml --json").json["rulesets"][0]["problems"]
    assert (problem["file"], problem["keys"], problem["line"]) == ("house.toml", ["roll", "number"], 3)
