from fractions import Fraction
from math import sqrt

import pytest

import rangeband as rb
from helpers import house, rules, run, shot
from rangeband_balance import compare

SURE = shot("weapon=rifle distance=5m skill=7")
SWINGY = [rules("mechwarrior"), house("weapons.rifle.damage = '1d20'")]
NO_RANGE = """
measures = {{ red.label = "Red", blue.label = "Blue" }}
inputs.dice = {{ type = "whole", default = 1 }}
[steps.roll]
hit = "true"
red = {{ roll = "d2", times = "dice" }}
blue = {blue}
"""


def coins(blue):
    return rb.parse_ruleset(NO_RANGE.format(blue=blue), {})


def test_a_change_that_keeps_the_mean_moves_the_odds():
    result = compare(SWINGY, SURE)
    (found,) = result.findings
    (change,) = found.spreads
    assert (found.moved, found.moves, change.measure, change.hidden) == (1, [], "damage", True)
    assert (change.before, change.after) == pytest.approx((sqrt(3 * 35 / 12), sqrt(399 / 12)))
    assert change.gap == pytest.approx((15, 20 / 216, 6 / 20))
    said = " ".join(str(result).split())
    assert "wider, standard deviation 2.96 -> 5.77 Chance of damage >= 15: 9.3% -> 30.0%" in said
    assert "both" not in said


def test_the_spread_is_in_the_json():
    data = run("compare -r mechwarrior --set weapons.rifle.damage=7d2 weapon=rifle distance=5m skill=7 --json").json
    (change,) = data["findings"][0]["spreads"]
    assert change["deviation"]["after"] == pytest.approx(sqrt(7 / 4))


def test_other_dice_with_the_same_odds_do_not_move():
    same = [house(f"weapons.rifle.damage = '{dice}'") for dice in ("2d6", "d6+d6")]
    assert compare(same, SURE).findings[0].moved == 0


def test_an_estimate_sees_the_spread_but_not_luck():
    assert [each.measure for each in compare(SWINGY, SURE, samples=2000, seed=1).findings[0].spreads] == ["damage"]
    same = [house(f"weapons.rifle.damage = '{dice}'") for dice in ("d6+d4", "d4+d6")]
    result = compare(same, SURE, samples=2000, seed=1)
    assert result.cells[0].spreads != result.cells[1].spreads
    assert result.findings[0].moved == 0


def test_measures_that_only_fall_together_differently_move_the_odds():
    result = compare([coins('{ roll = "d2" }'), coins('"red"')])
    assert (result.axes, result.findings[0].moved, result.findings[0].relinked) == ((), 1, 1)
    assert "how they go together" in " ".join(str(result).split())


def test_a_game_with_no_weapon_or_distance():
    result = compare([coins('{ roll = "d2" }'), coins('{ roll = "d4" }')], vary={"dice": "1..2"})
    assert [(cell.means["red"], cell.means["blue"]) for cell in result.cells[2:]] == [(1.5, 2.5), (3, 2.5)]
    assert [(move.where, move.change) for move in result.findings[0].moves] == [("dice 1 or 2", Fraction(1))]


def test_a_very_long_action_is_compared_by_its_spread_too():
    flat = rb.load_ruleset("basis").with_values({"weapons.laser.damage": "1d20"})
    (found,) = compare(["basis", flat], shot("weapon=laser distance=10m skill=50 shots=5000")).findings
    (change,) = found.spreads
    # Half of the shots hit. 3d6 and 1d20 have the mean 10.5, and the variances 35/4 and 399/12.
    deviations = [(5000 * (variance / 2 + 10.5**2 / 4)) ** 0.5 for variance in (35 / 4, 399 / 12)]
    assert (found.moved, change.measure) == (1, "damage")
    assert [change.before, change.after] == pytest.approx(deviations)
