import io
from pathlib import Path
from unittest import mock

import pytest

from helpers import rules, run, shot
from rangeband_shots.ask import ask

RIFLE = "attack -r simple weapon=rifle distance=10m --ask --json"


@pytest.fixture(autouse=True)
def volley():
    Path("volley.toml").write_text("extends = 'simple'\nweapons.rifle = { attacks = 3, damage = 'd6' }")


def test_the_last_line_can_be_taken_back_as_often_as_wanted():
    ran = run(RIFLE.replace("simple", "volley.toml"), typed="undo\n6 6\n5\nundo\nU\n1 1\n4 4\n3\n1,2\n")
    assert ran.json["dice"] == [1, 1, 4, 4, 3, 1, 2]
    assert "nothing to take back" in ran.err


def test_one_line_serves_the_same_roll_of_several_attacks():
    ran = run(RIFLE.replace("simple", "volley.toml"), typed="6 6 1 1 5\n2\n4\n3\n")
    assert ran.json["dice"] == [6, 6, 2, 1, 1, 5, 4, 3]
    assert "attack 3 of 3: Roll 1d6 for the attack" in ran.err


def test_taking_back_a_handful_takes_back_all_of_it():
    ran = run(RIFLE.replace("simple", "volley.toml"), typed="6 6 6 6 6 6\nundo\n1 1 1 2 1 3\n")
    assert ran.json["dice"] == [1, 1, 1, 2, 1, 3]


def test_faces_that_no_roll_wanted_are_not_dropped_in_silence():
    ran = run(RIFLE, typed="1 1 1\n1 1 6 5\n")
    assert "expected 2 faces, got 3" in ran.err
    assert "Not needed for the attack: 6 5" in ran.err


def test_at_a_terminal_the_very_last_line_can_be_taken_back_too():
    terminal = io.StringIO("1 1\nwhat?\nundo\n1 2\n\n")
    terminal.isatty = lambda: True
    with mock.patch("sys.stdin", terminal):
        assert ask(rules("simple").prepare(shot("weapon=rifle distance=10m"))).faces == (1, 2)


def test_a_step_asks_for_its_whole_handful_by_name_and_says_whose_it_is():
    ran = run("attack -r symbol-dice weapon=sparker distance=2zones --ask --json", "Strike, star blank\nshield surge\n")
    assert ran.json["measures"]["damage"] == 1
    assert "Shooter: Roll 3 attack dice for the shot [strike, star, surge, blank]" in ran.err
    assert "Target: Roll 2 defence dice for the shields" in ran.err
