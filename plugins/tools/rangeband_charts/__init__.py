"""Charts of sweeps, odds and scenes. matplotlib is imported only when one is drawn."""

from rangeband_charts.charts import new_figure, plot_odds, plot_sweep
from rangeband_charts.files import check_chart_file, drawing, save, say_on_stderr
from rangeband_charts.look import COLOURS, HATCHES, plain

__all__ = [
    "COLOURS",
    "HATCHES",
    "check_chart_file",
    "drawing",
    "new_figure",
    "plain",
    "plot_odds",
    "plot_sweep",
    "save",
    "say_on_stderr",
]
