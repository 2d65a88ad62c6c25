"""`[steps.plan]`, which is the action's opening roll."""

from typing import Any

import attrs

import rangeband as rb
from rangeband_steps.attacks import PLAN
from rangeband_steps.game import Game, Wanted
from rangeband_steps.measures import from_game, result_of
from rangeband_steps.program import Bound, Program
from rangeband_steps.summary import Preview, sentence


def bound_for(rules: rb.Ruleset, program: Program, shot: rb.Shot, action: rb.Action) -> Bound:
    """The whole action has the band of its first attack, and any weapon or distance that the plan gave that one."""
    if action.attacks and (values := action.attacks[0].values):
        shot |= {name: value for name, value in values.items() if name not in rules.inputs or shot[name] is None}
    return program.bind(shot | {"band": rules.band_of(shot).name} if program.reads("band") else shot)


def opened(game: Game, bound: Bound, action: rb.Action) -> rb.Action:
    """The action, with the plan's steps as its opening roll. That reports in full the measures which they change."""
    if action.opening is not None:
        raise rb.InputError("steps.plan cannot follow a game that has an opening roll of its own")
    given = {from_game(name): action.measures.get(name) for name in game.rules.measures}
    given[from_game("attacks")] = len(action.attacks)
    rolls = sentence("First roll", Preview(bound, {name: value or 0 for name, value in given.items()}).rolls)
    return attrs.evolve(
        action,
        measures={name: value for name, value in action.measures.items() if name not in game.planned},
        notes=[*action.notes, rolls] if rolls else action.notes,
        uses=[*action.uses, *bound.uses],
        opening=Plan(bound, tuple(given.items())),
    )


@attrs.frozen
class Plan:
    """The steps, and the measures and the number of attacks that the game itself planned."""

    bound: Bound
    given: tuple[tuple[str, Any], ...]

    def roll(self, game: Game, wanted: Wanted, dice: rb.Dice) -> rb.Opening:
        names = self.bound.routine(game.results(wanted).plan, wanted is None).run(dict(self.given), dice)
        found = {name: names.pop(result_of("plan", name), None) for name in game.rules.measures}
        measures = {name: value for name, value in found.items() if value is not None and name in game.planned}
        count = int(names["attacks"]) if "attacks" in game.planned else None
        read = tuple([pair for pair in names.items() if pair[0] in game.results(wanted).from_plan])
        return rb.Opening(count, measures, kept={PLAN: read} if read else {})
