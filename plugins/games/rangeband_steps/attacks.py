"""Running `[steps.roll]` and `[steps.damage]`, after the game's own hook if there is one."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import attrs

import rangeband as rb
from rangeband_steps import telling
from rangeband_steps.game import DETAIL, NOTE, Game, Wanted
from rangeband_steps.labels import Labels
from rangeband_steps.measures import from_game, result_of
from rangeband_steps.program import Bound
from rangeband_steps.steps import ROLLED

Pairs = tuple[tuple[str, Any], ...]

ATTACK, PLAN, HIT = "steps.attack", "steps.plan", "steps.hit"  # Where each stage keeps what the next one needs.


@attrs.frozen(cache_hash=True, slots=False)
class Attack:
    """One attack's programs, and the totals that they read."""

    roll: Bound
    damage: Bound | None
    totals: Pairs

    @cached_property
    def as_one(self) -> Bound:
        program = self.roll.program.rules.built(Game).attack
        assert program
        if self.damage is None:
            return self.roll
        bound = {**self.roll.of, **self.damage.of}
        return Bound(program, tuple([bound.get(value) or value.bind({}) for value in program.values]))


class GameResult(NamedTuple):
    """Turns the game's result into names. Called with dice, it makes the game's roll `again`.

    `earlier` are the totals of the rolls that came before this hook.
    """

    again: Callable[[rb.Dice], Any] | None
    labels: Labels
    earlier: Pairs

    def __call__(self, dice: rb.Dice) -> dict[str, Any]:
        assert self.again
        with dice.watching(self.labels) as rolled:
            return self.names(self.again(dice), rolled)

    def names(self, result: rb.Outcome | rb.Effect | None, rolled: Mapping[str, int]) -> dict[str, Any]:
        names: dict[str, Any] = {ROLLED + label: 0 for label in self.labels}
        names.update(self.earlier)
        names.update((ROLLED + label, total) for label, total in rolled.items())
        if isinstance(result, rb.Outcome):
            names[from_game("hit")] = names[from_game("hits")] = int(result.hit)
            names[DETAIL] = result.detail, tuple(result.kept.items())
        if result:
            names.update((from_game(name), value) for name, value in result.measures.items())
        names[NOTE] = result.note if result else ""
        return names


def no_rolls(game: Game, wanted: Wanted) -> dict[str, Any]:
    return {ROLLED + label: 0 for label in game.results(wanted).labels}


def before_roll(game: Game, kept: Mapping[str, Any], wanted: Wanted, again: Any) -> GameResult:
    shared = tuple([(name, total) for name, total in kept.items() if name.startswith(ROLLED)])
    return GameResult(again, game.results(wanted).labels, shared)


def before_damage(game: Game, kept: Mapping[str, Any], wanted: Wanted, again: Any) -> GameResult:
    earlier = tuple([pair for pair in _hit(kept)[1] if pair[0].startswith(ROLLED)])
    return GameResult(again, game.results(wanted).labels, earlier)


def roll(game: Game, kept: Mapping[str, Any], given: dict[str, Any], wanted: Wanted, dice: rb.Dice) -> rb.Outcome:
    """`given` is the game's result, as names."""
    attack: Attack = kept[ATTACK]
    results = game.results(wanted)
    given.update(attack.totals)
    given.update(kept.get(PLAN, ()))
    if game.attack and wanted is not None:
        names = attack.as_one.routine(results.attack, False).run(given, dice)
        # These are all of the attack's measures, its hits too, so nothing is left for the damage hook.
        return rb.Outcome(False, _measures(game, "roll", names, wanted))
    names = attack.roll.routine(results.roll, wanted is None).run(given, dice)
    hit = names["hit"] > 0
    measures = _measures(game, "roll", names, wanted)
    note = ""
    if wanted is None:
        own = {
            name: total for name, total in measures.items() if name in game.rolled and (name, total) != ("hits", hit)
        }
        stands = hit == bool(names[from_game("hit")])
        note = _note(game, names, names[NOTE] if stands and names[NOTE] else "hit" if hit else "miss", own)
    if hit:
        # The damage steps report these in full.
        measures = {name: total for name, total in measures.items() if name not in game.damaged}
        measures.setdefault("hits", 0)
    detail, theirs = names[DETAIL] or (None, ())
    ours = {HIT: (attack.damage, tuple([(name, names[name]) for name in results.carried]))} if attack.damage else {}
    return rb.Outcome(hit, measures, note, detail, {**dict(theirs), **ours})


def damage(game: Game, kept: Mapping[str, Any], given: dict[str, Any], wanted: Wanted, dice: rb.Dice) -> rb.Effect:
    program, carried = _hit(kept)
    given = dict(carried) | given
    names = program.routine(game.results(wanted).damage, wanted is None).run(given, dice)
    measures = _measures(game, "damage", names, wanted)
    if wanted is not None:
        return rb.Effect(measures)
    own = {name: total for name, total in measures.items() if name in game.damaged}
    return rb.Effect(measures, _note(game, names, names[NOTE], own))


def _hit(kept: Mapping[str, Any]) -> tuple[Bound, Pairs]:
    if HIT not in kept:
        raise ValueError("a wrapper around roll dropped what the steps kept: change an Outcome with attrs.evolve")
    found: tuple[Bound, Pairs] = kept[HIT]
    return found


def _measures(game: Game, table: str, names: Mapping[str, Any], wanted: Wanted) -> dict[str, int]:
    found = {name: names[result_of(table, name)] for name in (game.rules.measures if wanted is None else wanted)}
    return {name: total for name, total in found.items() if total is not None}


def _note(game: Game, names: Mapping[str, Any], first: str | None, measures: Mapping[str, int]) -> str:
    """The game's own words and what the steps added. If they changed what the game gave, its words no longer hold."""
    before = {name: names[from_game(name)] or 0 for name in game.rules.measures}
    if first == names[NOTE] and any(0 != before[name] != total for name, total in measures.items()):
        shown = {name: total for name, total in (before | dict(measures)).items() if total or name in measures}
        return telling.measures(game.rules, shown)
    added = {name: total for name, total in measures.items() if total != before[name]}
    return "; ".join(filter(None, (first, telling.measures(game.rules, added))))
