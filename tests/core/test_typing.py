"""What people type gives the clean form's result, or a message that names the cause."""

from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rangeband as rb
from helpers import rules, run


@pytest.mark.parametrize(
    ("ruleset", "name", "forms", "value"),
    [
        ("mechwarrior", "distance", ["1000m", "1,000 m", "1 000 Metres", "1000\u00a0meters", "1km", "200 hexes"], 1000),
        ("fma", "distance", ['37.5"', "37.5”", "37.5″", "37½ inches", "37 1/2 in.", "75m", "37.5''"], Fraction(75, 2)),
        ("mechwarrior", "light_woods", ["0", 0], 0),
        ("mechwarrior", "stationary", ["yes", "True", "Y", "on", "1", 1, True], True),
        ("mechwarrior", "stationary", ["no", "FALSE", "0", False], False),
        ("mechwarrior", "modifier", ["-2", "−2", "– 2", -2, Decimal("-2.0"), -2.0], -2),
        ("mechwarrior", "weapon", ["Laser Rifle", "laser_rifle", " LASER-RIFLE "], "laser-rifle"),
        ("basis", "skill", ["60%", "+60"], 60),
        ("basis", "cover", ["legs,arms", "Legs, Arms", '["legs", "arms"]', ["legs", "arms"]], ("legs", "arms")),
        ("basis", "target_velocity", ["1.5,−2", "[1.5, -2]", [1.5, -2]], (Fraction(3, 2), -2)),
        ("heavy-gear", "rof", ["Full"], "full"),
    ],
)
def test_forms_of_one_value(ruleset, name, forms, value):
    assert [rules(ruleset).inputs.read({name: form})[name] for form in forms] == [value] * len(forms)


def test_spellings_of_a_name():
    assert rules("heavy-gear").inputs.read({"Armor": 9, "defense-dice": 3}) == {"armour": 9, "defence_dice": 3}


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("distance=12", "distance: '12' needs a unit"),
        ("distance=37,5m", "comma in '37,5' is ambiguous"),
        ("distance=0,500m", "ambiguous"),
        ("distance=-5m", "cannot be negative"),
        ("distance=5hx", "Did you mean 'hex'"),
        ("distance=1e999m", "unknown unit"),
        ("distance=5m aim=1.5", "aim: expected a whole number"),
        ("distance=5m aim=-2", "aim: expected 0 or more"),
        ("distance=5m aim=99999999999", "past the limit"),
        ("distance=5m stationary=maybe", "expected yes or no"),
        ("distance=5m stationery=yes", "Did you mean 'stationary'"),
        ("distance=5m aim=1 aim=2", "given twice"),
        ("distance = 5m", "no spaces at the ="),
        ("", "distance: is missing"),
        ("distance=5m --dice 7,1", "a d6 has no face '7'"),
        ("distance=5m --dice 6,6,1", "3d6 for damage"),
        ("distance=5m --dice 1,1,4", "leaves '4' over"),
        ("distance=5m --dice 1,1 --seed 3", "choose one"),
        ("distance=5m --dice 1,1 --dice 6,6", "--dice is given twice"),
        ("distance=5m stationary", "'stationary': expected a .toml file, or key=value"),
        ("gone.toml", "gone.toml: no such file"),
    ],
)
def test_mistakes(typed, words):
    ran = run(f"attack -r mechwarrior {typed} weapon=rifle")
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.said
    assert max(map(len, ran.err.splitlines())) <= 80


def test_words_that_the_shell_split():
    assert run("odds -r mechwarrior weapon=Laser Rifle distance=600 m --json").json["attacks"][0]["band"] == "extreme"


def test_a_situation_saved_by_notepad_with_the_command_line_winning():
    Path("shot.toml").write_bytes("\ufeffweapon = 'saw'\r\ndistance = '9 in'\r\narmor = 'full'\r\n".encode())
    assert run("odds -r fma shot.toml --json").json["attacks"][0]["facts"]["armour_die"] == 8
    assert run("odds -r fma shot.toml armour=power --json").json["attacks"][0]["facts"]["armour_die"] == 12


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"weapon = 'rifel'", "shot.toml: weapon: unknown choice 'rifel'"),
        (b"distance = 600m", "need quotes"),
        ("weapon = “rifle”".encode(), "straight quotes"),
        ("weapon = 'rifle'".encode("utf-16"), "not UTF-8"),
        ("aim =\u00a01".encode(), "non-breaking space"),
        (b"aim = inf", "aim: expected a number"),
    ],
)
def test_mistakes_in_a_situation(content, words):
    Path("shot.toml").write_bytes(content)
    assert words in run("odds -r mechwarrior shot.toml").said


@given(st.text('0123456789 ,./-½mhexin"', max_size=12) | st.text(max_size=8))
def test_any_text_is_a_distance_or_our_error(text):
    try:
        distance = rules("mechwarrior").inputs.read({"distance": text}).get("distance", 0)
    except rb.InputError:
        return
    assert isinstance(distance, int | Fraction)
    assert distance >= 0
