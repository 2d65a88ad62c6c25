"""The option `--plot`, for `odds`, `sweep` and `compare`."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, get_args

import click

import rangeband as rb
from rangeband import cli
from rangeband_charts.charts import Kind, plot_odds, plot_sweep
from rangeband_charts.files import check_chart_file, write_chart

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from rangeband_balance import Plan

Values = Mapping[str, Any]


def _plot_odds(values: Values, query: cli.Query, answer: Callable[[cli.Query], cli.Reply]) -> cli.Reply:
    if values["plot"] is None:
        return answer(query)
    check_chart_file(values["plot"], values["force"])
    return _written(answer(query), values, lambda odds: plot_odds(odds, values["measures"]))


def _plot_sweep(values: Values, plan: "Plan", answer: Callable[["Plan"], cli.Reply]) -> cli.Reply:
    if values["plot"] is None:
        return answer(plan)
    check_chart_file(values["plot"], values["force"])
    from rangeband_charts.panels import check_kind

    check_kind(plan, values.get("chart"))
    return _written(answer(plan), values, lambda result: plot_sweep(result, values["measures"], values.get("chart")))


def _choose_kind(values: Values, plan: "Plan", answer: Callable[["Plan"], cli.Reply]) -> cli.Reply:
    if values["chart"] and values.get("plot") is None:
        raise rb.InputError("--chart needs --plot FILE")
    return answer(plan)


def _written(reply: cli.Reply, values: Values, plot: Callable[[Any], "Figure"]) -> cli.Reply:
    wrote = write_chart(lambda: plot(reply.result), values["plot"], values["force"])
    return reply._replace(remarks=(*reply.remarks, wrote))


plot_option = cli.Extension(
    [
        click.Option(["--plot"], metavar="FILE", help="Draw the odds, and a scene's map, as .svg or .png."),
        click.Option(["--measure", "measures"], multiple=True, metavar="NAME", help="With --plot: draw this measure."),
        click.Option(["--force"], is_flag=True, help="With --plot: replace the file if it exists."),
    ],
    _plot_odds,
)
sweep_plot_option = cli.Extension(
    [click.Option(["--plot"], metavar="FILE", help="Draw a chart, as .svg or .png.")], _plot_sweep
)
sweep_chart_option = cli.Extension(
    [click.Option(["--chart"], type=click.Choice(get_args(Kind)), help="The kind of chart, if not the usual one.")],
    _choose_kind,
)
