"""The command `fight`."""

from collections.abc import Mapping, Sequence
from typing import Any

import click

import rangeband as rb
import rangeband_fights as fights
from rangeband import cli
from rangeband_encounters import Encounter, Game
from rangeband_rosters import Roster, load_roster

_EXAMPLES = """\b
KEY may be NAME.KEY, for one unit or one side. --vary works as in sweep.
  distance=20m  joe.skill=4  'gang.routine=fire until empty, then reload'
  --vary distance=10m..50m:10m      --vary weapons.rifle.damage=2d6,3d6
  --vary 'joe.routine=fire; aim, then fire; aim twice, then fire'
"""
_TICKS = 1_000


class _FightCommand(cli.RulesCommand):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if any(word.startswith("--vary") for word in args):
            from rangeband_balance import rejoined

            args = rejoined(args)
        return super().parse_args(ctx, args)


@click.command(cls=_FightCommand, epilog=_EXAMPLES)
@click.argument("arguments", nargs=-1, metavar="ROSTER.toml [SITUATION.toml] [KEY=VALUE]...")
@click.option("-r", "--ruleset", "rulesets", multiple=True, metavar="RULESET", help="Other rules. Give two to compare.")
@click.option("--encounter", metavar="GAME.toml", help="Start from how this game stands, in place of a roster.")
@click.option("--simultaneous", is_flag=True, help="Every unit acts as things stood when the round began.")
@click.option("--rounds", type=int, metavar="N", help="Stop after N rounds.")
@click.option("--samples", type=int, metavar="N", help="Estimate from N fights, not exactly.")
@click.option("--seed", type=click.IntRange(0), metavar="N", help="Repeat an estimate. Alone, tell one fight.")
@click.option("--vary", multiple=True, metavar="KEY=VALUES", help="What to vary. The last changes fastest.")
@cli.set_option
@click.option("--plot", metavar="FILE", help="Draw a chart, as .svg or .png.")
@click.option("--force", is_flag=True, help="With --plot: replace the file if it exists.")
@click.option("--all", "everything", is_flag=True, help="Tell a whole story, with each sum and roll.")
@cli.plugin_option
@cli.json_option
def fight(**options: Any) -> None:
    """Give the odds of who wins a whole fight."""
    source, inputs = _opened(options)
    rulesets, plot = _rulesets(source, options), options["plot"]
    comparing = bool(options["vary"] or rulesets[1:])
    telling = options["seed"] is not None and options["samples"] is None
    if telling and (comparing or plot):
        raise rb.InputError("--seed alone tells one fight. To vary, compare or plot, add --samples or leave it out.")
    if plot is not None:
        import rangeband_charts as charts

        charts.check_chart_file(plot, options["force"])
    manner = {name: options[name] for name in ("simultaneous", "rounds", "seed")}
    samples = options["samples"]
    result: Any
    if telling:
        with cli.progress("Playing the fight"):
            result = fights.story(source.under(rulesets[0]), inputs, **manner)
    elif comparing:
        with cli.progress("Working out the fights", _TICKS) as advance:

            def step(done: int, total: int) -> None:
                advance(_TICKS * done // total - _TICKS * (done - 1) // total)

            varied = (source, inputs, options["vary"], rulesets)
            result = fights.compare_fights(*varied, samples=samples, progress=step, **manner)
    else:
        with cli.progress("Working out the fight", samples) as advance:
            result = fights.fight(source.under(rulesets[0]), inputs, samples=samples, progress=advance, **manner)
    remarks = () if plot is None else (charts.write_chart(lambda: fights.plot_fight(result), plot, options["force"]),)
    cli.echo_reply(cli.Reply(result, remarks), options["wants_json"], options["everything"])


def _opened(options: Mapping[str, Any]) -> tuple[Roster | Game, Mapping[str, Any]]:
    """The roster or the game, and the inputs."""
    arguments, named = list(options["arguments"]), next(iter(options["rulesets"]), None)
    if options["encounter"]:
        return Encounter(options["encounter"], named, options["plugins"]).game, cli.read_situation(arguments)
    files = [each for each in arguments if each.lower().endswith(".toml")]
    files += [each for each in arguments[:1] if "=" not in each]
    if not files:
        raise rb.InputError("expected a roster, as in: rangeband fight ROSTER.toml distance=20m")
    arguments.remove(files[0])
    return load_roster(files[0], named, options["plugins"]), cli.read_situation(arguments)


def _rulesets(source: Roster | Game, options: Mapping[str, Any]) -> Sequence[rb.Ruleset]:
    others = [rb.load_ruleset(name, options["plugins"]) for name in options["rulesets"][1:]]
    if not others:
        return [source.rules.with_values(options["changes"])]
    from rangeband_balance import changed

    return changed([source.rules, *others], options["changes"])
