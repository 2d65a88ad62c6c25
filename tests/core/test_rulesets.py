import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rangeband as rb
from helpers import RULESETS, house, mutated, rules, run, shot

ONE_SHOT = {
    "mechwarrior": ("weapon=rifle distance=30m", "target_number", 8 + 1),
    "fma": ("weapon=saw distance=4in", "defence_die", 6),
    "heavy-gear": ("weapon=mrp-9 distance=6in", "modifier", 0),
    "basis": ("weapon=bow distance=9m skill=50", "chance", 51),
    "simple": ("weapon=rifle distance=9m", "target_number", 8),
}


def lines(ruleset, inputs="weapon=rifle distance=100m"):
    return {line.id: line for line in ruleset.prepare(shot(inputs)).attacks[0].modifiers}


def limits(ruleset, weapon="rifle", unit="hex"):
    return dict(ruleset.ranges({"weapon": weapon}, unit).limits)


@pytest.mark.parametrize("game", ONE_SHOT)
def test_a_new_modifier_adjusts_each_games_main_number(game):
    inputs, fact, expected = ONE_SHOT[game]
    ruleset = house("inputs.heavy-rain.type = 'flag'\nmodifiers.rain = { when = 'heavy_rain', value = 1 }", game)
    attack = ruleset.prepare(shot(f"{inputs} heavy-rain=yes")).attacks[0]
    assert attack.facts[fact] == expected
    assert {line.id: line.source for line in attack.modifiers}["rain"] == "house.toml"


@pytest.mark.parametrize("game", ONE_SHOT)
def test_a_groups_own_band_in_each_game(game):
    inputs, fact, expected = ONE_SHOT[game]
    first, inputs = rules(game).bands[0], shot(inputs)
    ruleset = house(f"bands.close = {{ limit = '{inputs['distance']}', modifier = 1, before = '{first}' }}", game)
    attack = ruleset.prepare(inputs).attacks[0]
    assert (attack.band.name, attack.facts[fact]) == ("close", expected)


def test_like_takes_the_weapon_as_it_stands_after_every_overlay():
    Path("club.toml").write_text("extends = 'mechwarrior'\nweapons.a.like = 'b'\nweapons.b.like = 'Rifle'")
    Path("ours.toml").write_text("extends = 'club.toml'\nweapons.rifle.ranges.long = '31 hex'")
    assert limits(rb.load_ruleset("ours.toml"), "a") == {
        "short": 6,
        "medium": 15,
        "long": 31,
        "extreme": 155,
        "maximum": 232,
    }


def test_limits_for_every_weapon_and_for_one():
    assert list(limits(house("bands.long.limit = 'long * 2'")).values()) == [6, 15, 60, 300, 450]
    assert list(limits(house("bands.long.limit = '40 hex'")).values()) == [6, 15, 40, 200, 300]
    assert list(limits(house("weapons.rifle.ranges.extreme = '100 hex'")).values()) == [6, 15, 30, 100, 150]


def test_remove():
    ruleset = house("remove = ['weapons.smg', 'weapons.laser-rifle.damage_at', 'modifiers.aim']")
    assert "smg" not in ruleset.inputs["weapon"].choices
    assert ruleset.weapons["laser-rifle"].damage_at == {}
    assert "aim" not in lines(ruleset, "weapon=rifle distance=9m aim=2")


def test_a_range_table_from_nothing():
    bands = "[bands]\nnear = { limit = '20 m' }\nlong = { modifier = 3 }"
    ruleset = house(f"remove = ['bands']\n{bands}")
    assert limits(ruleset) == {"near": 4, "long": 30}
    assert ruleset.weapons["laser-rifle"].damage_at == {}


@pytest.mark.parametrize(
    ("text", "name"), [("inputs.fog.type = 'flag'", "fog"), ("remove = ['modifiers.stationary']", "stationary")]
)
def test_an_input_that_no_rule_reads_is_pointed_out(text, name):
    inputs = shot(f"weapon=smg distance=9m burst=3 aim=1 {name}=yes")
    assert house(text).prepare(inputs).notes == [f"{name} was not used: no rule reads it."]


def test_changing_and_switching_off_stock_modifiers():
    found = lines(house("modifiers.aim.cap = 5\nmodifiers.range.enabled = false"), "weapon=rifle distance=100m aim=9")
    assert (found["aim"].value, found["aim"].source) == (-5, "house.toml")
    assert (found["range"].applied, found["range"].note) == (False, "switched off")


def test_a_line_names_the_file_that_gave_its_number():
    found = lines(house("sights.laser.modifier = -6"), "weapon=rifle distance=200m sight=laser")
    assert [found[key].source for key in ("dex", "range", "sight")] == [
        "mechwarrior-basic.toml",
        "mechwarrior.toml",
        "house.toml",
    ]


@pytest.mark.parametrize(
    ("game", "keep", "winner"), [("mechwarrior", "best", "a"), ("mechwarrior", "worst", "b"), ("basis", "best", "b")]
)
def test_only_one_of_a_group_counts(game, keep, winner):
    text = f"groups.g = '{keep}'\n[modifiers]\na = {{ value = -2, group = 'g' }}\nb = {{ value = 1, group = 'g' }}"
    found = lines(house(text, game), "weapon=rifle distance=9m skill=5")
    assert [key for key in "ab" if found[key].applied] == [winner]


def test_a_condition_guards_its_formula_and_explains_itself():
    found = lines(house("modifiers.x = { when = 'aim > 0', value = '6 // aim' }"))["x"]
    assert (found.applied, found.note) == (False, "needs aim > 0")


@pytest.mark.parametrize(("typed", "applied"), [("yes", True), ("no", False)])
def test_a_choice_of_yes_or_no_is_a_condition(typed, applied):
    ruleset = house("inputs.w = { type = 'choice', choices = ['Yes', 'No'] }\nmodifiers.x = { when = 'w', value = 1 }")
    assert lines(ruleset, f"weapon=rifle distance=9m w={typed}")["x"].applied == applied


def test_a_refusal_as_data():
    refusal = "[refusals.cramped]\nwhen = \"'long' in weapon.tags\"\nreason = 'No room for a {weapon} {x}'"
    ruleset = house(f"weapons.rifle.tags = ['long']\n{refusal}")
    assert ruleset.prepare(shot("weapon=pistol distance=1m"))
    with pytest.raises(rb.Refusal, match=r"No room for a rifle \{x\}"):
        ruleset.prepare(shot("weapon=rifle distance=1m"))


def test_a_stand_ins_mark_goes_when_it_is_replaced():
    ruleset = house("weapons.mine.like = 'smg'\nweapons.smg.damage = '3d6'")
    assert ruleset.prepare(shot("weapon=mine distance=1m")).stand_ins == ("weapons.mine.ranges.short",)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("wepons.x = 1", "wepons: unknown key 'wepons'. Did you mean 'weapons'"),
        ("weapons.rifle.damge = '1d6'", "weapons.rifle.damge: unknown key 'damge'. Did you mean 'damage'"),
        ("weapons.rifel.damage = '1d6'", "weapons.rifel.ranges: gives the weapon no band. Did you mean 'rifle'"),
        ("bands.lnog.modifier = 5", "bands.lnog: has no limit, and no weapon gives it one. Did you mean 'long'"),
        ("weapons.rifle.ranges.lnog = '3 hex'", "Did you mean 'long'"),
        ("weapons.rifle.ranges.long = 40", "needs a unit"),
        ("weapons.rifle.ranges.medium = '40 hex'", "weapons.rifle.ranges.medium: out of order"),
        ("weapons.rifle.automatic = 'false'", "expected true or false"),
        ("weapons.rifle.tags = 'abc'", "expected a list"),
        ("weapons.a.like = 'b'\nweapons.b.like = 'a'", "circle"),
        ("weapons.a.like = 'rifel'", "weapons.a.like: unknown name 'rifel'. Did you mean 'rifle'"),
        ("bands.short.modifier = 2.7", "expected a whole number"),
        ("bands.close.limit = '1 m'", "Place it with before"),
        ("settings.maximum_range = 'snipe'", "Did you mean 'sniping'"),
        ("modifiers.aimm.enabled = false", "Did you mean 'aim'"),
        ("modifiers.aim.label = 3", "expected text"),
        ("modifiers.aim.subject = 'damge'", "Did you mean 'damage'"),
        ("modifiers.aim.label = 'Skill {skil}'", "modifiers.aim.label: {skil} is not an input. Did you mean 'skill'"),
        ("remove = ['weapons.rifle']\nweapons.a.like = 'rifle'", "rifle is removed"),
        ("[weapons.rifle]\nremove = ['x']", "top of the file"),
        ("groups.none = 'best'", "unknown group"),
        ("inputs.x.type = 'flg'", "Did you mean 'flag'"),
        ("inputs.x = { type = 'choice', choices = ['a'], default = 'b' }", "inputs.x.default: unknown choice"),
        ("inputs.x = { type = 'whole', min = 1 }", "0 is out of bounds"),
        ("inputs.band.type = 'flag'", "name is taken"),
        ("remove = ['weapons.flamr']", "Did you mean 'flamer'"),
        ("remove = ['inputs.weapon']", "weapon"),
        ("units.ft.size = 0", "above 0"),
        ("plugins = []", "names no game"),
        ("plugins = ['mechwarrior', 'evil.py']", "only with --plugin"),
    ],
)
def test_mistakes_fail_at_load(text, words):
    Path("house.toml").write_text(f"extends = 'mechwarrior'\n{text}")
    with pytest.raises(rb.RulesetError, match=r"house\.toml: ") as error:
        rb.load_ruleset("house.toml")
    assert words in str(error.value)


def test_every_mistake_is_found_at_once_and_only_once():
    text = (
        "inputs.x.type = 'flg'\nsettings.to_hit = 'x'\nweapons.smg.damge = 1\n[modifiers]\na.value = 'x'\nb.value = 'y'"
    )
    with pytest.raises(rb.RulesetError) as error:
        house(f"weapons.a.like = 'nothing'\n{text}")
    places = {".".join(problem.keys) for problem in error.value.problems}
    assert places == {"inputs.x.type", "settings.to_hit", "weapons.smg.damge", "modifiers.b.value", "weapons.a.like"}


@pytest.mark.parametrize("text", ["extends = 'base.toml'", "extends = 'fma'", "plugins = ['fma']"])
def test_parsed_text_reaches_only_what_it_is_offered(text):
    Path("base.toml").write_text("extends = 'simple'")
    with pytest.raises(rb.RulesetError, match="unknown"):
        rb.parse_ruleset(text, {"simple": rules("simple")})


def test_choosing_a_ruleset(monkeypatch):
    Path("rules/deep").mkdir(parents=True)
    Path("rules/ours.toml").write_text("extends = 'simple'\ntitle = 'Ours'")
    assert "mechwarrior" in run("ranges weapon=rifle").err
    Path("rangeband.toml").write_text("ruleset = 'rules\\ours.toml'")
    monkeypatch.chdir("rules/deep")
    assert rb.load_ruleset().title == "Ours"
    monkeypatch.setenv("RANGEBAND_RULESET", "Heavy Gear")
    assert (rb.load_ruleset().name, rb.load_ruleset("fma").name) == ("heavy-gear", "fma")


@pytest.mark.parametrize("name", RULESETS)
@settings(max_examples=40)
@given(data=st.data())
def test_any_mutation_gives_a_result_or_our_error(name, data):
    from rangeband_homebrew import merged_toml, run_examples

    text = data.draw(mutated(merged_toml(rules(name))))
    try:
        ruleset = rb.parse_ruleset(text, {name: rules(name)})
        run_examples(ruleset)
        for example in rules(name).examples:
            assert str(ruleset.resolve(example.inputs, seed=1))
            assert str(ruleset.odds(example.inputs, work=10**6))
    except (rb.RulesetError, rb.InputError, rb.Refusal, rb.LimitError) as error:
        assert str(error)  # noqa: PT017
    except rb.PluginError as error:
        # This is the plugin's own fault, unless it names an input that the mutation took from it.
        taken = rules(name).inputs.keys() - tomllib.loads(text).get("inputs", {}).keys()
        if not any(f"unknown input {each!r}" in str(error) for each in taken):
            raise
