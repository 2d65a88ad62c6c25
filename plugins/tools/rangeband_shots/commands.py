"""`attack`, `odds` and `ranges`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import click

import rangeband as rb
from rangeband import cli
from rangeband_shots.ask import ask as ask_for_dice

_all_option = click.option("--all", "everything", is_flag=True, help="Leave nothing out of a long result.")
_trace_option = click.option("--trace", is_flag=True, help="Show what each plugin did at each hook.")


def _shot_command(function: Callable[..., None]) -> click.Command:
    shared = (
        cli.json_option,
        cli.plugin_option,
        cli.set_option,
        cli.ruleset_option,
        cli.inputs_argument,
    )
    for decorate in shared:
        function = decorate(function)
    return click.command(cls=cli.RulesCommand)(function)


@_shot_command
@cli.seed_option
@click.option("--dice", metavar="4,5,3", help="Use these physical dice, in order.")
@click.option("--ask", is_flag=True, help="Ask for physical dice, roll by roll.")
@_all_option
@_trace_option
def attack(seed: int | None, dice: str | None, ask: bool, everything: bool, wants_json: bool, **shared: Any) -> None:
    """Explain an attack, and roll it."""
    if (seed is not None) + (dice is not None) + ask > 1:
        raise rb.InputError("choose one of --seed, --dice and --ask")

    def roll(prepared: rb.Prepared) -> rb.Resolution:
        if ask:
            cli.echo(f"{rb.report(prepared, everything)}\n", error=wants_json)
            return ask_for_dice(prepared)
        return prepared.resolve(seed=seed, dice=dice)

    reply = _answer(roll, **shared)
    if ask and not wants_json:  # The working came before the dice were asked for.
        reply = reply._replace(result=rb.dice_report(reply.result, everything))
    cli.echo_reply(reply, wants_json, everything)


@_shot_command
@cli.event_option
@cli.samples_option
@cli.seed_option
@_all_option
@_trace_option
def odds(
    events: Sequence[str], samples: int | None, seed: int | None, everything: bool, wants_json: bool, **shared: Any
) -> None:
    """Give an attack's exact odds."""
    if seed is not None and samples is None:
        raise rb.InputError("--seed needs --samples: exact odds roll no dice")

    def work_out(prepared: rb.Prepared) -> rb.Odds:
        with cli.progress("Working out the odds", samples) as advance:
            found = prepared.odds(events, samples=samples, seed=seed)
            if isinstance(found, rb.Estimate):
                found.run(advance)
            _ = found.events, found.measures
        return found

    cli.echo_reply(_answer(work_out, **shared), wants_json, everything)


@_shot_command
@click.option("--unit", help="Show the limits in this unit.")
def ranges(
    arguments: Sequence[str],
    ruleset: str,
    plugins: tuple[str, ...],
    changes: Mapping[str, str],
    wants_json: bool,
    unit: str,
) -> None:
    """List a weapon's range bands."""
    query = _query(arguments, ruleset, plugins, changes)
    cli.echo_reply(cli.Reply(_rules(query).ranges(query.inputs, unit)), wants_json)


def _answer(
    find: Callable[[rb.Prepared], rb.Resolution | rb.Odds],
    *,
    arguments: Sequence[str],
    ruleset: str | None,
    plugins: tuple[str, ...],
    changes: Mapping[str, str],
    trace: bool,
    **added: Any,
) -> cli.Reply:
    calls: dict[tuple[str, str, str], None] = {}

    def note(call: rb.HookCall) -> None:
        if call.hook != "declare":
            calls[call.hook, call.plugin, repr(call.result).replace("mappingproxy({})", "{}")] = None

    def answer(query: cli.Query) -> cli.Reply:
        rules = _rules(query)
        rules = rules.traced(note) if trace else rules
        return cli.Reply(find(rules.prepare(query.inputs, query.defaults, query.recast, query.own)))

    try:
        return cli.extended(answer, _query(arguments, ruleset, plugins, changes))
    finally:
        for hook, plugin, result in calls:
            cli.echo("\n".join(cli.wrap(result, f"{hook:<15}{plugin}: ", 15)), error=True)


def _query(
    arguments: Sequence[str], ruleset: str | None, plugins: tuple[str, ...], changes: Mapping[str, str]
) -> cli.Query:
    situation = cli.read_situation(arguments)
    return cli.Query(ruleset or situation.ruleset, plugins, situation, changes=changes)


def _rules(query: cli.Query) -> rb.Ruleset:
    rules = query.rules or rb.load_ruleset(query.ruleset, query.plugins)
    return rules.with_values(query.changes)
