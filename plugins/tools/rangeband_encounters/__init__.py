"""Encounters: a game that remembers. `Table` has its pure actions, `Game` its text, and `Encounter` its file."""

from rangeband_encounters.aimed import Aimed
from rangeband_encounters.encounter import Encounter
from rangeband_encounters.entries import Record
from rangeband_encounters.game import Game
from rangeband_encounters.model import Advanced, Fired, Marked, Order, Outcome, Reloaded, Status, Tracking, UnitInPlay
from rangeband_encounters.replay import Difference
from rangeband_encounters.state import State, UnitState
from rangeband_encounters.table import Table

__all__ = [
    "Advanced",
    "Aimed",
    "Difference",
    "Encounter",
    "Fired",
    "Game",
    "Marked",
    "Order",
    "Outcome",
    "Record",
    "Reloaded",
    "State",
    "Status",
    "Table",
    "Tracking",
    "UnitInPlay",
    "UnitState",
]
