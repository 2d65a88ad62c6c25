"""Who wins? Whole fights, by the same actions that an encounter makes."""

from rangeband_fights import json, wording  # noqa: F401  Importing these teaches `report` and `as_json` the results.
from rangeband_fights.charts import plot_fight
from rangeband_fights.comparisons import Fights, Row, compare_fights
from rangeband_fights.odds import Fight, fight
from rangeband_fights.stories import Story, story

__all__ = ["Fight", "Fights", "Row", "Story", "compare_fights", "fight", "plot_fight", "story"]
