"""Games and house rules as data: `[steps]`, `[measures]`, `[subjects]` and `[dice]`.

Where the steps are the whole game they answer each hook, last of all. Over a game in Python they wrap its hooks.
"""

from collections.abc import Generator, Mapping, Sequence
from typing import Any, TypeVar

import attrs

import rangeband as rb
from rangeband_steps import attacks, limits
from rangeband_steps.attacks import ATTACK, PLAN, Attack
from rangeband_steps.conclusion import CARRIED
from rangeband_steps.declaring import declaration
from rangeband_steps.game import Game, Wanted
from rangeband_steps.measures import combined, from_game, result_of
from rangeband_steps.program import Bound, Program
from rangeband_steps.steps import AGAIN, ROLLED
from rangeband_steps.summary import Preview, needs, sentence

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
        action = _opened(game, _bound(rules, game.plan, shot, action), action)
    if game.conclusion:
        several = game.fires_several and len(shot.weapons or ()) > 1
        bound = _bound(rules, game.conclusion.in_turn if several else game.conclusion.once, shot, action)
        action = attrs.evolve(action, kept={**action.kept, _CONCLUDE: bound}, uses=[*action.uses, *bound.uses])
    return action


def _bound(rules: rb.Ruleset, program: Program, shot: rb.Shot, action: rb.Action) -> Bound:
    """The whole action has the band of its first attack, and any weapon or distance that the plan gave that one."""
    if action.attacks and (values := action.attacks[0].values):
        shot |= {name: value for name, value in values.items() if name not in rules.inputs or shot[name] is None}
    return program.bind(shot | {"band": rules.band_of(shot).name} if program.reads("band") else shot)


def _opened(game: Game, bound: Bound, action: rb.Action) -> rb.Action:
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
        opening=_Plan(bound, tuple(given.items())),
    )


@attrs.frozen
class _Plan:
    bound: Bound
    given: attacks.Pairs


@rb.hookimpl
def opening_roll(rules: rb.Ruleset, spec: object, wanted: Wanted, dice: rb.Dice) -> rb.Opening | None:
    if not isinstance(spec, _Plan):
        return None
    game = rules.built(Game)
    names = spec.bound.routine(game.results(wanted).plan, wanted is None).run(dict(spec.given), dice)
    found = {name: names.pop(result_of("plan", name), None) for name in rules.measures}
    measures = {name: value for name, value in found.items() if value is not None and name in game.planned}
    count = int(names["attacks"]) if "attacks" in game.planned else None
    read = tuple([pair for pair in names.items() if pair[0] in game.results(wanted).from_plan])
    return rb.Opening(count, measures, kept={PLAN: read} if read else {})


@rb.hookimpl(wrapper=True)
def set_up(rules: rb.Ruleset, shot: rb.Shot, totals: Mapping[str, int]) -> Wrapper[Any]:
    setup: rb.Setup | None = yield
    game = rules.built(Game)
    if game.roll is None:
        return setup
    sums = {f"totals.{name}": total for name, total in totals.items()}
    read = tuple([pair for pair in sums.items() if pair[0] in game.results(None).start])
    attack = Attack(game.roll.bind(shot), game.damage.bind(shot) if game.damage else None, read)
    setup = setup or _explained(rules, attack, totals, sums)
    uses = [*setup.uses, *attack.roll.uses, *(attack.damage.uses if attack.damage else ())]
    return attrs.evolve(setup, uses=uses, kept={**setup.kept, ATTACK: attack})


def _explained(rules: rb.Ruleset, attack: Attack, totals: Mapping[str, int], sums: Mapping[str, int]) -> rb.Setup:
    known = {**sums, **dict.fromkeys(map(from_game, ("hit", *rules.measures)), 0)}
    rolled = Preview(attack.roll, known)
    facts, sentences = {**totals, **rolled.facts()}, [sentence("Roll", rolled.rolls)]
    if needed := needs(attack.roll, known, rolled.lone_dice):
        facts.setdefault("needs", needed[0])
        sentences = [f"Needs {needed[0]} or {needed[1]} on {rolled.lone_dice}."]
    if attack.damage:
        damaged = Preview(attack.damage, rolled.known)
        facts |= damaged.facts()
        sentences.append(sentence("On a hit, roll", damaged.rolls))
    return rb.Setup(None, None, facts, " ".join(filter(None, sentences)))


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
    effects = [each for effect in effects for each in _finished(effect, dice)]
    so_far = {name: None if name in totals.unreported else total for name, total in totals.items()}
    for name, total in so_far.items():
        total = combined(rules.measures[name], total, *(effect.measures.get(name) for effect in effects))
        so_far[name] = next((effect.totals[name] for effect in effects if name in effect.totals), total)
    effect = conclusion.effect(kept[_CONCLUDE], so_far, kept.get(CARRIED), last, wanted)
    return [effect, *effects] if effect else effects


def _finished(effect: rb.Effect, dice: rb.Dice) -> list[rb.Effect]:
    """Another plugin's effect, with whatever follows from it run now. The later comes first, as pluggy has them."""
    if effect.then is None:
        return [effect]
    step, state, times, then = effect.then
    state = dice.repeat(step, state, times)
    return [then(state) if then else state, attrs.evolve(effect, then=None)]
