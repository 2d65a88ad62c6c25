"""Games and house rules as data: `[steps]`, `[measures]`, `[subjects]` and `[dice]`.

Where the steps are the whole game they answer each hook, last of all. Over a game in Python they wrap its hooks.
"""

from collections.abc import Generator, Mapping, Sequence
from typing import Any, TypeVar

import attrs

import rangeband as rb
from rangeband_steps import attacks, limits
from rangeband_steps.attacks import ATTACK, Attack
from rangeband_steps.conclusion import CARRIED, after_the_game
from rangeband_steps.declaring import declaration
from rangeband_steps.game import Game, Wanted
from rangeband_steps.planning import Plan, bound_for, opened
from rangeband_steps.steps import AGAIN, ROLLED
from rangeband_steps.summary import explained

T = TypeVar("T")
Wrapper = Generator[None, T, T]
Kept = Mapping[str, Any]

_CONCLUDE = "steps.conclude"


def _validate(rules: rb.Ruleset) -> tuple[()]:
    rules.built(Game)  # Reading the steps reports their mistakes.
    return ()


def _concludes_from(rules: rb.Ruleset) -> Mapping[str, Sequence[str]] | None:
    conclusion = rules.built(Game).conclusion
    return conclusion.derived() if conclusion else None


@rb.hookimpl(wrapper=True)
def declare(data: Mapping[str, Any]) -> Wrapper[list[rb.Declaration]]:
    """A wrapper, to see what the game under it declares. The last of a wrapper's answers counts as its own."""
    others = yield
    return [*others, attrs.evolve(declaration(data, others), validate=_validate, concludes_from=_concludes_from)]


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
    if game.plan:
        action = opened(game, bound_for(rules, game.plan, shot, action), action)
    if game.conclusion:
        several = game.fires_several and len(shot.weapons or ()) > 1
        bound = bound_for(rules, game.conclusion.in_turn if several else game.conclusion.once, shot, action)
        action = attrs.evolve(action, kept={**action.kept, _CONCLUDE: bound}, uses=[*action.uses, *bound.uses])
    return action


@rb.hookimpl
def opening_roll(rules: rb.Ruleset, spec: object, wanted: Wanted, dice: rb.Dice) -> rb.Opening | None:
    return spec.roll(rules.built(Game), wanted, dice) if isinstance(spec, Plan) else None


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
    if game.roll is None:
        return setup
    sums = {f"totals.{name}": total for name, total in totals.items()}
    read = tuple([pair for pair in sums.items() if pair[0] in game.results(None).start])
    attack = Attack(game.roll.bind(shot), game.damage.bind(shot) if game.damage else None, read)
    setup = setup or explained(rules, attack, totals, sums)
    uses = [*setup.uses, *attack.roll.uses, *(attack.damage.uses if attack.damage else ())]
    return attrs.evolve(setup, uses=uses, kept={**setup.kept, ATTACK: attack})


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
    if not game.is_whole:
        return None
    return attacks.roll(game, kept, attacks.no_rolls(game, wanted), wanted, dice)


@rb.hookimpl(wrapper=True, specname="roll")
def roll_after(rules: rb.Ruleset, kept: Kept, wanted: Wanted, again: Any, dice: rb.Dice) -> Wrapper[Any]:
    game = rules.built(Game)
    if game.is_whole or ATTACK not in kept:
        return (yield)
    result = attacks.before_roll(game, kept, wanted, again)
    with dice.watching(result.labels) as rolled:
        outcome = yield
    return outcome and attacks.roll(game, kept, {**result.names(outcome, rolled), AGAIN: result}, wanted, dice)


@rb.hookimpl(trylast=True)
def damage(rules: rb.Ruleset, kept: Kept, wanted: Wanted, dice: rb.Dice) -> rb.Effect | None:
    game = rules.built(Game)
    return attacks.damage(game, kept, {}, wanted, dice) if game.is_whole and game.damage else None


@rb.hookimpl(wrapper=True, specname="damage")
def damage_after(rules: rb.Ruleset, kept: Kept, wanted: Wanted, again: Any, dice: rb.Dice) -> Wrapper[Any]:
    game = rules.built(Game)
    if game.is_whole or not game.damage:
        return (yield)
    result = attacks.before_damage(game, kept, wanted, again)
    with dice.watching(result.labels) as rolled:
        effect = yield
    return attacks.damage(game, kept, {**result.names(effect, rolled), AGAIN: result}, wanted, dice)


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
