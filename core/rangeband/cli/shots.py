"""The commands about one shot: attack, odds and ranges."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import click

from rangeband.cli import options
from rangeband.cli.ask import ask as ask_for_dice
from rangeband.cli.extensions import Query, Reply, extended
from rangeband.cli.output import echo, echo_reply, progress
from rangeband.cli.rules_command import RulesCommand
from rangeband.engine.estimate import Estimate
from rangeband.engine.odds import Odds
from rangeband.engine.prepared import Prepared
from rangeband.engine.resolution import Resolution
from rangeband.errors import InputError
from rangeband.hooks import HookCall
from rangeband.load import load_ruleset
from rangeband.reports.layout import wrap
from rangeband.reports.report import report
from rangeband.ruleset import Ruleset
from rangeband.wording.attack import dice_report

_all_option = click.option("--all", "everything", is_flag=True, help="Leave nothing out of a long result.")
_trace_option = click.option("--trace", is_flag=True, help="Show what each plugin did at each hook.")


def _shot_command(function: Callable[..., None]) -> click.Command:
    shared = (
        options.json_option,
        options.plugin_option,
        options.set_option,
        options.ruleset_option,
        options.inputs_argument,
    )
    for decorate in shared:
        function = decorate(function)
    return click.command(cls=RulesCommand)(function)


@_shot_command
@options.seed_option
@click.option("--dice", metavar="4,5,3", help="Use these physical dice, in order.")
@click.option("--ask", is_flag=True, help="Ask for physical dice, roll by roll.")
@_all_option
@_trace_option
def attack(seed: int | None, dice: str | None, ask: bool, everything: bool, wants_json: bool, **shared: Any) -> None:
    """Explain an attack, and roll it."""
    if (seed is not None) + (dice is not None) + ask > 1:
        raise InputError("choose one of --seed, --dice and --ask")

    def roll(prepared: Prepared) -> Resolution:
        if ask:
            echo(f"{report(prepared, everything)}\n", error=wants_json)
            return ask_for_dice(prepared)
        return prepared.resolve(seed=seed, dice=dice)

    reply = _answer(roll, **shared)
    if ask and not wants_json:  # The working came before the dice were asked for.
        reply = reply._replace(result=dice_report(reply.result, everything))
    echo_reply(reply, wants_json, everything)


@_shot_command
@options.event_option
@options.samples_option
@options.seed_option
@_all_option
@_trace_option
def odds(
    events: Sequence[str], samples: int | None, seed: int | None, everything: bool, wants_json: bool, **shared: Any
) -> None:
    """Give an attack's exact odds."""
    if seed is not None and samples is None:
        raise InputError("--seed needs --samples: exact odds roll no dice")

    def work_out(prepared: Prepared) -> Odds:
        with progress("Working out the odds", samples) as advance:
            found = prepared.odds(events, samples=samples, seed=seed)
            if isinstance(found, Estimate):
                found.run(advance)
            _ = found.events, found.measures
        return found

    echo_reply(_answer(work_out, **shared), wants_json, everything)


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
    echo_reply(Reply(_rules(query).ranges(query.inputs, unit)), wants_json)


def _answer(
    find: Callable[[Prepared], Resolution | Odds],
    *,
    arguments: Sequence[str],
    ruleset: str | None,
    plugins: tuple[str, ...],
    changes: Mapping[str, str],
    trace: bool,
    **added: Any,
) -> Reply:
    calls: dict[tuple[str, str, str], None] = {}

    def note(call: HookCall) -> None:
        if call.hook != "declare":
            calls[call.hook, call.plugin, repr(call.result).replace("mappingproxy({})", "{}")] = None

    def answer(query: Query) -> Reply:
        rules = _rules(query)
        rules = rules.traced(note) if trace else rules
        return Reply(find(rules.prepare(query.inputs, query.defaults, query.recast, query.own)))

    try:
        return extended(answer, _query(arguments, ruleset, plugins, changes))
    finally:
        for hook, plugin, result in calls:
            echo("\n".join(wrap(result, f"{hook:<15}{plugin}: ", 15)), error=True)


def _query(
    arguments: Sequence[str], ruleset: str | None, plugins: tuple[str, ...], changes: Mapping[str, str]
) -> Query:
    situation = options.read_situation(arguments)
    return Query(ruleset or situation.ruleset, plugins, situation, changes=changes)


def _rules(query: Query) -> Ruleset:
    rules = query.rules or load_ruleset(query.ruleset, query.plugins)
    return rules.with_values(query.changes)
