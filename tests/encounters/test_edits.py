"""A game file that somebody has edited keeps its state, or is refused. It never plays on with wrong totals."""

import re
from pathlib import Path

import pytest

from encounters.playing import DUEL, GANGS, edit

SHOT = "shooter=ronnie target=joe distance=60m"
WOUND = f"{SHOT} --dice 8,8,1,4,3"


def delete_action(game, number):
    """Delete an action, and then follow the error's advice."""
    head, *actions = game.path.read_text(encoding="utf-8").split("\n[[actions]]")
    del actions[number - 1]
    text = "\n[[actions]]".join([head, *actions])
    game.path.write_text(text, encoding="utf-8")
    assert game.do("status").status == 2
    game.path.write_text(text[: text.rindex("checksum")], encoding="utf-8")


def test_a_name_that_is_respelled_keeps_its_past(start):
    game = start()
    game.attack(WOUND)
    game.do("aim ronnie joe")
    edit("[units.ronnie]", "[units.Ronnie]")
    edit("[units.joe]", "[units.JOE]")
    assert (game.unit("Ronnie")["ammo"], game.unit("JOE")["wounds"]) == ({"saw": 29}, 1)
    assert (game.unit("Ronnie")["aim"]["target"], game.status["yet_to_act"]) == ("JOE", ["JOE"])
    game.fire("shooter=ronnie target=joe --dice 1,1,4")
    assert (game.unit("Ronnie")["ammo"], game.do("replay").status) == ({"saw": 28}, 0)
    assert [game.do("undo").status for _ in range(3)] == [0, 0, 0]
    assert (game.unit("Ronnie")["ammo"], game.unit("JOE")["wounds"]) == ({"saw": 30}, 0)


def test_a_new_name_is_refused_until_it_is_changed_throughout(start):
    game = start()
    game.attack(WOUND)
    edit("[units.joe]", "[units.joseph]")
    assert "'joe' has a past" in game.refuses("shooter=ronnie distance=6m", 2)
    game.path.write_text(re.sub(r"\bjoe\b", "joseph", game.path.read_text(encoding="utf-8")), encoding="utf-8")
    assert game.unit("joseph")["wounds"] == 1


def test_a_second_copy_of_a_weapon_refills_nothing(start):
    game = start("heavy-gear", "units.a = { weapon = 'mrp-9', ammo = 3 }")
    game.fire("shooter=a distance=6in rof=1 --dice 1,1,6,6")
    edit('weapon = "mrp-9"', 'weapons = ["mrp-9", "mrp-9"]')
    assert (game.unit("a")["ammo"], game.unit("a")["out_of_ammo"]) == ({"mrp-9#1": 2, "mrp-9#2": 3}, ["mrp-9#1"])
    game.do("advance")
    edit('weapons = ["mrp-9", "mrp-9"]', 'weapon = "mrp-9"')
    assert (game.unit("a")["ammo"]["mrp-9"], game.unit("a")["out_of_ammo"]) == (2, ["mrp-9"])


def test_a_deleted_action_leaves_no_trace_in_the_totals(start):
    game = start()
    game.attack(f"{SHOT} mode=auto rounds=8 --dice 8,12,1,4,3,1,12,5")
    game.attack(WOUND)
    game.do("set joe wounds=+2 suppressions=7")
    delete_action(game, 1)
    totals = []
    for _ in range(3):
        totals.append(
            (game.unit("ronnie")["ammo"]["saw"], game.unit("joe")["wounds"], game.unit("joe")["suppressions"])
        )
        game.do("undo")
    assert totals == [(29, 3, 7), (29, 1, 1), (30, 0, 0)]


def test_an_action_that_rests_on_a_deleted_one_is_refused(start):
    game = start("basis", "units.a = { weapon = 'bow', skill = 70 }\nunits.b = {}")
    game.fire("shooter=a target=b distance=75m --dice 1,1,6")
    game.do("advance 3")
    delete_action(game, 1)
    ran = game.do("status")
    assert (ran.status, "action 1: rests on units.a.volleys" in ran.said) == (2, True)


@pytest.mark.parametrize("header", ["[[ actions ]]", "  [[actions]] # mine"])
def test_a_header_as_people_space_it(start, header):
    game = start()
    game.attack(WOUND)
    edit("[[actions]]", header)
    assert (game.do("undo").status, game.unit("joe")["wounds"]) == (0, 0)


def test_a_value_whose_input_has_left_the_rules_is_named_and_can_be_taken_back(start):
    Path("duel.toml").write_text(f"{DUEL}inputs.tired = {{ type = 'flag', of = 'shooter' }}\ninputs.fog.type = 'flag'")
    game = start("duel.toml", GANGS)
    assert [game.do(step).status for step in ("set ada tired=yes", "ground fog=yes")] == [0, 0]
    Path("duel.toml").write_text(DUEL)
    assert "ada has tired, which these rules lack" in game.refuses("shooter=ada distance=5m", 2)
    assert game.do("set ada tired=").status == 0
    assert "unknown input 'fog'" in game.refuses("shooter=ada distance=5m", 2)
    assert game.do("ground fog=").status == 0
    assert game.attack("shooter=ada distance=5m").status == 0


def test_an_action_that_says_nothing_still_reads_once_it_is_written_again(start):
    game = start()
    game.do("set joe hits=+1")
    game.do("set joe hits=+2")
    edit('says = "Turn 1: the referee gives joe hits=+2."', 'says = ""')
    delete_action(game, 1)
    assert [game.do(step).status for step in ("advance", "log")] == [0, 0]


def test_an_action_that_has_lost_its_old_values_is_refused(start):
    game = start()
    game.attack(WOUND)
    game.do("advance")
    edit('was.acted = ["ronnie"]', "")
    assert "action 2: was: is missing" in game.refuses(SHOT, 2)


@pytest.mark.parametrize("value", ["2020-01-01", "01:01:00", "2020-01-01 01:01:00"])
def test_a_date_among_an_actions_inputs_is_text_in_the_logs_json(start, value):
    game = start()
    game.attack(WOUND)
    edit('distance = "60m"', f"distance = {value}")
    assert game.do("log --json").json["actions"][0]["inputs"]["distance"] == value
