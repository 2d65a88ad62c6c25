import tomllib
from pathlib import Path

import pytest

import rangeband as rb
import rangeband_maps as maps
from helpers import ROOT, house, rules

STREET = {
    "weapon": "auto-shotgun",
    "mode": "burst",
    "at": [1, 1],
    "spray": {"band": 2, "toward": [9, 1], "width": 1},
    "walls": [[[3, 4], [5, 4.5]]],
    "figures": [{"name": "joe", "at": [6, 1]}, {"name": "pal", "at": [6, 2.25]}, {"name": "far", "at": [6, 9]}],
}
BARRAGE = tomllib.loads("""
weapon = "rifle"
target = "Ann"
figures = [{ name = "Ann", at = [30, 0] }, { name = "Bo", at = [33, 4] }, { name = "Cy", at = [60, 0] }]
""")


def with_plugin(source, ruleset="simple"):
    Path("loose.py").write_text(source)
    return rb.load_ruleset(ruleset, ["loose.py"])


def the_manuals_plugin():
    page = (ROOT / "docs/maps.md").read_text("utf-8")
    return page.split('```python title="blast.py"\n')[1].split("```")[0]


def test_fma():
    found = maps.map_of(rules("fma").prepare(STREET))
    assert (found.firer, found.walls) == ((1, 1), (((3, 4), (5, 4.5)),))
    assert found.figures == {"joe": (6, 1), "pal": (6, 2.25), "far": (6, 9)}
    assert found.areas == (maps.Area("cone", [(1, 1), (7, 0.5), (7, 1.5)]),)  # Band 2 ends at 6 in.
    assert found.circles == (maps.Circle("danger space", (6, 1), 1, around="joe"),)  # Half a base, and 2 x 0.25.
    assert found.lines == (maps.Line("line of fire", [(1, 1), (6, 1)]),)
    assert found.spared == {"far": "outside the cone"}


def test_a_shot_or_a_game_without_a_scene_has_no_map():
    assert maps.map_of(rules("fma").prepare({"weapon": "saw", "distance": "5 in"})) is None
    assert maps.map_of(rules("simple").prepare({"weapon": "rifle", "distance": "5 m"})) is None
    assert maps.table_top(rules("simple")) is None


def test_a_third_partys_game_has_a_map():
    game = with_plugin(the_manuals_plugin())
    prepared = game.prepare(BARRAGE)
    found = maps.map_of(prepared)
    assert list(prepared.targets) == ["Ann", "Bo"]
    assert found.circles == (maps.Circle("blast", (30, 0), 5, around="Ann"),)
    assert (found.spared, found.walls) == ({"Cy": "not fired at"}, ())
    assert maps.scene_inputs(game) == ("at", "figures", "target")
    assert maps.map_of(game.prepare(maps.table_top(game).first_scene)).circles


def test_a_loose_plugin_adds_to_a_games_map():
    source = "import rangeband as rb, rangeband_maps as maps\n@rb.hookimpl\ndef map_shapes():\n"
    game = with_plugin(source + "    yield maps.Area('smoke', [(0, 0), (1, 0), (0, 1)])", "fma")
    assert [area.label for area in maps.map_of(game.prepare(STREET)).areas] == ["cone", "smoke"]
    with pytest.raises(rb.PluginError, match=r"loose\.py.*map_shapes.*got str"):
        maps.map_of(with_plugin(source + "    yield 'smoke'", "fma").prepare(STREET))


@pytest.mark.parametrize("text", ["", "remove = ['weapons.saw']"])
def test_fmas_first_scene_can_be_fired(text):
    game = house(text, "fma")
    assert game.prepare(maps.table_top(game).first_scene).targets


def test_a_scenes_values_go_back_to_plain_data():
    values = rules("fma").inputs.read(STREET | {"figures": [{"name": "joe", "at": [6, 1.5], "dug_in": True}]})
    assert maps.scene_data(values["figures"]) == [{"name": "joe", "at": [6, 1.5], "dug_in": True}]
    assert maps.scene_data(values["spray"]) == {"band": "2", "toward": [9, 1], "width": 1}
