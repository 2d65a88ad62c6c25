"""The workbench: rangeband as a page, served to this computer alone."""

from rangeband_workbench.answers import answer
from rangeband_workbench.server import Workbench
from rangeband_workbench.shelf import Shelf, load_shelf
from rangeband_workbench.stopping import Timer

__all__ = ["Shelf", "Timer", "Workbench", "answer", "load_shelf"]
