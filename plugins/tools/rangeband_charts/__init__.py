"""Charts of sweeps, odds and scenes. matplotlib is imported only when one is drawn."""

from rangeband_charts.charts import new_figure, plot_odds, plot_sweep
from rangeband_charts.files import check_chart_file, drawing, save, write_chart
from rangeband_charts.look import bar_style, plain

__all__ = [
    "bar_style",
    "check_chart_file",
    "drawing",
    "new_figure",
    "plain",
    "plot_odds",
    "plot_sweep",
    "save",
    "write_chart",
]
