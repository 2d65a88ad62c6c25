from pathlib import Path

import pytest
import tomli_w

# A hit needs 4 on a d6, or 5 when the shooter is rattled, less its eye and its aim, and 1 more against a wall.
SLINGS = """
plugins = ["simple"]
units.m.size = 1
roll = { dice = "d6", hits = "over", number = 4 }
bands.near.modifier = 0
weapons.sling = { ranges = { near = "50 m" }, damage = "d3" }
weapons.rock = { ranges = { near = "10 m" }, damage = "d4" }

[inputs]
eye = { type = "whole", of = "shooter" }
aim = { type = "whole" }
rattled = { type = "flag", of = "shooter" }
wall = { type = "flag", of = "target" }
grit = { type = "whole", default = 4, of = "target" }

[modifiers]
eye.value = "-eye"
aim.value = "-aim"
rattled.value = "rattled"
wall.value = "wall"

[conditions]
hurt = { when = "2 * taken.damage >= grit", gives = { rattled = true, wall = true } }
down = { when = "taken.damage >= grit", out = true }
"""


@pytest.fixture
def roster():
    """Write a roster, by default under the rules above, and give its name."""
    Path("slings.toml").write_text(SLINGS)

    def write(units, ruleset="slings.toml"):
        Path("roster.toml").write_text(tomli_w.dumps({"ruleset": ruleset, "units": units}))
        return "roster.toml"

    return write
