from fractions import Fraction

import pytest

import rangeband as rb
from helpers import house, rules, run, shot

BASE = """
columns.weapons.cost = { type = "whole", default = 5 }
weapons."Mk. 2".like = "rifle"
lookups.wind = { 1 = 2, "2+" = 3 }
modifiers.wind.value = "wind[1] + weapon.cost"
"""


@pytest.mark.parametrize(
    ("key", "typed", "toml"),
    [
        ("weapons.rifle.damage", "2D6 + 1", "weapons.rifle.damage = '2d6+1'"),
        ("Weapons.RIFLE.Damage", rb.Notation.parse("d8"), "weapons.rifle.damage = 'd8'"),
        ("weapons.rifle.damage", 4, "weapons.rifle.damage = 4"),
        ("weapons.rifle.ranges.long", "40hex", "weapons.rifle.ranges.long = '40 hex'"),
        ("weapons.rifle.ranges.extreme", "99 hex", "weapons.rifle.ranges.extreme = '99 hex'"),
        ("weapons.rifle.ranges", {"short": "1 hex"}, "weapons.rifle.ranges.short = '1 hex'"),
        ("weapons.rifle.multiplier", "2.5", "weapons.rifle.multiplier = 2.5"),
        ("weapons.rifle.multiplier", Fraction(7, 3), "weapons.rifle.multiplier = '7/3'"),
        ("weapons.rifle.automatic", "Yes", "weapons.rifle.automatic = true"),
        ("weapons.rifle.tags", "long, old", "weapons.rifle.tags = ['long', 'old']"),
        ("weapons.Mk. 2.cost", "1,000", "weapons.'Mk. 2'.cost = 1000"),
        ("weapons.'mk. 2'.cost", "+2", "weapons.'Mk. 2'.cost = 2"),
        ("columns.weapons.cost.default", "9", "columns.weapons.cost.default = 9"),
        ("inputs.skill.default", "4", "inputs.skill.default = 4"),
        ("inputs.stationary.default", "yes", "inputs.stationary.default = true"),
        ("bands.long.modifier", "−1", "bands.long.modifier = -1"),
        ("bands.long.limit", "long * 2", "bands.long.limit = 'long * 2'"),
        ("modifiers.range.enabled", "no", "modifiers.range.enabled = false"),
        ("modifiers.aim.cap", "5", "modifiers.aim.cap = 5"),
        ("lookups.wind.1", "7", "lookups.wind.1 = 7"),
        ("settings.maximum_range", "Sniping", "settings.maximum_range = 'sniping'"),
        ("units.hex.size", "10", "units.hex.size = 10"),
    ],
)
def test_a_changed_value_is_a_last_file(key, typed, toml):
    base = house(BASE)
    before = repr(base._tables)
    changed, written = base.with_values({key: typed}), rb.parse_ruleset(f"extends = 'b'\n{toml}", {"b": base})
    assert changed._tables == written._tables != base._tables
    assert repr(base._tables) == before
    inputs = shot("weapon=mk.2 distance=140m aim=9")
    assert changed.odds(inputs).means == written.odds(inputs).means


def test_derived_values_follow_and_changes_add_up():
    changed = house(BASE).with_values({"weapons.rifle.ranges.long": "40 hex"}).with_values({"weapons.rifle.cost": 1})
    assert list(changed.ranges({"weapon": "Mk. 2"}, "hex").limits.values()) == [6, 15, 40, 200, 300]
    assert changed.weapons["Mk. 2"].cost == 1


def test_a_changed_value_is_no_stand_in_and_keeps_the_examples():
    changed = rules("mechwarrior").with_values({"weapons.rifle.damage": "3d6"})
    assert not changed.origin("weapons", "rifle", "damage").stand_in
    assert changed.examples == rules("mechwarrior").examples != ()
    assert run("check simple --set roll.number=9").status == 1


@pytest.mark.parametrize(
    ("key", "typed", "words"),
    [
        ("wepons.rifle.damage", "d6", "Did you mean 'weapons'"),
        ("weapons.rifel.damage", "d6", "Did you mean 'rifle'"),
        ("weapons.rifle.damge", "d6", "Did you mean 'damage'"),
        ("weapons.rifle.ranges.lnog", "5 m", "Did you mean 'long'"),
        ("modifiers.aimm.value", "1", "Did you mean 'aim'"),
        ("lookups.wind.-1", "1", "unknown key '-1'"),
        ("weapons.rifle.damage.text", "1", "unknown key 'text'"),
        ("weapons", "{ new = { like = 'rifle' } }", "unknown key 'new'"),
        ("weapons.rifle", "2", "is a whole table"),
        ("weapons.rifle.damage", "lots", "expected dice"),
        ("weapons.rifle.ranges.long", "40", "needs a unit"),
        ("weapons.rifle.automatic", "maybe", "expected yes or no"),
        ("plugins", "fma", "own file"),
    ],
)
def test_a_misspelt_key_or_a_bad_value_is_an_error(key, typed, words):
    with pytest.raises(rb.InputError) as error:
        house(BASE).with_values({key: typed})
    assert error.value.about == key
    assert words in str(error.value)


@pytest.mark.parametrize(
    ("key", "typed", "words"),
    [("weapons.rifle.ranges.long", "1 m", "out of order"), ("modifiers.aim.value", "skil", "Did you mean 'skill'")],
)
def test_changed_rules_are_checked_as_any_are(key, typed, words):
    with pytest.raises(rb.RulesetError, match=words):
        rules("mechwarrior").with_values({key: typed})


@pytest.mark.parametrize(
    ("changes", "chance"),
    [
        ({"steps.roll.die.roll": "d12"}, Fraction(9, 12)),
        ({"steps.roll.die": "5"}, 1),
        ({"steps.roll.hit.enabled": "yes"}, Fraction(1, 2)),
        ({"steps.roll.hit": "die >= 6"}, Fraction(1, 6)),
        ({"steps.roll.hit.when": "die < 6"}, Fraction(2, 6)),
    ],
)
def test_a_step_may_be_changed_in_either_form(changes, chance):
    game = rb.parse_ruleset("steps.roll = { die.roll = 'd6', hit = 'die >= 4' }", {})
    assert game.with_values(changes).odds({}).means["hits"] == chance


def test_a_pool_in_its_short_form_may_be_changed_and_no_inner_step_is_added():
    steps = "hits = 0\nread = { pools.ours = 'd6', steps.hits = 'hits + ours * (face >= 4)' }"
    game = rb.parse_ruleset(f"[steps.roll]\n{steps}", {})
    assert game.with_values({"steps.roll.read.pools.ours.times": "4"}).odds({}).means["hits"] == 2
    with pytest.raises(rb.InputError, match="Did you mean 'hits'"):
        game.with_values({"steps.roll.read.steps.hist.roll": "d6"})


@pytest.mark.parametrize("key", ["steps.roll.dei.roll", "steps.roll.die.rol"])
def test_a_misspelt_step_is_an_error(key):
    with pytest.raises((rb.InputError, rb.RulesetError), match="Did you mean"):
        rb.parse_ruleset("steps.roll = { die.roll = 'd6', hit = 'die >= 4' }", {}).with_values({key: "d8"})
