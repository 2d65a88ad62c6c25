from fractions import Fraction
from math import ceil, floor

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rangeband as rb
from helpers import house, rules

SHOT = {"weapon": "rifle", "distance": "110 m", "skill": 5, "aim": 2, "stationary": True}


def value(formula):
    lookup = "lookups.by_band = { short = 1, medium = 2, long = 3, extreme = 4, maximum = 5 }"
    ruleset = house(f"{lookup}\n[modifiers.x]\nonly_if = true\nvalue = '''{formula} '''")
    return next(line.value for line in ruleset.prepare(SHOT).attacks[0].modifiers if line.id == "x")


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("min(4, skill // 2)", 2),
        ("−skill % 3", 1),
        ("ceil(50 * 1.1)", 55),
        ("floor(-skill / 2)", -3),
        ("2 * stationary", 2),
        ("distance // '4 hex'", 5),
        ("ceil(distance / weapon.ranges.short)", 4),
        ("floor(distance, '25 m') == '100 m'", 1),
        ("1 < aim ≤ 2 != skill", 1),
        ("band >= 'medium' and band < 'extreme'", 1),
        ("weapon in ('Laser Rifle', 'rifle') and band not in ['short']", 1),
        ("7 if sight or weapon.automatic else 8", 8),
        ("given(base_target)", 0),
        ("settings.maximum_range == 'always'", 1),
        ("by_band[band] + dex_number[dex + 2]", 10),
        ("subtotal", 3),
    ],
)
def test_values(formula, expected):
    assert value(formula) == expected


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("__import__('os')", "unknown function"),
        ("skill.__class__", "not allowed"),
        ("weapon.__class__", "unknown key"),
        ("[n for n in skill]", "not allowed"),
        ("9 ** 9 ** 9", "not allowed"),
        ("'a' * 999999999", "expected a distance"),
        ("1e999999999", "cannot read"),
        ("-" * 60 + "1", "nested deeper"),
        ("1+" * 600 + "1", "longer than"),
        ("skil", "Did you mean 'skill'"),
        ("band == 'extrem'", "Did you mean 'extreme'"),
        ("band == 'short' or 'long'", "always true"),
        ("skill = 2", "write =="),
        ("skill / 2", "say how to round"),
        ("distance > 100", "give its unit"),
        ("1d6", "cannot roll dice"),
        ("true", "expected a number"),
        ("'heavy' in weapon.tags", "no entry has it"),
        ("band == long", "goes in quotes"),
        ("stationary == 'yes'", "name alone"),
        ("dex_number[band]", "no row for 'short'"),
        ("1 // (aim - 2)", "divides by zero"),
        ("base_target + 1", "was not given"),
        ("999999999 * 999999999 * skill", "past the limit"),
    ],
)
def test_mistakes_name_their_place(formula, words):
    with pytest.raises(rb.RulesetError, match=r"house\.toml: modifiers\.x\.value: ") as error:
        value(formula)
    assert words in str(error.value)


def grown(inner):
    operators = st.sampled_from(["+", "-", "*", "/", "//", "%", "<", ">=", "==", "!="])
    return (
        st.builds("({} {} {})".format, inner, operators, inner)
        | st.builds("{}({}, {})".format, st.sampled_from(["min", "max"]), inner, inner)
        | st.builds("{}({})".format, st.sampled_from(["abs", "floor", "ceil", "-"]), inner)
        | st.builds("({} if {} > 1 else {})".format, inner, inner, inner)
    )


@given(st.recursive(st.sampled_from(["skill", "aim", "dex"]), grown, max_leaves=7))
def test_arithmetic_is_pythons_on_fractions(formula):
    names = {"skill": Fraction(5), "aim": Fraction(2), "dex": Fraction(7), "floor": floor, "ceil": ceil}
    try:
        expected = floor(eval(formula.replace(" / ", " * one / "), names | {"one": Fraction(1)}))
    except ZeroDivisionError:
        with pytest.raises(rb.RulesetError, match="zero"):
            value(f"floor({formula})")
    else:
        assert value(f"floor({formula})") == expected


TOKENS = [
    "hits",
    "damage",
    "0",
    "2",
    "1.5",
    "'x'",
    "(",
    ")",
    "[",
    "]",
    ",",
    ".",
    "+",
    "-",
    "*",
    "/",
    "//",
    "%",
    "<",
    "==",
    "in",
    "not",
    "and",
    "if",
    "else",
    "min",
    "floor",
    "given",
    "true",
    "**",
    "é",
]


@given(st.lists(st.sampled_from(TOKENS), max_size=8).map(" ".join) | st.text(max_size=12))
def test_any_event_gives_a_chance_or_our_error(event):
    try:
        chance = rules("mechwarrior").odds(SHOT).probability(event)
    except rb.InputError:
        return
    assert 0 <= chance <= 1
