import math
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from matplotlib.collections import QuadMesh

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
        ("odds -r mechwarrior weapon=rifle distance=200m", "Hits"),
        ("odds -r mechwarrior weapon=rifle distance=20m --samples 50 --measure damage", "Damage: at least"),
    ],
)
def test_every_shape_of_result_has_a_chart(command, word):
    ran = run(f"{command} --plot out.svg")
    assert (ran.status, ran.err) == (0, "")
    assert word in words_in("out.svg")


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
