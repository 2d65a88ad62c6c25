"""Encounters: a game that remembers, in one readable file."""

from rangeband_encounters.encounter import Encounter
from rangeband_encounters.game import Game
from rangeband_encounters.order import Order
from rangeband_encounters.records import Record, UnitState
from rangeband_encounters.replay import Difference
from rangeband_encounters.tracker import Tracker

__all__ = ["Difference", "Encounter", "Game", "Order", "Record", "Tracker", "UnitState"]
