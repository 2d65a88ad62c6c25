"""`--encounter`, as `attack` and `odds` take it."""

import os
from collections.abc import Callable, Mapping
from typing import Any

import click

import rangeband as rb
from rangeband import cli
from rangeband_encounters import telling
from rangeband_encounters.aimed import Aimed
from rangeband_encounters.encounter import Encounter


def answer(values: Mapping[str, Any], query: cli.Query, respond: Callable[[cli.Query], cli.Reply]) -> cli.Reply:
    encounter = Encounter(values["encounter"], plugins=query.plugins)
    if query.changes:
        raise rb.InputError(f"--set: {encounter.path} is played under its own rules. Change them in a house rule.")
    if query.ruleset and not _same(query.ruleset, own := encounter.rules.name):
        raise rb.InputError(f"{encounter.path} is played under {own}: leave out -r, or change the file's ruleset line")
    replies: list[cli.Reply] = []

    def work(aimed: Aimed) -> Any:
        shot = query._replace(rules=aimed.prepared.rules, inputs=aimed.inputs, recast=aimed.recast)
        replies.append(respond(shot._replace(defaults=aimed.order.defaults, own=aimed.order.own)))
        return replies[0].result

    context = click.get_current_context()
    if context.command.name == "odds":
        work(aimed := encounter.aim(query.inputs))
        return replies[0]._replace(remarks=(*replies[0].remarks, *telling.notes(aimed)))
    if context.params["ask"]:  # Nobody else should have to wait while the dice are found and rolled.
        rolled = work(asked := encounter.aim(query.inputs))
        fired = encounter.fire(query.inputs, lambda aimed: _still_good(rolled, asked, aimed))
    else:
        fired = encounter.fire(query.inputs, work)
    remarks = (*fired.remarks, f"Recorded as action {fired.number:,} of {encounter.path}.")
    extra = {"encounter": {"action": fired.number, "remarks": list(fired.remarks)}}
    return replies[0]._replace(remarks=(*replies[0].remarks, *remarks), extra={**replies[0].extra, **extra})


def _same(typed: str, name: str) -> bool:
    return bool(rb.find_name(typed, [name])) or os.path.realpath(typed) == os.path.realpath(name)


def _still_good(rolled: rb.Resolution, asked: Aimed, aimed: Aimed) -> rb.Resolution:
    if rb.as_json(asked.prepared)["attacks"] != rb.as_json(aimed.prepared)["attacks"]:
        raise rb.InputError(
            "another command changed this shot while you rolled, so nothing was recorded. "
            f"Your dice were: --dice {','.join(map(str, rolled.faces))}"
        )
    return rolled
