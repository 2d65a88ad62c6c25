import math
import os
import subprocess
import sys
import warnings
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib.collections import QuadMesh

import rangeband as rb
from helpers import house, rules, run, shot
from rangeband_balance import compare, sweep
from rangeband_charts import plot_odds, plot_sweep, save

RIFLE = shot("weapon=rifle skill=3")
SCENE = """
weapon = "auto-shotgun"
mode = "auto"
walls = [[[6, 1], [6, 3]]]
spray = { band = 3, toward = [8, 0], width = 1 }
figures = [{ name = "$a$ & <b>", at = [7, 0] }, { name = "Baker", at = [7, -5] }]
"""


ROOT = """
import math
import rangeband as rb

@rb.hookimpl
def modifiers(shot):
    return [rb.Modifier("drop", "Drop", int(math.sqrt(shot.distance)) // 4)]
"""


def words_in(path):
    return [text.text for text in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


def words_of(figure):
    save(figure, "chart.svg", overwrite=True)
    return words_in("chart.svg")


def mesh_of(axes):
    return next(each for each in axes.collections if isinstance(each, QuadMesh))


def test_steps_break_where_the_bands_end_and_not_where_the_sweep_looked():
    figure = plot_sweep(sweep("mechwarrior", RIFLE, {"distance": "20m,200m"}))
    places, heights = figure.axes[0].lines[0].get_data()
    assert list(places) == [20, 30, 30, 75, 75, 150, 150, 200]
    assert list(heights[::2]) == [30 / 36, 21 / 36, 10 / 36, 0]
    assert {"distance (m)", "Chance to hit", "medium", "long", "extreme"} <= set(words_of(figure))


def test_a_stand_in_that_only_a_step_rests_on_is_named():
    result = sweep("mechwarrior", RIFLE, {"distance": "20m,200m"})
    assert "weapons.rifle.ranges.medium" not in result.stand_ins
    assert "weapons.rifle.ranges.medium" in " ".join(words_of(plot_sweep(result)))


def test_overlaid_rulesets_differ_in_more_than_colour_and_a_refusal_is_a_gap():
    figure = plot_sweep(compare(["mechwarrior-basic", "mechwarrior"], RIFLE))
    basic, variant = figure.axes[0].lines[:2]
    assert basic.get_linestyle() != variant.get_linestyle()
    assert (math.isnan(basic.get_ydata()[-1]), variant.get_ydata()[-1]) == (True, 0)
    assert [text.get_text() for text in figure.legends[0].texts] == ["mechwarrior-basic", "mechwarrior"]


def test_two_numbers_make_a_heat_map():
    result = sweep("basis", shot("weapon=rifle distance=100m"), {"skill": [60, 20, 40], "aim": "0..12:4"})
    heights = mesh_of(plot_sweep(result).axes[0]).get_array()
    assert heights.tolist() == [[0.2, 0.24, 0.28, 0.3], [0.4, 0.48, 0.56, 0.6], [0.6, 0.72, 0.84, 0.9]]
    assert len(plot_sweep(result, kind="lines").axes[0].lines) == 3


def test_a_heat_map_of_two_rulesets_adds_the_change_at_the_true_edges():
    longer = house("[weapons.rifle.ranges]\nlong = '40 hex'")
    result = compare([rules("mechwarrior"), longer], RIFLE, {"distance": "100m,300m", "aim": "0..2"})
    change = mesh_of(next(axes for axes in plot_sweep(result).axes if axes.get_title("left") == "The change"))
    assert change.get_coordinates()[0, :, 0].tolist() == [100, 150, 200, 300]
    assert change.get_array()[0].tolist() == [0, 10 / 36, 0]


@pytest.mark.parametrize(
    ("command", "word"),
    [
        ("compare -r heavy-gear-basic -r heavy-gear weapon=mrp-18 distance=6in linked=2", "heavy-gear-basic"),
        ("compare -r simple -r simple", "simple (2), rifle"),
        ("sweep -r fma distance=9in --vary weapon --vary mode --measure kills", "Mean kills"),
        ("sweep -r fma --vary weapon --vary distance=bands --chart heat", "sawed-off"),
        ("sweep -r fma weapon=pistol mode=auto --vary distance=1in..9in --measure kills", "distance (in)"),
        ("sweep -r fma weapon=pistol mode=auto --vary distance=1in..9in --vary modifier=0..3", "modifier"),
        (
            "sweep -r simple weapon=rifle distance=5m --vary skill=1..3 --samples 50",
            "Chance to hit, by skill (an estimate)",
        ),
        (
            "sweep -r simple weapon=rifle distance=5m --vary cover --samples 50 --event 'damage > 2'",
            "Chance of damage > 2",
        ),
        ("sweep -r simple weapon=rifle --vary distance=5m", "Chance to hit"),
        ("sweep -r simple weapon=rifle --vary distance=bands --until 'hits >= 2'", "Mean actions until hits >= 2"),
        (
            "sweep -r simple weapon=rifle --vary distance=9m,99m --vary weapons.rifle.damage=1..4",
            "weapons.rifle.damage",
        ),
        ("odds -r mechwarrior weapon=rifle distance=200m", "Hits"),
        ("odds -r mechwarrior weapon=rifle distance=20m --samples 50 --measure damage", "Damage: at least"),
    ],
)
def test_every_shape_of_result_has_a_chart(command, word):
    ran = run(f"{command} --plot out.svg")
    assert (ran.status, ran.err) == (0, "")
    assert word in words_in("out.svg")


def test_the_panels_of_one_quantity_share_a_scale():
    result = sweep("basis", shot("weapon=rifle distance=9m"), {"aim": "0..9", "skill": "10..90:10"})
    assert len({axes.get_ylim()[1] for axes in plot_sweep(result, "damage", "lines").axes}) == 1


def test_small_chances_fill_the_panel():
    figure = plot_sweep(sweep("basis", shot("weapon=rifle distance=9m"), {"skill": "1..10"}))
    assert 0.1 < figure.axes[0].get_ylim()[1] < 0.15


def test_panels_past_the_limit_are_counted(monkeypatch):
    monkeypatch.setattr("rangeband_charts.sweeps.MOST_PANELS", 2)
    figure = plot_sweep(compare(["fma", "fma"]))
    assert len(figure.axes) == 2
    assert "first 2 of 9 panels" in " ".join(words_of(figure))


def test_a_distribution_and_its_at_least_curve():
    odds = rules("basis").odds(shot("weapon=laser distance=5m skill=50 shots=2"))
    bars, curve = plot_odds(odds, "hits").axes
    assert [bar.get_height() for bar in bars.patches] == [0.25, 0.5, 0.25]
    assert list(curve.lines[0].get_ydata()) == [1, 0.75, 0.25]


def test_a_scene_gets_a_map_and_the_distribution():
    Path("scene.toml").write_text(SCENE)
    data = run("odds -r fma scene.toml --plot out.svg --json").json
    words = words_in("out.svg")
    missed, ways = map(int, data["targets"]["$a$ & <b>"]["measures"]["hits"]["0"].split("/"))
    assert {"cone", "wall", "danger space", "$a$ & <b>", "outside the cone", "x (in)", "Hits: at least"} <= set(words)
    assert any(word.startswith(f"hit {1 - missed / ways:.1%}") for word in words)


def test_a_users_text_stays_text():
    names = ["$\\frac$", "_hidden", "\x1b[2J", "<&>", "銃"]
    tagged = house("[inputs.tag]\ntype = 'text'")
    for vary in ({"tag": names}, {"tag": names, "aim": "0..2"}):
        words = words_of(plot_sweep(sweep(tagged, RIFLE | {"distance": "5m"}, vary)))
        shown = {word.strip().removeprefix("tag ") for word in words}
        assert {"$\\frac$", "_hidden", "\\x1b[2J", "<&>", "銃"} <= shown


def test_points_are_dots_and_no_line_joins_them():
    Path("root.py").write_text(ROOT)
    result = sweep(rb.load_ruleset("simple", ["root.py"]), {"weapon": "rifle"}, {"distance": "bands"})
    figure = plot_sweep(result)
    line, dots = figure.axes[0].lines[:2]
    assert list(dots.get_xdata()) == [cell.at[0] for cell in result.cells]
    assert all(near[0] == far[0] or math.isnan(near[1] + far[1]) for near, far in pairwise(line.get_xydata()))
    assert "cannot be followed" in " ".join(words_of(figure))


def test_a_band_with_no_limit_runs_to_the_edge():
    endless = house("bands.beyond = { modifier = 5, limit = 'none' }", "simple")
    axes = plot_sweep(sweep(endless, {"weapon": "rifle"}, {"distance": "bands"})).axes[0]
    assert axes.lines[0].get_xydata()[-2:].tolist() == [[300, 1 / 36], [375, 1 / 36]]
    assert axes.get_xlim() == (0, 375)


def test_units_make_a_heat_map():
    Path("roster.toml").write_text(
        "ruleset = 'mechwarrior'\nunits.a = { weapon = 'rifle', skill = 3 }\n"
        "units.b = { weapon = 'rifle', skill = 5, stationary = true }"
    )
    axes = plot_sweep(sweep(None, {"distance": "150m"}, ["target", "shooter"], roster="roster.toml")).axes[0]
    assert (axes.get_ylabel(), axes.get_xlabel()) == ("shooter", "target")
    assert mesh_of(axes).get_array().tolist() == [[10 / 36, 15 / 36], [21 / 36, 26 / 36]]


def test_damage_for_the_cost_as_sorted_bars_and_as_a_scatter():
    guns = "".join(
        f"weapons.long-gun-{n} = {{ like = 'rifle', damage = '{12 * n}', cost = {n * n} }}\n" for n in range(1, 9)
    )
    priced = house(f"columns.weapons.cost = {{ type = 'whole', default = 0 }}\n{guns}", "simple")
    vary = {"weapon": [f"long-gun-{n}" for n in range(8, 0, -1)]}
    bars = plot_sweep(sweep(priced, {"distance": "5m"}, vary, show="value = damage / weapon.cost").sorted("value"))
    assert [bar.get_width() for bar in bars.axes[0].patches] == [7 / n for n in range(1, 9)]
    scatter = plot_sweep(sweep(priced, {"distance": "5m"}, vary, show="weapon.cost"), "damage", "scatter")
    assert scatter.axes[0].lines[0].get_xydata().tolist() == [[n * n, 7 * n] for n in range(8, 0, -1)]
    assert {"long-gun-1", "long-gun-8", "Mean damage against weapon.cost"} <= set(words_of(scatter))


def font_with(letter):
    builder = FontBuilder(1000, isTTF=True)
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((400, 800))
    pen.lineTo((800, 0))
    pen.closePath()
    builder.setupGlyphOrder([".notdef", "letter"])
    builder.setupCharacterMap({ord(letter): "letter"})
    builder.setupGlyf(dict.fromkeys([".notdef", "letter"], pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys([".notdef", "letter"], (900, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "One Letter", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    builder.save("one.ttf")
    return os.path.abspath("one.ttf")


def test_a_name_in_chinese_gets_a_font_or_a_warning(monkeypatch):
    Path("house.toml").write_text("extends = 'simple'\nweapons.'銃'.like = 'rifle'", encoding="utf-8")
    command, fonts = "sweep -r house.toml distance=5m --vary weapon --force --json --plot", []
    monkeypatch.setattr("matplotlib.font_manager.findSystemFonts", lambda: fonts)
    assert "boxes for 銃" in run(f"{command} out.png").err
    assert run(f"{command} out.svg").err == ""
    result = sweep("house.toml", {"distance": "5m"}, "weapon")
    with pytest.warns(UserWarning, match="boxes for 銃"):
        save(plot_sweep(result), "boxes.png")
    fonts.append(font_with("銃"))
    assert run(f"{command} out.png").err == ""
    with warnings.catch_warnings(action="error"):  # matplotlib warns of a letter that it cannot draw.
        plot_sweep(result).savefig("direct.png")


def test_files():
    command = "odds -r simple weapon=rifle distance=5m --plot"
    assert run(f"{command} out.PNG").status == 0
    assert Path("out.PNG").read_bytes().startswith(b"\x89PNG")
    for file, cause in (("out.PNG", "--force"), ("out.pdf", ".svg or .png"), ("no/out.svg", "folder")):
        assert cause in run(f"{command} {file}").said
    assert run(f"{command} out.PNG --force").status == 0
    assert os.listdir() == ["out.PNG"]


def test_without_matplotlib_it_says_how_to_install_it():
    hidden = "import sys; sys.modules['matplotlib'] = None; from rangeband.cli import main; main()"
    command = [sys.executable, "-c", hidden, "sweep", "-r", "simple", "weapon=rifle", "--vary", "distance=5m"]
    assert subprocess.run(command, capture_output=True).returncode == 0
    ran = subprocess.run([*command, "--plot", "out.svg"], capture_output=True, text=True)
    assert ran.returncode == 2
    assert 'pip install ".[charts]"' in " ".join(ran.stderr.split())
