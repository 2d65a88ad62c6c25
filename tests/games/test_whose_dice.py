"""Physical dice are asked of the player who throws them."""

import pytest

import rangeband as rb
from helpers import rules, shot


@pytest.mark.parametrize(
    ("game", "inputs", "faces", "label"),
    [
        ("fma", "weapon=pistol distance=2in", [8, 8], "defence"),
        ("fma", "weapon=pistol distance=2in", [8, 8, 1, 6], "armour"),
        ("basis", "weapon=bow distance=60m skill=50 defence=30", [1], "the defence"),
        ("heavy-gear", "weapon=mrp-18 distance=6in", [6, 6], "the defence"),
    ],
)
def test_the_target_throws_its_own_dice(game, inputs, faces, label):
    with pytest.raises(rb.DiceWanted) as wanted:
        rules(game).resolve(shot(inputs), dice=faces)
    assert (wanted.value.label, wanted.value.by) == (label, "target")
