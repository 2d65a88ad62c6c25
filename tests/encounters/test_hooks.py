"""Plugins compose in an encounter, loose ones too."""

from pathlib import Path

import pytest

from encounters.playing import SQUAD
from rangeband_encounters import Table
from rangeband_rosters import load_roster

IMPORTS = "import rangeband as rb\nfrom rangeband_encounters import *\n"
HOT_BARRELS = """
@rb.hookimpl
def encounter_inputs(order):
    return {"modifier": order.shooter.marks.get("heat", 0)}

@rb.hookimpl
def encounter_after(unit, event):
    if isinstance(event, Fired):
        return Marked({"heat": unit.marks.get("heat", 0) + 1}, ["The barrel warms."])
    if isinstance(event, Reloaded):
        return Marked({"heat": None})
"""
FLAME = "shooter=a target=b distance=10m --dice 6,6,1,1"


def plugin(text):
    Path("loose.py").write_text(IMPORTS + text)
    return "--plugin loose.py"


def test_a_loose_plugin_has_its_say_beside_the_games_own(start):
    game, loose = start("mechwarrior", "units.a.weapon = 'flamer'\nunits.b = {}"), plugin(HOT_BARRELS)
    cold = game.fact("target_number", "shooter=a distance=10m")
    said = game.attack(f"{FLAME} {loose}").said
    assert "Fire in the hex" in said
    assert "The barrel warms." in said
    assert game.fact("target_number", f"shooter=a distance=10m {loose}") == cold + 1
    game.do(f"reload a {loose}")
    assert ("heat" in game.unit("a"), len(game.unit("a")["fires_lit"])) == (False, 1)
    assert game.do(f"replay {loose}").status == 0


@pytest.mark.parametrize("from_the_start", [True, False])
def test_a_game_is_not_played_on_without_its_plugin(start, from_the_start):
    game, loose = start(), plugin(HOT_BARRELS)
    game.do(f"new --roster roster.toml --force {loose}" if from_the_start else f"advance {loose}")
    assert "played with the plugin loose" in game.refuses("shooter=joe distance=2m", 2)
    assert [game.do(step).status for step in ("advance", "replay", "status", "log")] == [2, 2, 0, 0]
    assert game.do(f"advance --plugin {Path('loose.py').resolve().as_posix()}").status == 0


@pytest.mark.parametrize(
    ("hook", "answer", "says"),
    [
        ("encounter_after", "1 / 0", "ZeroDivisionError"),
        ("encounter_after", "['words']", "expected Marked"),
        ("encounter_after", "Marked(says='one')", "a list of sentences"),
        ("encounter_after", "Marked({'seen': {1}})", "a set cannot be kept"),
        ("encounter_orders", "[]", "one Order or more"),
    ],
)
def test_a_fault_is_blamed_on_its_plugin_and_nothing_is_recorded(start, hook, answer, says):
    loose = plugin(f"@rb.hookimpl\ndef {hook}():\n    return {answer}")
    said = start().refuses(f"shooter=joe distance=2m {loose}", 2)
    assert f"plugin 'loose.py', hook {hook}" in said
    assert says in said


@pytest.mark.parametrize(("arguments", "goes_back"), [("unit", True), ("time", False), ("time, back", True)])
def test_the_clock_is_not_put_back_under_marks_that_cannot_follow_it(arguments, goes_back):
    plugin(f"@rb.hookimpl\ndef encounter_after({arguments}):\n    pass")
    Path("squad.toml").write_text(f"ruleset = 'fma'\n{SQUAD}")
    assert Table.of(load_roster("squad.toml", plugins=["loose.py"])).can_go_back is goes_back
