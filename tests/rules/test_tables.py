from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace
from typing import Literal

import attrs
import jsonschema
import pytest

import rangeband as rb
from helpers import house, rules, run, shot
from rangeband_homebrew import json_schema

LOOKUPS = """
[lookups]
spans = { "-3-" = 9, "-2--1" = 8, 0 = 7, "1–2" = 6, "4+" = 5 }
part = { "1-2" = "leg", 3 = "head" }
harm = { leg = 1, head = 4 }
rack = { 2 = { "1-3" = 1, "4+" = 2 }, 6 = { "1+" = 6 } }
halves = { "1/2" = 1, "1-1.5" = 2 }
by_flag = { yes = 3, no = 2 }
"""


def simple(text):
    return house(text, "simple")


def value(formula, text, inputs=""):
    ruleset = simple(f'modifiers.x = {{ only_if = true, value = "{formula}" }}\n{text}')
    lines = ruleset.prepare({"weapon": "rifle", "distance": "9 m"} | shot(inputs)).attacks[0].modifiers
    return next(line.value for line in lines if line.id == "x")


@pytest.mark.parametrize(
    ("formula", "skill", "expected"),
    [
        *(("spans[skill]", skill, row) for skill, row in {-9: 9, -3: 9, -2: 8, -1: 8, 0: 7, 2: 6, 4: 5, 99: 5}.items()),
        ("harm[part[skill]]", 3, 4),
        ("part[skill] == 'Leg'", 2, 1),
        ("rack[2][skill] + rack[skill + 2][1]", 4, 8),
        ("halves[skill / 2] + halves[3 * skill / 2]", 1, 3),
        ("by_flag[skill > 1]", 1, 2),
    ],
)
def test_lookups(formula, skill, expected):
    assert value(formula, LOOKUPS, f"skill={skill}") == expected


@pytest.mark.parametrize(
    ("formula", "text", "words"),
    [
        ("spans[skill + 3]", LOOKUPS, "the lookup spans has no row for 3"),
        ("rack[2][skill]", LOOKUPS, "the lookup rack.2 has no row for 0"),
        ("rack[2]", LOOKUPS, "uses a whole table"),
        ("rack[3][1]", LOOKUPS, "no row for 3"),
        ("part[1] == 'haed'", LOOKUPS, "Did you mean 'head'"),
        ("harm[skill]", LOOKUPS, "is read with a number"),
        ("harm", LOOKUPS, "harm is a lookup"),
        ("t[skill]", "lookups.t = { '0-3' = 1, '3+' = 2 }", "overlap, '0-3' and '3\\+'"),
        ("t[skill]", "lookups.t = { '3-0' = 1 }", "lower number first"),
        ("t[skill]", "lookups.t = { 1 = 1, 2 = { a = 1 } }", "lookups.t.2: is a further lookup"),
        ("t[skill]", "lookups.t = { 1 = 1.5 }", "lookups.t.1: expected a whole number"),
    ],
)
def test_mistakes_in_lookups(formula, text, words):
    with pytest.raises(rb.RulesetError, match=words):
        value(formula, text)


def test_a_label_may_show_the_subtotal_and_a_column():
    ruleset = simple("modifiers.x = { value = 1, label = '{weapon.damage} after {subtotal}' }")
    assert "2d6 after 7" in str(rb.report(ruleset.prepare(shot("weapon=rifle distance=1m"))))


def test_rows_that_are_read_by_name_may_look_like_spans_that_overlap():
    text = "inputs.speed = { type = 'choice', choices = ['0-10', '10-20'] }\nlookups.t = { 0-10 = 1, 10-20 = 2 }"
    assert value("t[speed]", text, "speed=10-20") == 2


COLUMNS = """
weapons.rifle = { cost = 3, blast = "2 m", kind = "Long Arm", traits = ["loud"], splash = "d4", round = "slug" }
rounds.slug.bite = 4
[columns]
rounds.bite = { type = "whole", required = true }
[columns.weapons]
cost = { type = "whole", min = 0 }
blast.type = "distance"
heavy.type = "flag"
dead-weight = { type = "number", default = 1.5 }
kind = { type = "choice", choices = ["side arm", "long arm"] }
traits = { type = "choice", choices = ["loud", "slow"], many = true }
splash.type = "dice"
round = { type = "choice", table = "rounds" }
"""


@pytest.mark.parametrize(
    ("formula", "rifle", "pistol"),
    [
        ("weapon.cost + weapon.heavy", 3, 0),
        ("weapon.blast // '1 m'", 2, 0),
        ("floor(weapon.dead_weight * 2)", 3, 3),
        ("weapon.kind > 'side arm'", 1, 0),
        ("'loud' in weapon.traits", 1, 0),
        ("given(weapon.splash)", 1, 0),
        ("weapon.round.bite if weapon.round else -1", 4, -1),
    ],
)
def test_columns_and_their_defaults(formula, rifle, pistol):
    assert [value(formula, COLUMNS, f"weapon={weapon}") for weapon in ("rifle", "pistol")] == [rifle, pistol]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("cost = 3", "cost = -3", "weapons.rifle.cost: expected 0 or more"),
        ('"Long Arm"', '"log arm"', "Did you mean 'long arm'"),
        ('"d4"', '"lots"', "weapons.rifle.splash: expected dice"),
        ('round = "slug"', 'round = "slog"', "Did you mean 'slug'"),
        ("slug.bite = 4", "slug = {}", "rounds.slug.bite: is missing"),
        ("heavy.type", "damage.type", "has this column already"),
        ("min = 0", "of = 'target'", "only an input has this key"),
        ("heavy.type", "class.type", "cannot be used in a formula"),
        ("heavy.type", "heavy", "as in heavy.type = 'flag'"),
        ("rounds.bite =", "roll.bite =", "is not a table of rows"),
        ("rounds.slug.bite", "shields.slug.bite", r"needs \[columns.shields\]"),
    ],
)
def test_mistakes_in_columns(old, new, words):
    with pytest.raises(rb.RulesetError, match=words):
        simple(COLUMNS.replace(old, new))


def test_a_wrong_column_is_one_mistake_however_many_use_it():
    with pytest.raises(rb.RulesetError) as error:
        value("weapon.cost", COLUMNS.replace('type = "whole", min', 'type = "hole", min'))
    assert [problem.keys for problem in error.value.problems] == [("columns", "weapons", "cost", "type")]


def test_columns_merge_and_are_shown():
    Path("club.toml").write_text(f"extends = 'simple'\n{COLUMNS}")
    Path("ours.toml").write_text("extends = 'club.toml'\ncolumns.weapons.cost.default = 8\nrounds.dart.like = 'slug'")
    ours = rb.load_ruleset("ours.toml")
    assert (ours.weapons["pistol"].cost, ours.weapons["rifle"].cost) == (8, 3)
    assert "[rounds.dart] bite = 4 club.toml" in run("show ours.toml").said
    schema = jsonschema.Draft7Validator(json_schema(ours))
    assert schema.is_valid(rb.parse_toml(COLUMNS.replace("1.5", "2").lower() + LOOKUPS, "club.toml"))
    assert not schema.is_valid({"rounds": {"dart": {"bite": "hard"}}})


def test_an_input_of_dice():
    ruleset = simple("inputs.extra.type = 'dice'\nmodifiers.x = { when = 'extra', value = 1, label = 'With {extra}' }")
    prepared = ruleset.prepare(shot("weapon=rifle distance=1m extra=2D6"))
    assert prepared.inputs["extra"] == rb.Notation.parse("2d6")
    assert "With 2d6" in str(rb.report(prepared))
    assert rb.as_json(prepared.odds())["attacks"][0]["facts"]["target_number"] == 8


def band_at(ruleset, distance, weapon="pistol"):
    try:
        return ruleset.prepare({"weapon": weapon, "distance": distance}).attacks[0].band.name
    except rb.Refusal as refusal:
        return refusal.rule


@pytest.mark.parametrize(
    ("text", "distance", "expected"),
    [
        ("weapons.pistol.ranges.short = '0 m'", "0 m", "short"),
        ("weapons.pistol.ranges.short = '0 m'", "0.1 m", "medium"),
        ("bands.touch = { limit = '0 m', before = 'short' }", "0 m", "touch"),
        ("bands.beyond.modifier = 6", "1,000,000 m", "beyond"),
        ("bands.longer.limit = 'none'", "1,000,000 m", "longer"),
        ("bands.long.limit = 'none'", "1,000,000 m", "long"),
        ("remove = ['weapons']\nweapons.pistol = { damage = 1, ranges.short = '5 m' }", "6 m", "out-of-range"),
        ("bands.far = {}\nWeapons.rifle.Ranges.far = '900 m'", "800 m", "out-of-range"),
        ("weapons.pistol.minimum = '15 m'", "14 m", "minimum-range"),
        ("weapons.pistol.minimum = '15 m'", "15 m", "medium"),
    ],
)
def test_the_ends_of_the_range_table(text, distance, expected):
    assert band_at(simple(text), distance) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("bands.short.limit = 'none'", "only the last band"),
        ("bands.lnog.modifier = 5", "Did you mean 'long'"),
        ("weapons.pistol.minimum = '50 m'", "past the weapon's"),
    ],
)
def test_mistakes_in_the_range_table(text, words):
    with pytest.raises(rb.RulesetError, match=words):
        simple(text)


def test_errors_say_which_input_and_speak_in_its_unit():
    with pytest.raises(rb.Refusal, match="300 hex is past the rifle's reach of 225 hex") as refused:
        rules("mechwarrior").prepare(shot("weapon=rifle distance=300hex"))
    assert refused.value.about == "distance"
    for inputs, about in (("weapon=rifle", "distance"), ("weapon=rifle distance=1m Skill=x", "skill")):
        with pytest.raises(rb.InputError) as error:
            rules("mechwarrior").prepare(shot(inputs))
        assert error.value.about == about


COIN = "steps.roll.hit = { roll = 'd6', score = 'face >= 4' }\n"


@pytest.mark.parametrize(
    ("text", "inputs"),
    [
        ("", {}),
        ("weapons.axe = {}", {"weapon": "axe"}),
        ("units.m.size = 1\nbands = { near.limit = '5 m', far = {} }", {"distance": "900 m"}),
    ],
)
def test_a_game_asks_only_for_what_it_has(text, inputs):
    ruleset = rb.parse_ruleset(COIN + text, {})
    assert ruleset.inputs.keys() - {"weapons"} == inputs.keys()
    assert ruleset.odds(inputs).means["hits"] == Fraction(1, 2)


@pytest.mark.parametrize("text", ["modifiers.x.value = 1", "units.m.size = 1\nbands.any.modifier = 1"])
def test_a_modifier_with_nothing_to_adjust_is_a_mistake(text):
    with pytest.raises(rb.RulesetError, match=r"add \[subjects.NAME\]"):
        rb.parse_ruleset(COIN + text, {})


def test_a_plugin_keeps_its_own_tables_whatever_their_names():
    @attrs.frozen
    class Tables:
        dice: tuple[int, ...]
        columns: dict[str, int]

    plugin = SimpleNamespace(declare=rb.hookimpl(lambda: rb.Declaration(tables=Tables)))
    Path("house.toml").write_text("extends = 'simple'\ndice = [4, 6]\ncolumns.left = 1")
    assert rb.load_ruleset("house.toml", [plugin]).tables(Tables) == Tables((4, 6), {"left": 1})


def armoury_plugin(layers):
    tables = attrs.make_class("Tables", {"armoury": attrs.field(type=str)})
    return SimpleNamespace(declare=rb.hookimpl(lambda: rb.Declaration(tables=tables, layers=layers)))


def test_any_plugin_may_fill_tables_from_a_file():
    def layers(layers, slots_of):
        file, text = layers[-1].read(layers[-1].data["armoury"])
        damage = slots_of(layers)["weapons"]["rifle"]["damage"].read(text)
        return [*layers, rb.Layer(file, {"weapons": {"rifle": {"damage": damage}}})]

    Path("rifle.txt").write_text("4")
    Path("house.toml").write_text("extends = 'simple'\narmoury = 'rifle.txt'")
    ruleset = rb.load_ruleset("house.toml", [armoury_plugin(layers)])
    assert ruleset.data["weapons"]["rifle"]["damage"] == 4
    assert ruleset.origin("weapons", "rifle", "damage").file == "rifle.txt" in ruleset.files
    with pytest.raises(rb.PluginError, match="hook declare: ZeroDivisionError"):
        rb.load_ruleset("house.toml", [armoury_plugin(lambda *_: 1 / 0)])


@attrs.frozen
class Kit:
    die: Literal[6, 8, 10] = 6
    size: tuple[int, int] = (1, 1)
    weight: float = 0.0
    parts: list[str] = attrs.Factory(list)


def test_the_converter_takes_what_the_types_say():
    data = rb.parse_toml("die = 8\nsize = [2, 3]\nweight = 1.5\nparts = ['a']", "kit.toml")
    assert rb.structure(data, Kit) == Kit(8, (2, 3), 1.5, ["a"])


def test_the_converter_names_each_key_at_fault():
    with pytest.raises(rb.InputError) as error:
        rb.structure({"die": 7, "size": [1, 2, 3], "weight": True, "parts": ["a", 2]}, Kit, "kit.toml")
    assert [(problem.keys, problem.message) for problem in error.value.problems] == [
        (("die",), "unknown choice '7'. Expected one of: 6, 8, 10."),
        (("size",), "expected a list of 2, got a list of 3"),
        (("weight",), "expected a number, got true"),
        (("parts", "2"), "expected text in quotes, got 2"),
    ]


def test_a_plugins_modifier_may_list_what_it_uses():
    plugin = SimpleNamespace(modifiers=rb.hookimpl(lambda: [rb.Modifier("wind", "Wind", 1, uses=[["roll", "number"]])]))
    odds = rb.load_ruleset("simple", [plugin]).odds(shot("weapon=rifle distance=5m"))
    assert odds.means["hits"] == Fraction(15, 36)


def test_a_guarded_formula_may_read_the_row_of_a_choice_that_was_not_given():
    text = """
    columns.scopes.bonus.type = "whole"
    scopes.long.bonus = -2
    inputs.scope = { type = "choice", table = "scopes" }
    modifiers.scope = { value = "scope.bonus", when = "given(scope)" }
    """
    ruleset, inputs = house(text, "simple"), {"weapon": "rifle", "distance": "1 m"}
    numbers = [ruleset.prepare(inputs | more).attacks[0].facts["target_number"] for more in ({}, {"scope": "long"})]
    assert numbers == [7, 5]
