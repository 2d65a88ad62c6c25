"""A plugin adds to encounters from a module that start-up never imports."""

from pathlib import Path

from helpers import run

PLUGIN = """
import rangeband as rb

@rb.hookimpl
def declare():
    return rb.Declaration(tools={"encounter": "legs_of_darts"})
"""
HOOKS = """
import rangeband as rb
from rangeband_encounters import Fired, Marked, Tracking

@rb.hookimpl
def encounter_declare():
    return Tracking(tick="leg")

@rb.hookimpl
def encounter_inputs(order, time):
    if order.shooter.marks.get("shot_at") == time:
        raise rb.Refusal("once", "One shot a leg.")

@rb.hookimpl
def encounter_after(event, time):
    return Marked({"shot_at": time}) if isinstance(event, Fired) else None
"""
SHOT = "shooter=a target=b distance=100m --dice 6,6,2,3 --plugin darts.py"


def test_hooks_in_a_module_of_their_own(start, monkeypatch):
    game = start("simple", "units.a = { weapon = 'rifle', ammo = 4 }\nunits.b = {}")
    Path("darts.py").write_text(PLUGIN)
    Path("legs_of_darts.py").write_text(HOOKS)
    monkeypatch.syspath_prepend(Path.cwd())
    assert "a's rifle has 3 rounds left. b has now taken hits 1, damage 5." in game.attack(SHOT).said
    assert "One shot a leg" in game.refuses(SHOT)
    assert run("encounter advance game.toml --plugin darts.py").said.startswith("Leg 2")
    assert "2 rounds left" in game.attack(SHOT).said
