"""How Heavy Gear reads a roster's unit, for cards and encounters alike."""

import rangeband as rb
from rangeband_rosters import Unit


def with_link(rules: rb.Ruleset, unit: Unit) -> Unit:
    """A unit that lists one weapon carries as many of it as `linked` says."""
    return unit.with_copies(rules.inputs.read(unit.inputs).get("linked", 1))
