"""The commands sweep and compare. A chart is another package's option, and gets the query and the result."""

from collections.abc import Callable, Mapping
from typing import Any

import click

import rangeband as rb
from rangeband import cli
from rangeband_balance.grid import Grid
from rangeband_balance.plan import Plan
from rangeband_balance.questions import Question
from rangeband_balance.sharing import changed
from rangeband_balance.sorting import sort_key
from rangeband_balance.spelling import rejoined
from rangeband_balance.survey import plan_comparison
from rangeband_balance.sweeps import Sweep, load

_VARYING = """\b
--vary takes a list, a range or both. TO is included.
  --vary aim=0,1,3                  --vary distance=10m..200m:10m
  --vary wind=0..-30:-10            --vary distance=bands  (each stretch once)
  --vary weapon  (every choice)     --vary cover=none,legs,legs+arms
  --vary spray.width=1..4           --vary 'target_velocity=0,0;5,0'
  --vary weapons.rifle.damage=2d6,3d6  (any value of the ruleset)
  --vary shooter --vary target  (with --roster)
"""
_OPTIONS = (
    cli.inputs_argument,
    click.option("-r", "--ruleset", multiple=True, metavar="RULESET", help="An installed name, or a .toml file."),
    click.option("--vary", multiple=True, metavar="KEY=VALUES", help="What to vary. The last changes fastest."),
    cli.set_option,
    click.option("--roster", metavar="FILE", help="Take the shooter and the target from these units."),
    cli.event_option,
    click.option("--until", metavar="EXPR", help="Also give the mean actions until, say, 'damage >= 20'."),
    click.option("--show", multiple=True, metavar="FORMULA", help="Add a column, such as 'damage / weapon.cost'."),
    click.option("--measure", "measures", multiple=True, metavar="NAME", help="Show and plot this measure's mean."),
    click.option("--sort", metavar="COLUMN", help="Put the best of a result first, or the least of an input."),
    click.option("--reverse", is_flag=True, help="Sort the other way."),
    click.option("--csv", metavar="FILE", help="Write every row for a spreadsheet."),
    click.option("--force", is_flag=True, help="Replace a file that exists."),
    cli.samples_option,
    cli.seed_option,
    click.option("--all", "everything", is_flag=True, help="Leave nothing out of a long result."),
    cli.plugin_option,
    cli.json_option,
)


class VaryingCommand(cli.RulesCommand):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, rejoined(args))


def _command(function: Callable[..., None]) -> click.Command:
    for decorate in reversed(_OPTIONS):
        function = decorate(function)
    return click.command(cls=VaryingCommand, epilog=_VARYING)(function)


@_command
def sweep(**options: Any) -> None:
    """Give the odds over a range of inputs, a ruleset's values, or units."""
    if not options["vary"]:
        raise rb.InputError("sweep needs an input to vary, as in --vary distance=bands. For one shot, use odds.")
    _run(_plan(options, comparing=False), options)


@_command
def compare(**options: Any) -> None:
    """Show what a ruleset changes from the first.

    Given no weapon it covers every shared one, and given no distance every band. Given one ruleset, it shows what a
    --plugin or --set changes.
    """
    _run(_plan(options, comparing=True), options)


def _plan(options: Mapping[str, Any], comparing: bool) -> Plan:
    plugins, changes = options["plugins"], options["changes"]
    inputs = cli.read_situation(options["arguments"])
    names = list(options["ruleset"])
    if not names and (inputs.ruleset or not options["roster"]):
        names = [inputs.ruleset or ""]
    loaded, roster = load(names, options["roster"], plugins)
    rulesets = changed(loaded, changes)
    if comparing and len(rulesets) == 1 and (plugins or changes):
        rulesets.insert(0, load(names, options["roster"])[0][0] if plugins else loaded[0])
    asked = {name: options[name] for name in ("events", "show", "until", "samples", "seed")}
    planner: Callable[..., Plan] = plan_comparison if comparing else Plan
    plan = planner(rulesets, inputs, options["vary"], Question(**asked), roster=roster)
    if changes:
        plan.notes.append(f"With {', '.join(f'{key}={value}' for key, value in changes.items())}.")
    return plan


def _run(plan: Plan, options: Mapping[str, Any]) -> None:
    _check(plan, options)

    def answer(plan: Plan) -> cli.Reply:
        with rb.batch(), cli.progress("Counting the cells"):
            grid = Grid(plan)
        with rb.batch(), cli.progress(f"Working out {grid.size:,} cells", grid.size) as advance:
            result = Sweep(plan, grid, lambda done, total: advance(1))
        if options["sort"]:
            result = result.sorted(options["sort"], reverse=options["reverse"])
        if not options["csv"]:
            return cli.Reply(result)
        with cli.progress("Writing the rows"):
            result.write_csv(options["csv"], overwrite=options["force"])
        return cli.Reply(result, (f"Wrote {options['csv']}.",))

    reply = cli.extended(answer, plan)
    if not options["wants_json"]:
        with cli.progress("Folding the table"):
            reply = reply._replace(result=reply.result.report(options["measures"], options["everything"]))
    cli.echo_reply(reply, options["wants_json"])


def _check(plan: Plan, options: Mapping[str, Any]) -> None:
    """Find before the work, and not after it, what would stop the result being shown or written."""
    for name in options["measures"]:
        plan.quantity(name)
    if options["sort"]:
        sort_key(plan, options["sort"])
    elif options["reverse"]:
        raise rb.InputError("--reverse needs --sort COLUMN")
    if (csv := options["csv"]) is not None:
        if csv == "-" or csv.lower().endswith((".toml", ".py", ".xlsx", ".xls", ".ods", ".svg", ".png")):
            raise rb.InputError(f"--csv {csv}: expected the name of a .csv file")
        rb.check_writable(csv, options["force"])
