import math
from fractions import Fraction
from itertools import count, product
from pathlib import Path

import numpy as np
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rangeband as rb
from helpers import RULESETS, house, rules, run, shot
from rangeband_balance import limits, sweep

RIFLE = shot("weapon=rifle skill=3")


def two_dice_reach(number):
    return Fraction(sum(a + b >= number for a, b in product(range(1, 7), repeat=2)), 36)


@st.composite
def questions(draw):
    found = rules(draw(st.sampled_from(RULESETS)))

    def values(name):
        spec = found.inputs[name]
        if spec.type == "distance":
            return st.builds("{} {}".format, st.integers(0, 60), st.sampled_from(found.units.names[:2]))
        if spec.type == "whole":
            least = spec.min if spec.min is not None else -3
            return st.integers(least, min(least + 3, spec.max if spec.max is not None else least + 3))
        return st.booleans() if spec.type == "flag" else st.sampled_from(spec.choices)

    plain = [name for name, spec in found.inputs.items() if spec.type in ("flag", "whole", "distance", "choice")]
    needed = ["weapon", "distance", *(name for name in plain if found.inputs[name].required)]
    varied = draw(st.lists(st.sampled_from(plain), min_size=1, max_size=3, unique=True))
    vary = {name: draw(st.lists(values(name), min_size=1, max_size=3)) for name in varied}
    measure = draw(st.sampled_from(list(found.measures)))
    return found, {name: draw(values(name)) for name in needed}, vary, [f"{measure} >= 1 and hits < 2"]


@given(questions())
def test_every_cell_equals_odds_on_the_same_inputs(question):
    found, fixed, vary, events = question
    fresh = found.traced(lambda _: None)
    combinations = [fixed | dict(zip(vary, values, strict=True)) for values in product(*vary.values())]
    expected = []
    for inputs in combinations:
        try:
            odds = fresh.odds(inputs, events)
            means = {name: each.mean for name, each in odds.measures.items()}
            expected.append((None, means, odds.events, odds.distribution("hits").at_least(1)))
        except rb.Refusal as refusal:
            expected.append(((refusal.rule, refusal.reason), {}, {}, None))
        except rb.InputError:
            with pytest.raises(rb.InputError):
                sweep(found, fixed, vary, events)
            return
    cells = sweep(found, fixed, vary, events).cells
    assert [(cell.refused, cell.means, cell.events, cell.hit) for cell in cells] == expected


def test_rows_come_ruleset_by_ruleset_and_the_last_axis_is_fastest():
    result = sweep(["mechwarrior-basic", "mechwarrior"], RIFLE, {"distance": "150m,155m", "aim": [0, 3]})
    near = [two_dice_reach(9), two_dice_reach(6)]
    assert [cell.hit for cell in result.cells] == [*near, None, None, *near, 0, two_dice_reach(10)]
    assert result.cells[2].refused.rule == "out-of-range"


@pytest.mark.parametrize(
    ("ruleset", "typed", "values"),
    [
        ("basis", "aim=0..12:4", [0, 4, 8, 12]),
        ("basis", "aim=0..10:4", [0, 4, 8]),
        ("basis", "Aim = 0, 2..4, 9", [0, 2, 3, 4, 9]),
        ("basis", "aim=3..1", [3, 2, 1]),
        ("basis", "wind=-20..0:10", [-20, -10, 0]),
        ("basis", "wind=0..−20:−10", [0, -10, -20]),
        ("basis", "aim=1,500", [1, 500]),
        ("basis", "aim=5,1,000", [5, 1000]),
        ("basis", "aim=10,100,1,000", [10, 100, 1000]),
        ("basis", "aim=100, 1,500", [100, 1500]),
        ("basis", "aim=100;1,500", [100, 1500]),
        ("basis", "aim=1,000..2,000:500", [1000, 1500, 2000]),
        ("basis", "distance=500m,1,000m,1,500 metres", [500, 1000, 1500]),
        ("basis", "distance=0,100m", [0, 100]),
        ("basis", "distance=0..1km:500m", [0, 500, 1000]),
        ("basis", "distance=1,200m..1,500m:300m", [1200, 1500]),
        ("basis", "distance=0.1m..0.3m:0.1m", [Fraction(1, 10), Fraction(1, 5), Fraction(3, 10)]),
        ("basis", "cover=none,legs,legs+arms", ["none", "legs", "legs,arms"]),
        ("basis", "cover=[legs,arms],[head]", ["legs,arms", "head"]),
        ("basis", "cover=legs,arms;head", ["legs,arms", "head"]),
        ("basis", "target_velocity=0,0;5,-1", ["0,0", "5,-1"]),
        ("basis", "target_velocity=(0,0),(5,0)", ["0,0", "5,0"]),
        ("basis", "defense=none,30", [None, 30]),
        ("basis", "erratic", [False, True]),
        ("basis", "sight=all", ["none", "telescopic", "tracking"]),
        ("mechwarrior", "weapon=Laser Rifle,SMG", ["laser-rifle", "smg"]),
        ("mechwarrior", "distance=1hex..3hex", [1, 2, 3]),
        ("mechwarrior", "distance=2 hex,1 bt-hex,7m", [10, 30, 7]),
        ("fma", 'distance=1"..2":½"', [1, Fraction(3, 2), 2]),
        ("heavy-gear", "rof=0..1,full", [0, 1, "full"]),
    ],
)
def test_values_as_people_type_them(ruleset, typed, values):
    found = rules(ruleset)
    fixed = {"weapon": next(iter(found.weapons)), "distance": f"2 {found.units.default}"}
    result = sweep(found, fixed | ({"skill": 50} if ruleset == "basis" else {}), [typed])
    assert [cell.at[0] for cell in result.cells] == values


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("--vary distance=1m..5m:0m", "is 0"),
        ("--vary distance=9m..5m:1m", "swap the ends"),
        ("--vary distance=1m..5m:1", "needs a unit"),
        ("--vary distance=50,100,150m", "ambiguous"),
        ("--vary distance=37,5m", "needs a unit"),
        ("--vary aim=500,1,000,1,500", "mark thousands"),
        ("--vary aim=1..", "FROM..TO:STEP"),
        ("--vary aim=", "got nothing"),
        ("--vary aim", "needs its values"),
        ("--vary aim=0..1:0.5", "whole number"),
        ("--vary aim=-1..1", "0 or more"),
        ("--vary aims=1", "Did you mean 'aim'"),
        ("--vary aim.long=1", "has no parts"),
        ("--vary aim=1 --vary Aim=2", "varied twice"),
        ("--vary weapon=rifle,rifel", "Did you mean 'rifle'"),
        ("--vary target_velocity=1,2", "semicolons"),
        ("--vary distance=9km --event 'damag > 1'", "damage"),
        ("--vary aim=1 --measure damag", "Did you mean 'damage'"),
        ("--vary aim=1 --seed 1", "--samples"),
        ("--vary aim=1 --chart heat", "--plot"),
        ("--vary aim=1 sight=laser", "sight"),
        ("--vary distance=1m..1000000000m:1m", "1,000,000,000 cells"),
        ("--vary aim=1..1000 --vary skill=1..1000", "1,000,000 cells"),
        ("--vary aim=1..1000 --samples 1000000", "in all"),
        ("", "input to vary"),
    ],
)
def test_bad_input_names_its_cause(typed, cause):
    ran = run(f"sweep -r basis weapon=rifle distance=10m skill=50 {typed}")
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.said


@pytest.mark.parametrize("aims", [range(0, 3), (0, 1, 2), np.arange(3), pandas.Series([0, 1, 2]), iter([0, 1, 2])])
def test_python_sequences(aims):
    result = sweep("mechwarrior", RIFLE | {"distance": "150 m"}, {"aim": aims})
    assert [cell.hit for cell in result.cells] == [two_dice_reach(9), two_dice_reach(8), two_dice_reach(7)]


@pytest.mark.parametrize("aims", [range(10**30), count(), [0] * (limits.CELLS + 1)])
def test_endless_sequences_are_refused(aims):
    with pytest.raises(rb.LimitError, match="cells"):
        sweep("mechwarrior", RIFLE, {"aim": aims})


def test_a_vast_grid_of_bands_is_refused_from_its_first_part():
    with pytest.raises(rb.LimitError, match="some 1,000,000 cells"):
        sweep("mechwarrior", {"weapon": "rifle"}, {"skill": range(200_000), "distance": "bands"})


def test_values_that_the_shell_split():
    ran = run("sweep --vary distance=10 m..20 m:10 m -r basis skill=50 --vary wind=0, -5 weapon=bow --json")
    assert [(row["inputs"]["distance"], row["inputs"]["wind"]) for row in ran.json["rows"]] == [
        *product(["10 m", "20 m"], [0, -5])
    ]


def test_a_caller_can_bound_the_work():
    inputs = shot("weapon=smg distance=10m skill=41")
    with pytest.raises(rb.LimitError, match="limit of 2"):
        sweep("basis", inputs, {"shots": [1, 2, 3]}, cells=2)
    with pytest.raises(rb.LimitError, match=r"shots=200: .*--samples"):
        sweep("basis", inputs, {"shots": [200]}, ["damage > 500"], work=10_000)


def test_a_long_action_has_its_means_and_its_chance_to_hit():
    cell = sweep("basis", shot("weapon=laser distance=10m skill=50"), {"shots": [5000]}).cells[0]
    assert cell.hit == 1 - Fraction(1, 2**5000)
    assert cell.means["ammo_used"] == 5000


def test_a_part_of_an_input_varies():
    figures = [{"name": "near", "at": [30, 0]}, {"name": "wide", "at": [30, 1.7]}]
    scene = {"weapon": "saw", "mode": "auto", "figures": figures, "spray": {"band": 3, "toward": [32, 0], "width": 1}}
    for widths in ("1,3,90", "1in,3in,90in", [1, 3, 90]):
        narrow, wide, refused = sweep("fma", scene, {"spray.width": widths}).cells
        assert "wide" in narrow.notes[0]
        assert not wide.notes
        assert refused.refused.rule == "spray-width"


def test_an_estimate_is_the_same_as_that_of_odds():
    result = sweep("mechwarrior", RIFLE, {"distance": "150m,30m"}, ["damage > 9"], samples=4000, seed=7)
    cell, odds = result.cells[0], rules("mechwarrior").odds(RIFLE | {"distance": "150m"}, samples=4000, seed=7)
    low, high = cell.intervals["hit_chance"]
    assert cell.means == odds.means
    assert low < two_dice_reach(9) < high < low + 0.03
    assert "An estimate from 4,000 rolls" in str(result)
    assert result.as_json()["exact"] is False
    assert result.rows[0]["hit_chance_low"] == low


def test_stretches_break_at_the_true_edges():
    result = sweep("mechwarrior", RIFLE, {"distance": "20m,200m"})
    steps = [(each.start, each.end, each.cell.hit) for each in result.stretches(result.cells)[1:]]
    assert steps == [
        (20, 30, two_dice_reach(5)),
        (30, 75, two_dice_reach(7)),
        (75, 150, Fraction(5, 18)),
        (150, 200, 0),
    ]


def test_a_stretch_under_the_minimum_range_is_refused():
    result = sweep("heavy-gear", {"weapon": "light-mortar"}, {"distance": "1in,6in,7in"})
    assert [(s.end, bool(s.cell.refused)) for s in result.stretches(result.cells)] == [(1, True), (6, True), (7, False)]


def test_rows_make_a_data_frame_with_numeric_columns():
    result = sweep("mechwarrior", RIFLE, {"distance": "150m,150.5m,2km", "stationary": "all"}, ["hits >= 1"])
    frame = pandas.DataFrame(result.rows)
    assert {"distance", "hit_chance", "P(hits >= 1)", "mean_damage"} <= set(frame.select_dtypes("number"))
    assert frame["distance"].tolist()[::2] == [150, 150.5, 2000]
    assert frame["hit_chance"][0] == pytest.approx(5 / 18)
    assert math.isnan(frame["hit_chance"][5])
    assert frame["refused"].notna().tolist() == [False] * 4 + [True] * 2


def test_an_input_cannot_take_another_column():
    result = sweep(house("[inputs.refused]\ntype = 'whole'"), RIFLE | {"distance": "5m"}, {"refused": [4]})
    assert (result.rows[0]["input_refused"], result.rows[0]["refused"]) == (4, None)


def test_a_csv_never_replaces_a_ruleset_and_a_replaced_input_is_named():
    Path("house.toml").write_text("extends = 'simple'")
    command = "sweep -r house.toml weapon=rifle distance=9m skill=2 --vary skill=1..3"
    assert run(f"{command} --csv house.toml --force").status == 2
    assert "skill is varied, so its fixed value was not used" in run(command).said
