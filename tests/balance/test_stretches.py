from fractions import Fraction
from math import inf, isqrt
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rangeband as rb
from helpers import house, rules, run, shot, turning_rules
from rangeband_balance import compare, sweep

RIFLE = shot("weapon=rifle skill=5")
ROOT = """
import math
import rangeband as rb

@rb.hookimpl
def modifiers(shot, band):
    return [rb.Modifier("drop", "Drop", int(math.sqrt(shot.distance)) // 4)] if band.name == "long" else []
"""
HOOKS = {
    "plan": "@rb.hookimpl\ndef plan(shot):\n    return rb.Action([rb.Attack()] * (2 if shot.distance <= 10 else 1))",
    "damage": (
        "@rb.hookimpl(tryfirst=True)\ndef damage(shot):\n"
        "    return rb.Effect({'damage': 21}) if shot.distance <= 10 else None"
    ),
}


def texts(cells):
    return [cell.span.text("m") for cell in cells]


def holds(span, distance):
    return span.near <= (distance, False) < span.far


def answer(found, inputs):
    try:
        return found.odds(inputs).means
    except rb.Refusal as refusal:
        return refusal.rule


def said_by(cell):
    return cell.refused.rule if cell.refused else cell.means


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        (
            "modifiers.x = { value = 2, when = \"'100 m' < distance < '140 m'\" }",
            ["over 75 to 100 m", "over 100 to under 140 m", "140 to 150 m"],
        ),
        (
            "modifiers.x = { value = \"distance // '60 m'\", only_if = \"band == 'long'\" }",
            ["over 75 to under 120 m", "120 to 150 m"],
        ),
        (
            "modifiers.x = { value = 2, when = \"distance == '99.5 m'\" }",
            ["over 75 to under 99.5 m", "at 99.5 m", "over 99.5 to 150 m"],
        ),
    ],
)
def test_a_band_is_split_where_a_rule_turns(rule, expected):
    result = compare([rules("mechwarrior"), house(rule)], RIFLE)
    assert texts(cell for cell in result.cells_of("mechwarrior") if cell.band == "long") == expected


@given(turning_rules(), turning_rules(), st.lists(st.integers(0, 1300), min_size=1, max_size=12, unique=True))
def test_at_any_distance_the_row_the_listed_cell_and_the_step_agree_with_odds(first, second, quarters):
    both = [house(text, "simple") for text in (first, second)]
    distances = [Fraction(quarter, 4) for quarter in quarters]
    by_band = compare(both, {"weapon": "rifle"})
    listed = sweep(both, {"weapon": "rifle"}, {"distance": [f"{distance} m" for distance in distances]})
    for label, found in by_band.rulesets.items():
        fresh, rows, cells = found.traced(lambda _: None), by_band.cells_of(label), listed.cells_of(label)
        assert list(map(said_by, cells)) == [answer(fresh, cell.inputs) for cell in cells]
        for distance in [*distances, *(row.span.start for row in rows)]:
            expected = answer(fresh, {"weapon": "rifle", "distance": f"{distance} m"})
            found_rows = [said_by(row) for row in rows if holds(row.span, distance)]
            assert found_rows == ([expected] if distance <= 300 else [])
        for step in listed.stretches(cells):
            inside = step.start + (step.end - step.start) * Fraction(1, 3)
            assert said_by(step.cell) == answer(fresh, {"weapon": "rifle", "distance": f"{inside} m"})


@pytest.mark.parametrize("hook", HOOKS)
def test_any_hook_that_reads_the_distance_is_seen(hook):
    Path("near.py").write_text(f"import rangeband as rb\n{HOOKS[hook]}\n")
    found = rb.load_ruleset("mechwarrior", ["near.py"])
    near, far, *_ = sweep(found, shot("weapon=rifle skill=7"), {"distance": "bands"}).cells
    assert texts([near, far]) == ["0 to 10 m", "over 10 to 30 m"]
    listed = sweep(found, shot("weapon=rifle skill=7"), {"distance": "9m..12m"}).cells
    assert [cell.means["damage"] for cell in (near, far, *listed)] == [21, 10.5, 21, 21, 10.5, 10.5]


def test_listed_distances_work_each_band_out_once(monkeypatch):
    found, asked = rb.load_ruleset("mechwarrior"), []
    prepare = found.prepare
    monkeypatch.setattr(found, "prepare", lambda *given: asked.append(given) or prepare(*given))
    assert len(sweep(found, RIFLE, {"distance": "1m..1125m"}).cells) == 1125
    assert len(asked) == 5


def test_what_cannot_be_followed_is_shown_as_points_for_every_ruleset():
    Path("root.py").write_text(ROOT)
    result = compare(["mechwarrior", rb.load_ruleset("mechwarrior", ["root.py"])], RIFLE)
    points = [cell for cell in result.cells_of("mechwarrior + root.py") if cell.band == "long"]
    assert len(points) > 1
    assert all(cell.span.is_point for cell in result.cells if cell.band == "long")
    assert [cell.hit for cell in points] == [
        {2: Fraction(10, 36), 3: Fraction(6, 36)}[isqrt(c.at[0]) // 4] for c in points
    ]
    said = " ".join(str(result).split())
    assert "over 75 " not in said
    assert "over 30 to 75 m" in said
    assert "cannot be followed" in said


def test_a_question_that_reads_the_distance_gets_no_stretches():
    result = sweep("mechwarrior", RIFLE, {"distance": "bands"}, show="far = distance / '1 m'")
    assert [(cell.span.is_point, cell.shown["far"]) for cell in result.cells[:2]] == [(True, 30), (True, 75)]
    listed = sweep("mechwarrior", RIFLE, {"distance": "1m..3m"}, show="far = distance / '1 m'")
    assert [cell.shown["far"] for cell in listed.cells] == [1, 2, 3]


def test_a_band_with_no_limit_gets_its_point_too():
    endless = house("bands.beyond = { modifier = 5, limit = 'none' }", "simple")
    result = sweep(endless, {"weapon": "rifle"}, {"distance": "bands"}, ["damage > distance / '100 m'"])
    assert texts(result.cells) == ["at 50 m", "at 150 m", "at 300 m", "at 301 m"]


def test_a_last_band_with_no_limit():
    Path("open.toml").write_text("extends = 'simple'\nbands.beyond = { modifier = 5, limit = 'none' }")
    command = "compare -r simple -r open.toml weapon=rifle"
    assert "Newly legal: over 300 m." in run(command).said
    row = run(f"{command} --json --csv out.csv").json["rows"][-1]
    assert (row["hit_chance"], row["stretch"]["start"], row["stretch"]["end"]) == ("1/36", "300 m", None)
    assert ",300.0,,beyond," in Path("out.csv").read_text()
    assert sweep("open.toml", {"weapon": "rifle"}, {"distance": "bands"}).cells[-1].span.end == inf


def test_a_shot_that_is_refused_everywhere_is_one_row():
    (cell,) = sweep("fma", shot("weapon=pistol mode=auto"), {"distance": "bands"}).cells
    assert (cell.span.text("in"), bool(cell.refused)) == ("0 in or more", True)


def test_an_arrow_can_be_dodged_from_the_distance_that_it_flies_in_a_jiffy():
    inputs = {"weapon": "bow", "skill": 60, "defence": 30}
    cells = sweep(rules("basis"), inputs, {"distance": "bands"}).cells
    dodgeable = next(cell for cell in cells if cell.hit != Fraction(3, 5))
    assert (dodgeable.span.start, dodgeable.span.includes_start, dodgeable.hit) == (25, True, Fraction(11, 25))


def test_progress_ends_at_the_true_count():
    told = []
    result = sweep("basis", {"skill": 50}, {"weapon": "all", "distance": "bands"}, progress=lambda *n: told.append(n))
    assert [done for done, _ in told] == list(range(1, len(result.cells) + 1))
    assert told[-1][1] == len(result.cells)
