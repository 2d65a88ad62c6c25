"""Questions over many actions: how many until an event holds, and the exact solver that fights use too."""

from rangeband_until.actions import Until, until
from rangeband_until.chain import Chain, Solution, Ways
from rangeband_until.spans import ceilings
from rangeband_until.work import Work

__all__ = ["Chain", "Solution", "Until", "Ways", "Work", "ceilings", "until"]
