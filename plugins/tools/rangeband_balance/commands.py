"""The commands sweep and compare."""

import os
import re
from collections.abc import Callable, Sequence
from typing import Any

import click

import rangeband as rb
from rangeband import cli
from rangeband_balance.plan import Plan
from rangeband_balance.results import Comparison, Sweep, plan_comparison

_VARYING = """\b
--vary takes a list, a range or both. TO is included.
  --vary aim=0,1,3                  --vary distance=10m..200m:10m
  --vary wind=0..-30:-10            --vary distance=bands  (each band once)
  --vary weapon  (every choice)     --vary cover=none,legs,legs+arms
  --vary spray.width=1..4           --vary 'target_velocity=0,0;5,0'
"""
_OPTIONS = (
    cli.inputs_argument,
    click.option("-r", "--ruleset", multiple=True, metavar="RULESET", help="An installed name, or a .toml file."),
    click.option("--vary", multiple=True, metavar="KEY=VALUES", help="An input to vary. The last changes fastest."),
    cli.event_option,
    click.option("--measure", "measures", multiple=True, metavar="NAME", help="Show and plot this measure's mean."),
    click.option("--csv", metavar="FILE", help="Write every row for a spreadsheet."),
    click.option("--plot", metavar="FILE", help="Draw a chart, as .svg or .png."),
    click.option("--chart", type=click.Choice(["lines", "heat"]), help="The kind of chart, if not the usual one."),
    click.option("--force", is_flag=True, help="Replace those files if they exist."),
    cli.samples_option,
    cli.seed_option,
    click.option("--all", "everything", is_flag=True, help="Leave nothing out of a long result."),
    cli.plugin_option,
    cli.json_option,
)


class _VaryingCommand(cli.RulesCommand):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Rejoin what the shell split, as in `--vary distance=10 m..50 m`."""
        words: list[str] = []
        for word in args:
            varying = words[-2:-1] == ["--vary"] or (words and words[-1].startswith("--vary="))
            loose = "=" not in word and not word.lower().endswith(".toml") and not re.match(r"-\D", word)
            if varying and loose:
                words[-1] += f" {word}"
            else:
                words.append(word)
        return super().parse_args(ctx, words)


def _command(function: Callable[..., None]) -> click.Command:
    for decorate in reversed(_OPTIONS):
        function = decorate(function)
    return click.command(cls=_VaryingCommand, epilog=_VARYING)(function)


@_command
def sweep(**options: Any) -> None:
    """Give the odds over a range of inputs."""
    if not options["vary"]:
        raise rb.InputError("sweep needs an input to vary, as in --vary distance=bands. For one shot, use odds.")
    _run(Plan, Sweep, **options)


@_command
def compare(**options: Any) -> None:
    """Show what a ruleset changes from the first.

    Given no weapon it covers every shared one, and given no distance every band. Given one ruleset and a --plugin, it
    shows what the plugin changes.
    """
    _run(plan_comparison, Comparison, **options)


def _run(
    plan_for: Callable[..., Plan],
    result_of: type[Sweep],
    *,
    arguments: Sequence[str],
    ruleset: Sequence[str],
    plugins: Sequence[str],
    vary: Sequence[str],
    events: Sequence[str],
    measures: Sequence[str],
    samples: int | None,
    seed: int | None,
    everything: bool,
    wants_json: bool,
    **files: Any,
) -> None:
    rulesets = [rb.load_ruleset(name, plugins) for name in ruleset or [""]]
    if result_of is Comparison and plugins and len(rulesets) == 1:
        rulesets.insert(0, rb.load_ruleset(rulesets[0].name))
    plan = plan_for(rulesets, cli.read_situation(arguments), vary, events, samples=samples, seed=seed)
    for name in measures:
        plan.quantity(name)
    _check_files(plan, **files)
    with cli.progress(f"Working out {plan.size:,} cells", plan.size) as advance:
        result = result_of(plan, lambda *_: advance(1))
    with cli.progress("Writing the result"):
        written = _write_files(result, measures, **files)
        answer = result.as_json() if wants_json else result.text(measures, everything)
    if isinstance(answer, str):
        cli.echo(cli.paragraphs([answer], cli.wrap(f"Wrote {' and '.join(written)}.") if written else ()))
    else:
        cli.echo_json(answer)


def _check_files(plan: Plan, csv: str | None, plot: str | None, chart: str | None, force: bool) -> None:
    """Find what would stop a file being written before the work, and not after it."""
    if chart and plot is None:
        raise rb.InputError("--chart needs --plot FILE")
    if chart == "heat" and sum(len(set(axis.values)) != 1 for axis in plan.axes) < 2:
        raise rb.InputError("--chart heat needs two inputs that each have several values")
    if csv and plot and os.path.realpath(csv) == os.path.realpath(plot):
        raise rb.InputError(f"--csv and --plot both name {csv}")
    if csv is not None:
        if csv == "-" or csv.lower().endswith((".toml", ".py", ".xlsx", ".xls", ".ods")):
            raise rb.InputError(f"--csv {csv}: expected the name of a .csv file")
        rb.check_writable(csv, force)
    if plot is not None:
        from rangeband_charts import check_chart_file

        check_chart_file(plot, force)


def _write_files(
    result: Sweep, measures: Sequence[str], csv: str | None, plot: str | None, chart: Any, force: bool
) -> list[str]:
    if csv:
        result.write_csv(csv, overwrite=force)
    if plot:
        from rangeband_charts import plot_sweep, save

        save(plot_sweep(result, measures, chart), plot, overwrite=force)
    return [file for file in (csv, plot) if file]
