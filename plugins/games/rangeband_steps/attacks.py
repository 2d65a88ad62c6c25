"""Running `[steps.roll]` and `[steps.damage]`, after the game's own hook if there is one."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_steps import telling
from rangeband_steps.game import Game
from rangeband_steps.measures import join, reported
from rangeband_steps.program import Bound, Wanted
from rangeband_steps.states import Names, Pairs
from rangeband_steps.steps import AGAIN, GAME, ROLLED

ATTACK, PLAN, HIT = "steps.attack", "steps.plan", "steps.hit"  # Where each stage keeps what the next one needs.


class _Theirs(NamedTuple):
    """What the game's own hook gave. In a whole game of steps, that is nothing."""

    measures: Pairs = ()
    note: str = ""
    hit: bool = False
    detail: Hashable = None
    kept: Pairs = ()


class Start(NamedTuple):
    """What a table of steps begins from: some `earlier` names, and the game's own result."""

    game: Game
    bound: Bound
    wanted: Wanted
    earlier: Pairs
    again: Callable[[rb.Dice], Any] | None

    def names(self, result: rb.Outcome | rb.Effect | None, rolled: Mapping[str, int]) -> Names:
        names = dict(self.earlier) | {ROLLED + label: total for label, total in rolled.items()}
        names[AGAIN], names[GAME] = self, _Theirs()
        if result is None:
            return names
        measures, theirs = dict(result.measures), _Theirs(note=result.note if self.wanted is None else "")
        if isinstance(result, rb.Outcome):
            names["hit"] = int(result.hit)
            measures = {"hits": names["hit"], **measures}
            theirs = _Theirs((), theirs.note, result.hit, result.detail, tuple(result.kept.items()))
        asked = [pair for pair in measures.items() if self.wanted is None or pair[0] in self.wanted]
        names[GAME] = theirs._replace(measures=tuple(asked))
        own = {name: total for name, total in measures.items() if name not in self.game.from_plan}
        return join(self.game.rules, names, own)

    def __call__(self, dice: rb.Dice) -> Names:
        """The names once the game's hook has run again."""
        assert self.again
        with dice.watching(self.game.results(self.wanted).labels) as rolled:
            return self.names(self.again(dice), rolled)


def before_roll(game: Game, kept: Mapping[str, Any], wanted: Wanted, again: Any) -> Start:
    shared = [pair for pair in kept.items() if pair[0].startswith(ROLLED)]
    return Start(game, kept[ATTACK], wanted, (*kept[ATTACK].given, *kept.get(PLAN, ()), *shared), again)


def before_damage(game: Game, kept: Mapping[str, Any], wanted: Wanted, again: Any) -> Start:
    if HIT not in kept:
        raise ValueError("a wrapper around roll dropped what the steps kept: change an Outcome with attrs.evolve")
    bound, carried = kept[HIT]
    return Start(game, bound, wanted, carried, again)


def roll(start: Start, outcome: rb.Outcome | None, rolled: Mapping[str, int], dice: rb.Dice) -> rb.Outcome:
    game, bound, wanted, earlier, _ = start
    if game.is_alone and wanted is not None:
        # No plugin stands between the roll and the damage, and as one their odds are quicker.
        names = bound.routine(game.attack, game.attack.results(wanted), False).run(dict(earlier), dice)
        return rb.Outcome(False, reported(game.rules, names, game.attack.asked(wanted)))
    results = game.results(wanted)
    names = bound.routine(game.roll, results.roll, wanted is None).run(start.names(outcome, rolled), dice)
    theirs, hit = names[GAME], names["hit"] > 0
    ours = reported(game.rules, names, game.roll.asked(wanted))
    measures, note = dict(theirs.measures) | ours, ""
    if wanted is None:
        if ours.get("hits") == hit:
            del ours["hits"]
        first = theirs.note if theirs.note and hit == theirs.hit else "hit" if hit else "miss"
        note = _note(game, theirs, first, ours)
    if hit:  # The damage steps report their measures in full.
        measures = {"hits": 0} | {name: total for name, total in measures.items() if name not in game.damage.measures}
    kept = dict(theirs.kept)
    if game.damage.steps:
        kept[HIT] = bound, tuple([(name, names[name]) for name in results.carried])
    return rb.Outcome(hit, measures, note, theirs.detail, kept)


def damage(start: Start, effect: rb.Effect | None, rolled: Mapping[str, int], dice: rb.Dice) -> rb.Effect:
    game, bound, wanted, _, _ = start
    routine = bound.routine(game.damage, game.results(wanted).damage, wanted is None)
    names = routine.run(start.names(effect, rolled), dice)
    theirs, ours = names[GAME], reported(game.rules, names, game.damage.asked(wanted))
    return rb.Effect(dict(theirs.measures) | ours, _note(game, theirs, theirs.note, ours) if wanted is None else "")


def _note(game: Game, theirs: _Theirs, first: str, ours: Mapping[str, int]) -> str:
    """The game's own words and what the steps added. If they changed what the game gave, its words no longer hold."""
    before = dict.fromkeys(game.rules.measures, 0) | dict(theirs.measures)
    if first == theirs.note and any(0 != before[name] != total for name, total in ours.items()):
        shown = {name: total for name, total in (before | dict(ours)).items() if total or name in ours}
        return telling.measures(game.rules, shown)
    added = {name: total for name, total in ours.items() if total != before[name]}
    return "; ".join(filter(None, (first, telling.measures(game.rules, added))))
