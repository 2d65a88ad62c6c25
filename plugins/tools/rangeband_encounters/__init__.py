"""Encounters: a game that remembers. `Table` has its pure actions, `Game` its text, and `Encounter` its file."""

from rangeband_encounters.aimed import Aimed
from rangeband_encounters.encounter import Encounter
from rangeband_encounters.game import Game
from rangeband_encounters.moves import Move
from rangeband_encounters.order import Marked, Order, Outcome, Status, Tracking, UnitInPlay, Volley
from rangeband_encounters.records import Record
from rangeband_encounters.replay import Difference
from rangeband_encounters.state import State, UnitState
from rangeband_encounters.table import Table

__all__ = [
    "Aimed",
    "Difference",
    "Encounter",
    "Game",
    "Marked",
    "Move",
    "Order",
    "Outcome",
    "Record",
    "State",
    "Status",
    "Table",
    "Tracking",
    "UnitInPlay",
    "UnitState",
    "Volley",
]
