"""Charts of sweeps, odds and scenes. matplotlib is imported only when one is drawn."""

from rangeband_charts.charts import check_chart_file, plot_odds, plot_sweep, save

__all__ = ["check_chart_file", "plot_odds", "plot_sweep", "save"]
