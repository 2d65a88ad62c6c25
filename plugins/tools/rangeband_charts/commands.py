"""The option `odds --plot`."""

from collections.abc import Callable, Mapping
from typing import Any

import click

import rangeband as rb
from rangeband import cli
from rangeband_charts.charts import check_chart_file, plot_odds, save


def _plot(values: Mapping[str, Any], query: cli.Query, answer: Callable[[cli.Query], cli.Reply]) -> cli.Reply:
    if (file := values["plot"]) is None:
        return answer(query)
    check_chart_file(file, values["force"])
    reply = answer(query)
    assert isinstance(reply.result, rb.Odds)
    with cli.progress("Drawing the chart"):
        save(plot_odds(reply.result, values["measures"]), file, overwrite=values["force"])
    return reply._replace(remarks=(*reply.remarks, f"Wrote {file}."))


plot_option = cli.Extension(
    [
        click.Option(["--plot"], metavar="FILE", help="Draw the odds, and a scene's map, as .svg or .png."),
        click.Option(["--measure", "measures"], multiple=True, metavar="NAME", help="With --plot: draw this measure."),
        click.Option(["--force"], is_flag=True, help="With --plot: replace the file if it exists."),
    ],
    _plot,
)
