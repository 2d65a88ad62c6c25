"""Games and house rules as data: `[steps]`, `[measures]`, `[subjects]` and `[dice]`.

Where the steps are the whole game they answer each hook, last of all. Over a game in Python they wrap its hooks.
"""

from collections.abc import Generator, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

import attrs

import rangeband as rb
from rangeband_steps import attacks, limits
from rangeband_steps.attacks import ATTACK
from rangeband_steps.conclusion import CARRIED, after_the_game
from rangeband_steps.declaring import declaration
from rangeband_steps.game import Game
from rangeband_steps.labels import wrong_labels
from rangeband_steps.planning import bound_for, opened, opening
from rangeband_steps.program import Bound, Wanted
from rangeband_steps.steps import ROLLED
from rangeband_steps.summary import explained

T = TypeVar("T")
Wrapper = Generator[None, T, T]
Kept = Mapping[str, Any]

_CONCLUDE = "steps.conclude"


def _concludes_from(rules: rb.Ruleset) -> Mapping[str, Sequence[str]] | None:
    conclusion = rules.built(Game).conclusion
    return conclusion.derived() if conclusion else None


@rb.hookimpl(wrapper=True)
def declare(data: Mapping[str, Any]) -> Wrapper[list[rb.Declaration]]:
    """A wrapper, to see what the game under it declares. The last of a wrapper's answers counts as its own."""
    others = yield
    # This reads the steps, which reports their other mistakes too.
    validate = partial(wrong_labels, [other.rolls for other in others if other.rolls])
    return [*others, attrs.evolve(declaration(data, others), validate=validate, concludes_from=_concludes_from)]


@rb.hookimpl
def volleys(rules: rb.Ruleset, shot: rb.Shot) -> list[dict[str, Any]] | None:
    if not (rules.built(Game).fires_several and shot.weapons):
        return None
    if len(shot.weapons) > limits.WEAPONS:
        raise rb.LimitError(f"weapons: past the limit of {limits.WEAPONS} in one action")
    return [{"weapon": weapon} for weapon in shot.weapons]


@rb.hookimpl(wrapper=True)
def plan(rules: rb.Ruleset, shot: rb.Shot) -> Wrapper[Any]:
    action: rb.Action = (yield) or rb.Action()
    game = rules.built(Game)
    if game.is_whole and rules.weapons:
        rules.need(shot, "weapon")
    if game.plan.steps:
        action = opened(rules, game.plan, shot, action)
    if game.conclusion:
        several = game.fires_several and len(shot.weapons or ()) > 1
        bound = bound_for(rules, game.conclusion.in_turn if several else game.conclusion.once, shot, action, {})
        action = attrs.evolve(action, kept={**action.kept, _CONCLUDE: bound}, uses=[*action.uses, *bound.uses])
    return action


@rb.hookimpl
def opening_roll(rules: rb.Ruleset, spec: object, wanted: Wanted, dice: rb.Dice) -> rb.Opening | None:
    return opening(rules.built(Game), spec, wanted, dice) if isinstance(spec, Bound) else None


@rb.hookimpl(trylast=True)
def set_up(rules: rb.Ruleset, shot: rb.Shot, totals: Mapping[str, int]) -> rb.Setup | None:
    """A whole game answers, so that a plugin's wrapper has something to change."""
    return _with_steps(rules, shot, totals, None) if rules.built(Game).is_whole else None


@rb.hookimpl(wrapper=True, specname="set_up")
def set_up_after(rules: rb.Ruleset, shot: rb.Shot, totals: Mapping[str, int]) -> Wrapper[Any]:
    setup: rb.Setup | None = yield
    return setup if setup and ATTACK in setup.kept else _with_steps(rules, shot, totals, setup)


def _with_steps(rules: rb.Ruleset, shot: rb.Shot, totals: Mapping[str, int], setup: rb.Setup | None) -> rb.Setup | None:
    game = rules.built(Game)
    if not game.attack.steps:
        return setup
    sums = {f"totals.{name}": total for name, total in totals.items()}
    bound = game.attack.bind(shot, {name: total for name, total in sums.items() if name in game.results(None).start})
    setup = setup or explained(game, bound, totals)
    return attrs.evolve(setup, uses=[*setup.uses, *bound.uses], kept={**setup.kept, ATTACK: bound})


@rb.hookimpl(wrapper=True)
def shared_roll(rules: rb.Ruleset, wanted: Wanted, dice: rb.Dice) -> Wrapper[Any]:
    with dice.watching(rules.built(Game).results(wanted).labels) as rolled:
        shared = yield
    if not (shared and rolled):
        return shared
    return attrs.evolve(shared, kept={**shared.kept, **{ROLLED + label: total for label, total in rolled.items()}})


@rb.hookimpl(trylast=True)
def roll(rules: rb.Ruleset, kept: Kept, wanted: Wanted, dice: rb.Dice) -> rb.Outcome | None:
    game = rules.built(Game)
    return attacks.roll(attacks.before_roll(game, kept, wanted, None), None, {}, dice) if game.is_whole else None


@rb.hookimpl(wrapper=True, specname="roll")
def roll_after(rules: rb.Ruleset, kept: Kept, wanted: Wanted, again: Any, dice: rb.Dice) -> Wrapper[Any]:
    game = rules.built(Game)
    if game.is_whole or ATTACK not in kept:
        return (yield)
    start = attacks.before_roll(game, kept, wanted, again)
    with dice.watching(game.results(wanted).labels) as rolled:
        outcome = yield
    return outcome and attacks.roll(start, outcome, rolled, dice)


@rb.hookimpl(trylast=True)
def damage(rules: rb.Ruleset, kept: Kept, wanted: Wanted, dice: rb.Dice) -> rb.Effect | None:
    game = rules.built(Game)
    if not (game.is_whole and game.damage.steps):
        return None
    return attacks.damage(attacks.before_damage(game, kept, wanted, None), None, {}, dice)


@rb.hookimpl(wrapper=True, specname="damage")
def damage_after(rules: rb.Ruleset, kept: Kept, wanted: Wanted, again: Any, dice: rb.Dice) -> Wrapper[Any]:
    game = rules.built(Game)
    if game.is_whole or not game.damage.steps:
        return (yield)
    start = attacks.before_damage(game, kept, wanted, again)
    with dice.watching(game.results(wanted).labels) as rolled:
        effect = yield
    return attacks.damage(start, effect, rolled, dice)


@rb.hookimpl(wrapper=True)
def conclude(
    rules: rb.Ruleset, totals: rb.Totals, kept: Kept, last: bool, wanted: Wanted, dice: rb.Dice
) -> Wrapper[list[rb.Effect]]:
    effects = yield
    conclusion = rules.built(Game).conclusion
    if conclusion is None:
        return effects
    effects, so_far = after_the_game(rules, totals, effects, dice)
    effect = conclusion.effect(kept[_CONCLUDE], so_far, kept.get(CARRIED), last, wanted)
    return [effect, *effects] if effect else effects
