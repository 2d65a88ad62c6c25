from fractions import Fraction

import pytest

from helpers import house, rules
from rangeband_balance import compare, sweep


@pytest.mark.parametrize(
    ("rule", "stretches"),
    [
        (
            "modifiers.x = { value = 2, when = \"'100 m' < distance < '140 m'\" }",
            [("over 75", "100"), ("over 100", "under 140"), ("140", "150")],
        ),
        (
            "modifiers.x = { value = \"distance // '60 m'\", only_if = \"band == 'long'\" }",
            [("over 75", "under 120"), ("120", "150")],
        ),
        (
            "refusals.x = { when = \"band == 'long' and distance > '99.5 m'\", reason = 'No.' }",
            [("over 75", "99.5"), ("over 99.5", "150")],
        ),
    ],
)
def test_a_band_is_split_where_a_rule_turns(rule, stretches):
    result = compare([rules("mechwarrior"), house(rule)], {"weapon": "rifle", "skill": 5})
    assert [ends for at, ends in result.axes[-1].covers.items() if 75 < at[-1] <= 150] == stretches


def test_an_arrow_can_be_dodged_from_the_distance_that_it_flies_in_a_jiffy():
    inputs = {"weapon": "bow", "skill": 60, "defence": 30}
    near, dodgeable, *_ = sweep(rules("basis"), inputs, {"distance": "bands"}).cells
    assert (near.at[0] < 25, near.hit, dodgeable.at[0], dodgeable.hit) == (True, Fraction(3, 5), 30, Fraction(11, 25))
