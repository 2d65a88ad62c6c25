"""Rosters: named units, with their standing inputs and their weapons."""

from rangeband_rosters.games import games_own
from rangeband_rosters.roster import Roster, load_roster, parse_roster, ruleset_beside
from rangeband_rosters.units import Mount, Unit, read_unit

__all__ = ["Mount", "Roster", "Unit", "games_own", "load_roster", "parse_roster", "read_unit", "ruleset_beside"]
