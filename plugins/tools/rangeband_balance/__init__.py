"""What a house rule does to the game: sweeps over any inputs, values or units, and comparisons of rulesets."""

from rangeband_balance import limits
from rangeband_balance.axes import Axis
from rangeband_balance.cells import Cell, Quantity, Refused
from rangeband_balance.diffs import Difference, differences
from rangeband_balance.findings import Findings, Move, Ruling, SpreadChange
from rangeband_balance.grid import Step
from rangeband_balance.plan import Plan
from rangeband_balance.report import stand_ins_block
from rangeband_balance.sharing import changed, labelled
from rangeband_balance.spans import Span
from rangeband_balance.spelling import rejoined
from rangeband_balance.sweeps import Comparison, Sweep, compare, sweep
from rangeband_balance.varying import pairs_of, read_axis

__all__ = [
    "Axis",
    "Cell",
    "Comparison",
    "Difference",
    "Findings",
    "Move",
    "Plan",
    "Quantity",
    "Refused",
    "Ruling",
    "Span",
    "SpreadChange",
    "Step",
    "Sweep",
    "changed",
    "compare",
    "differences",
    "labelled",
    "limits",
    "pairs_of",
    "read_axis",
    "rejoined",
    "stand_ins_block",
    "sweep",
]
