"""What a house rule does to the game: sweeps over any inputs, and comparisons of rulesets."""

from rangeband_balance import limits
from rangeband_balance.axes import Axis
from rangeband_balance.bands import Stretch
from rangeband_balance.cells import Cell, Quantity, Refused
from rangeband_balance.findings import Difference, Findings, Move, Ruling, differences
from rangeband_balance.results import Comparison, Sweep, compare, sweep

__all__ = [
    "Axis",
    "Cell",
    "Comparison",
    "Difference",
    "Findings",
    "Move",
    "Quantity",
    "Refused",
    "Ruling",
    "Stretch",
    "Sweep",
    "compare",
    "differences",
    "limits",
    "sweep",
]
