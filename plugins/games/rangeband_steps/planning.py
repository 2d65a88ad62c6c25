"""`[steps.plan]`, which is the action's opening roll."""

from collections.abc import Mapping
from typing import Any

import attrs

import rangeband as rb
from rangeband_steps.attacks import PLAN
from rangeband_steps.game import Game
from rangeband_steps.measures import join, reported
from rangeband_steps.program import Bound, Program, Wanted
from rangeband_steps.summary import Preview, sentence


def bound_for(rules: rb.Ruleset, program: Program, shot: rb.Shot, action: rb.Action, given: Mapping[str, Any]) -> Bound:
    """The whole action has the band of its first attack, and any weapon or distance that the plan gave that one."""
    if action.attacks and (values := action.attacks[0].values):
        shot |= {name: value for name, value in values.items() if name not in rules.inputs or shot[name] is None}
    if any("band" in value.names for value in program.values):
        shot |= {"band": rules.band_of(shot).name}
    return program.bind(shot, given)


def opened(rules: rb.Ruleset, plan: Program, shot: rb.Shot, action: rb.Action) -> rb.Action:
    """The action, with the plan's steps as its opening roll. That reports in full the measures which they change."""
    if action.opening is not None:
        raise rb.InputError("steps.plan cannot follow a game that has an opening roll of its own")
    given = join(rules, {"attacks": len(action.attacks)}, action.measures)
    bound = bound_for(rules, plan, shot, action, given)
    rolls = sentence("First roll", Preview(bound, plan, dict.fromkeys(rules.measures, 0) | given).rolls)
    return attrs.evolve(
        action,
        measures={name: value for name, value in action.measures.items() if name not in plan.measures},
        notes=[*action.notes, rolls] if rolls else action.notes,
        uses=[*action.uses, *bound.uses],
        opening=bound,
    )


def opening(game: Game, bound: Bound, wanted: Wanted, dice: rb.Dice) -> rb.Opening:
    read = sorted(game.from_plan & game.results(wanted).start)
    results = game.plan.results(wanted, "attacks", *read)
    names = bound.routine(game.plan, results, wanted is None).run(dict(bound.given), dice)
    count = int(names["attacks"]) if game.counts_attacks else None
    kept = {PLAN: tuple([(name, names[name]) for name in read])} if read else {}
    return rb.Opening(count, reported(game.rules, names, game.plan.asked(wanted)), kept=kept)
