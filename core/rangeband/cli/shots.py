"""The commands about one shot: attack, odds and ranges."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import click

from rangeband.cli import options
from rangeband.cli.extensions import OPTIONS, Query, Reply
from rangeband.cli.output import echo, echo_json, progress
from rangeband.dice.physical import read_face, split_faces
from rangeband.engine.estimate import Estimate
from rangeband.engine.odds import Odds
from rangeband.engine.prepared import Prepared
from rangeband.engine.resolution import Resolution
from rangeband.errors import InputError
from rangeband.hooks import HookCall
from rangeband.report.json import as_json
from rangeband.report.layout import paragraphs, wrap
from rangeband.rules.load import load_ruleset

_all_option = click.option("--all", "everything", is_flag=True, help="Leave nothing out of a long result.")
_trace_option = click.option("--trace", is_flag=True, help="Show what each plugin did at each hook.")


def _shot_command(function: Callable[..., None]) -> click.Command:
    shared = (options.json_option, options.plugin_option, options.ruleset_option, options.inputs_argument)
    for decorate in shared:
        function = decorate(function)
    return click.command(cls=options.RulesCommand)(function)


@_shot_command
@options.seed_option
@click.option("--dice", metavar="4,5,3", help="Use these physical dice, in order.")
@click.option("--ask", is_flag=True, help="Ask for physical dice, roll by roll.")
@_all_option
@_trace_option
def attack(seed: int | None, dice: str | None, ask: bool, everything: bool, **shared: Any) -> None:
    """Explain an attack, and roll it."""
    from rangeband.report.attack import attack_text, outcome_text
    from rangeband.report.working import working_text

    if (seed is not None) + (dice is not None) + ask > 1:
        raise InputError("choose one of --seed, --dice and --ask")

    def roll(prepared: Prepared) -> Resolution:
        if ask:
            echo(working_text(prepared, everything) + "\n", error=shared["wants_json"])
        return prepared.resolve(seed=seed, dice=_ask if ask else dice)

    _answer(roll, partial(outcome_text if ask else attack_text, everything=everything), **shared)


@_shot_command
@options.event_option
@options.samples_option
@options.seed_option
@_all_option
@_trace_option
def odds(events: Sequence[str], samples: int | None, seed: int | None, everything: bool, **shared: Any) -> None:
    """Give an attack's exact odds."""
    from rangeband.report.odds import odds_text

    if seed is not None and samples is None:
        raise InputError("--seed needs --samples: exact odds roll no dice")

    def work_out(prepared: Prepared) -> Odds:
        with progress("Working out the odds", samples) as advance:
            found = prepared.odds(events, samples=samples, seed=seed)
            if isinstance(found, Estimate):
                found.run(advance)
            _ = found.events, found.measures
        return found

    _answer(work_out, partial(odds_text, everything=everything), **shared)


@_shot_command
@click.option("--unit", help="Show the limits in this unit.")
def ranges(arguments: Sequence[str], ruleset: str, plugins: Sequence[str], wants_json: bool, unit: str) -> None:
    """List a weapon's range bands."""
    found = load_ruleset(ruleset, plugins).ranges(options.read_situation(arguments), unit)
    if wants_json:
        echo_json(as_json(found))
    else:
        echo(str(found))


def _answer(
    find: Callable[[Prepared], Resolution | Odds],
    text: Callable[[Any], str],
    *,
    arguments: Sequence[str],
    ruleset: str | None,
    plugins: tuple[str, ...],
    wants_json: bool,
    trace: bool,
    **added: Any,
) -> None:
    calls: dict[tuple[str, str, str], None] = {}

    def note(call: HookCall) -> None:
        if call.hook != "declare":
            calls[call.hook, call.plugin, repr(call.result).replace("mappingproxy({})", "{}")] = None

    def answer(query: Query) -> Reply:
        rules = query.rules or load_ruleset(query.ruleset, query.plugins)
        return Reply(find((rules.traced(note) if trace else rules).prepare(query.inputs, query.defaults, query.recast)))

    respond: Callable[[Query], Reply] = answer
    for extension in click.get_current_context().meta[OPTIONS].values():
        respond = partial(_extended, extension.run, added, respond)
    try:
        reply = respond(Query(ruleset, plugins, options.read_situation(arguments)))
    finally:
        for hook, plugin, result in calls:
            echo("\n".join(wrap(result, f"{hook:<15}{plugin}: ", 15)), error=True)
    if wants_json:
        echo_json(as_json(reply.result) | dict(reply.extra))
    else:
        echo(paragraphs([text(reply.result)], [line for remark in reply.remarks for line in wrap(remark, hang=2)]))


def _extended(run: Callable[..., Reply], values: Any, respond: Callable[[Query], Reply], query: Query) -> Reply:
    return run(values, query, respond)


def _ask(count: int, sides: int, label: str) -> list[int]:
    while True:
        echo(f"Roll {count}d{sides} for {label}: ", error=True, end="")
        if not (line := sys.stdin.readline()):
            raise InputError(f"dice: the input ended while it wanted {count}d{sides} for {label}")
        try:
            if len(typed := split_faces(line)) != count:
                raise ValueError(f"expected {count} face{'s' * (count > 1)}, got {len(typed)}")
            return [read_face(face, sides) for face in typed]
        except ValueError as error:
            echo(f"  {error}. Try again.", error=True)
