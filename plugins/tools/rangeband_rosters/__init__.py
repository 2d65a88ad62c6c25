"""Rosters: named units, with their standing inputs and their weapons."""

from rangeband_rosters.reading import check_sides, read_unit, sideless
from rangeband_rosters.roster import Roster, load_roster, parse_roster, ruleset_beside
from rangeband_rosters.units import Mount, Unit, on_their_sides

__all__ = [
    "Mount",
    "Roster",
    "Unit",
    "check_sides",
    "load_roster",
    "on_their_sides",
    "parse_roster",
    "read_unit",
    "ruleset_beside",
    "sideless",
]
