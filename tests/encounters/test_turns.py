"""Sides, conditions, aim, the referee's word, and fire that takes time to land."""

from pathlib import Path

import pytest

from encounters.playing import DUEL, GANGS
from helpers import run


def needs(game, text):
    return game.fact("target_number", f"{text} distance=5m")


def test_sides_stand_together_and_the_status_says_who_has_yet_to_act(duel):
    assert duel.status["sides"] == {"Hill": ["ada", "cy"], "vale": ["bo"]}
    duel.fire("shooter=ada target=bo distance=5m --dice 1")
    duel.do("aim cy bo")
    assert "Yet to act: bo." in duel.do("status").said
    duel.do("set bo damage=6")
    duel.do("advance")
    assert duel.status["yet_to_act"] == ["ada", "cy"]


def test_conditions_tell_in_shots_by_a_unit_and_at_it(duel):
    assert "bo is now bruised." in duel.attack("shooter=ada target=bo distance=5m --dice 6,3").said
    assert duel.unit("bo")["conditions"] == ["bruised"]
    assert [needs(duel, "shooter=bo target=ada"), needs(duel, "shooter=ada target=bo")] == [6, 3]
    assert needs(duel, "shooter=bo target=ada dazed=no") == 4
    duel.do("set bo damage=-1")
    assert needs(duel, "shooter=bo target=ada") == 4


def test_a_unit_that_is_out_may_be_shot_at_and_does_nothing(duel):
    duel.do("set ada damage=6")
    assert "ada is out (felled)" in duel.refuses("shooter=ada target=bo distance=5m")
    assert [duel.do(step).status for step in ("aim ada bo", "reload ada")] == [1, 1]
    duel.fire("shooter=bo target=ada distance=5m --dice 6,1")
    duel.do("set ada grit=8")
    assert duel.attack("shooter=ada target=bo distance=5m").status == 0


def test_aim_builds_up_once_a_turn_to_its_limit_at_one_target_and_is_spent(duel):
    built = []
    for step in ("aim ada bo", "aim ada bo", "advance 2", "aim ada bo", "advance", "aim ada bo"):
        assert duel.do(step).status == 0
        built.append(4 - needs(duel, "shooter=ada target=bo"))
    assert built == [1, 1, 1, 2, 2, 2]
    assert [needs(duel, f"shooter=ada {other}") for other in ("target=cy", "", "target=bo aim=0")] == [4, 4, 4]
    duel.do("aim ada cy")
    assert [needs(duel, f"shooter=ada target={name}") for name in ("bo", "cy")] == [4, 3]
    duel.fire("shooter=ada target=bo distance=5m --dice 1")
    assert (needs(duel, "shooter=ada target=cy"), duel.do("replay").status) == (4, 0)


def test_fma_aims_with_one_action_and_heavy_gear_not_at_all(start):
    game = start()
    game.do("aim ronnie joe")
    assert game.fact("defence_die", "shooter=ronnie target=joe distance=60m") == 6  # Band 2, not band 3.
    game = start("heavy-gear", "units.a.weapon = 'mrp-9'\nunits.b = {}")
    assert "no aiming" in game.do("aim a b").said


ARCHERS = """
units.archer = { weapon = "bow", skill = 60, ammo = 5 }
units.sniper = { weapon = "rifle", skill = 80, ammo = 5 }
"""
ARROW = "shooter=archer target=sniper distance=75m"  # It flies for three jiffies.
BULLET = "shooter=sniper target=archer distance=75m"


def test_a_missile_wounds_when_it_lands_even_if_its_shooter_has_fallen(start):
    game = start("basis", ARCHERS)
    game.fire(f"{ARROW} --dice 1,1,6")
    game.do("set archer damage=999")
    game.do("advance 2")
    assert game.unit("sniper")["damage"] == 0
    assert "reached sniper at jiffy 3: hits 1, damage 6" in game.do("advance 9").said
    game.do("advance")
    assert (game.unit("sniper")["damage"], game.do("replay").status) == (6, 0)


@pytest.mark.parametrize(("aim", "fired"), [(2, 1), (3, 1), (4, 0)])
@pytest.mark.parametrize("steps", [["advance 9"], ["advance"] * 9])
def test_a_shooter_who_falls_while_aiming_never_fires(start, aim, fired, steps):
    Path("frail.toml").write_text("extends = 'basis'\nconditions.pierced = { when = 'taken.damage >= 6', out = true }")
    game = start("frail.toml", ARCHERS)
    game.fire(f"{ARROW} --dice 1,1,6")
    game.fire(f"{BULLET} aim={aim} --dice 1,1,1,1")
    for step in steps:
        game.do(step)
    assert (game.unit("archer")["hits"], game.unit("sniper")["ammo"]) == (fired, {"rifle": 5 - fired})


def test_basis_aim_builds_up_with_the_clock_once_the_weapon_is_ready(start):
    game = start("basis", ARCHERS)
    game.do("aim sniper archer")
    game.do("advance 4")
    fired = game.fire(f"{BULLET} --dice 100")["attacks"][0]["facts"]
    assert (fired["chance"], fired["fired_at"]) == (80 * 120 // 100, 4)
    assert "cannot aim before jiffy 6" in game.do("aim sniper archer").said
    game.do("advance")
    assert game.status["yet_to_act"] == ["archer"]


def test_the_latest_word_on_the_wind_stands(start):
    game = start("basis", ARCHERS)
    chances = []
    for step in ("wind=-20", "", "set sniper wind=-40", "", "wind=-10", "ground wind=-30", "wind=0", ""):
        typed = step if step.startswith("wind") else ""
        if step != typed:
            assert game.do(step).status == 0
        chances.append(game.fire(f"{BULLET} {typed} --dice 100")["attacks"][0]["facts"]["chance"])
        game.do("reload sniper")
        game.do("advance 3")
    assert chances == [60, 65, 40, 45, 70, 50, 80, 80]


def test_a_sign_adjusts_a_count(duel):
    for step in ("damage=1", "damage=+4", "damage=-2 ammo=-1", "ammo.sling=+3"):
        assert duel.do(f"set ada {step}").status == 0
    assert (duel.unit("ada")["damage"], duel.unit("ada")["ammo"]) == (3, {"sling": 6})
    assert "below 0" in duel.do("set ada damage=-4").said
    assert "no count yet" in duel.do("set bo ammo=+1").said


SIDELESS = """
inputs.prone.type = "flag"
inputs.knack.type = "whole"
inputs.plate.type = "whole"
modifiers.prone = { only_if = "prone", value = 1 }
modifiers.knack.value = "-knack"
modifiers.plate = { subject = "damage", value = "-plate" }
"""


def test_a_unit_that_never_shoots_is_refused_a_value_with_no_side(start):
    Path("duel.toml").write_text(DUEL + SIDELESS)
    game = start("duel.toml", f"{GANGS}units.post = {{}}")
    assert 'of = "target"' in game.do("set post prone=yes").said
    Path("posts.toml").write_text("ruleset = 'duel.toml'\nunits.post.prone = true")
    assert "units.post.prone: would never count" in run("encounter new other.toml --roster posts.toml").said


@pytest.mark.parametrize("value", ["prone=yes", "plate=1"])
def test_a_value_with_no_side_that_would_shelter_its_unit_is_never_dropped(start, value):
    Path("duel.toml").write_text(DUEL + SIDELESS)
    game = start("duel.toml", GANGS)
    game.do(f"set bo {value}")
    assert 'of = "target" or of = "shooter"' in game.refuses("shooter=ada target=bo distance=5m", 2)
    assert game.fire(f"shooter=ada target=bo distance=5m {value} --dice 1")
    assert "counts in its own shots" in game.attack("shooter=bo target=ada --dice 1").said
    assert game.do("replay").status == 0


def test_a_value_with_no_side_that_helps_a_shot_is_its_own_units(start):
    Path("duel.toml").write_text(DUEL + SIDELESS)
    game = start("duel.toml", GANGS)
    game.do("set bo knack=1")
    shots = ("shooter=bo target=ada", "shooter=ada target=bo")
    assert [game.fact("target_number", f"{shot} distance=5m") for shot in shots] == [3, 4]


def test_a_unit_that_is_out_blocks_no_line_of_fire(start):
    game = start("fma", "units.a = { weapon = 'saw', at = [0, 0] }\nunits.b.at = [3, 0]\nunits.c.at = [6, 0]")
    assert game.fire("shooter=a target=c --dice 1,1,4")["attacks"][0]["target"] == "b"
    game.do("set b kills=1")
    assert [game.fire(f"shooter=a target={name} --dice 1,1,4")["attacks"][0]["target"] for name in "cb"] == ["c", "b"]


def test_woods_shelter_a_unit_and_do_not_hinder_it(start):
    game = start("mechwarrior", "units.a.weapon = 'rifle'\nunits.b = { weapon = 'rifle', heavy_woods = '10 m' }")
    at_b, by_b, clear = (
        game.fact("target_number", f"{shot} distance=20m") for shot in ("shooter=a target=b", "shooter=b", "shooter=a")
    )
    assert at_b > by_b == clear


def test_the_distance_between_two_units_is_remembered(duel):
    duel.fire("shooter=ada target=bo distance=12m --dice 1")
    assert duel.fire("shooter=bo target=ada --dice 1")["attacks"][0]["distance"] == 12
    assert "distance: is missing" in duel.refuses("shooter=cy target=ada", 2)
    duel.do("set bo distance.ada=31m")
    assert "31 m" in duel.refuses("shooter=ada target=bo")


def test_units_on_a_map_give_the_distances_and_take_a_spray(start):
    units = "units.a = { weapon = 'saw', at = [0, 0] }\nunits.b.at = [6, 0]\nunits.c = { at = [9, 9], armour = 'full' }"
    game = start("fma", units)
    assert game.fire("shooter=a target=b --dice 1,1,4")["attacks"][0]["distance"] == 6
    game.do("set c at=7,1.2")
    spray = "spray.band=1 spray.toward=6.5,0.6 spray.width=1"
    fired = game.fire(f"shooter=a mode=auto rounds=8 {spray} --dice 8,1,4,1,8,4")
    assert {each["target"]: each["facts"]["armour_die"] for each in fired["attacks"]} == {"b": 4, "c": 8}
    assert [game.unit(name)["suppressions"] for name in "bc"] == [1, 1]
    game.do("ground walls=[[[3,-5],[3,5]]]")
    assert "wall" in game.refuses("shooter=a target=b")
    assert game.do("replay").status == 0


def test_the_log_explains_each_number_as_it_was(duel):
    duel.do("aim ada bo")
    duel.fire("shooter=ada target=bo distance=5m --dice 3,2")
    Path("duel.toml").unlink()
    said = duel.do("log --last 1").said
    assert said.startswith("2 Turn 1: ada fires sling at bo")
    for part in ("Aim -1", "Needs 3 or more", "d6: 3", "d4: 2"):
        assert part in said
