"""The steps that throw dice. Each has a small state of its own, with only what its dice depend on.

It is then worked out once for all the states that agree on that, and its result is joined to the rest of each.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any

import rangeband as rb
from rangeband_steps import telling
from rangeband_steps.needs import Needed, scores_of
from rangeband_steps.states import Context, Order, Run, State, in_order, picker
from rangeband_steps.steps import FACE, Faces, Throw, Work, read_by, set_by, values_in

_REMEMBERED = 50_000  # Passes of the steps for each face.


class Throwing:
    """Questions that need the same of a step get the same function, and so share its odds."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._made: dict[Hashable, Any] = {}

    def throw(self, order: Order, step: Throw, after: frozenset[str]) -> tuple[Run, Order]:
        """The step's function, and the order of the states that it gives."""
        scores = scores_of(step, after, self._context.told)
        reads = in_order(read_by([step.reroll, *map(step.scores.get, scores)]) - {FACE})
        passing = in_order(after.difference(scores))
        when, handful = self._context.bound[step.when], self._context.handful(step.handful)
        throw, pick_reads, pick_passing = self._once(_thrower, step, scores, reads), picker(reads), picker(passing)

        def roll(state: State, dice: rb.Dice) -> Any:
            names = dict(zip(order, state, strict=True))
            if when and not when(names):
                return pick_passing(names) + tuple(map(names.get, scores))
            return rb.Repeat(throw, (*handful(names), pick_reads(names)), 1, pick_passing(names).__add__)

        return roll, passing + scores

    def faces(self, order: Order, step: Faces, needed: Needed) -> tuple[Run, Order]:
        context = self._context
        works = tuple(each.step for each in needed.inner)
        own = in_order((read_by(values_in(works)) | set_by(works)) & needed.carried)
        passing, shown = in_order(needed.after.difference(own)), set_by(works) & needed.after
        when, label = context.bound[step.when], context.bound[step.label]
        handfuls = list(map(context.handful, step.pools.values()))
        by_face, pick_own, pick_passing = self._once(_face_reader, step, works, own), picker(own), picker(passing)

        def throw(state: State, dice: rb.Dice) -> State:
            title, pools, start = state
            end: State = dice.by_face(telling.labelled(pools), by_face, start)
            if title:
                results = {name: value for name, value in zip(own, end, strict=True) if name in shown}
                dice.note(title, telling.values(results), context.source(step))
            return end

        def faces(state: State, dice: rb.Dice) -> Any:
            names = dict(zip(order, state, strict=True))
            if when and not when(names):
                return pick_passing(names) + pick_own(names)
            title = context.told and (label(names) if label else step.keys[-1].capitalize())
            pools = tuple([handful(names) for handful in handfuls])
            return rb.Repeat(throw, (title, pools, pick_own(names)), 1, pick_passing(names).__add__)

        throw.__name__ = ".".join(step.keys)
        return faces, passing + own

    def _once(self, make: Callable[..., Any], *given: Hashable) -> Any:
        if given not in self._made:
            self._made[given] = make(self._context, *given)
        return self._made[given]


def _thrower(context: Context, step: Throw, scores: Order, reads: Order) -> Run:
    formulas = [context.bound[step.scores[name]] or itemgetter(FACE) for name in scores]
    several = len(formulas) > 1
    scoring = (lambda names: tuple([formula(names) for formula in formulas])) if several else formulas[0]
    reroll = context.bound[step.reroll]

    def of_face(formula: Callable[[Any], Any], values: State, face: Any) -> Any:
        return formula(dict(zip(reads, values, strict=True), face=face) if reads else {FACE: face})

    def throw(state: State, dice: rb.Dice) -> State:
        label, times, notation, values = state
        if not times:
            return (0,) * len(scores)
        if not notation.terms:
            return plain_number(label, times, of_face(scoring, values, notation.bonus), dice)
        score = partial(of_face, scoring, values)
        found = dice.sum(notation, times, label, score, reroll and partial(of_face, reroll, values))
        sums: State = found if several else (found,)
        if context.told:
            dice.note(label, telling.scores(step, dict(zip(scores, sums, strict=True)), times), context.source(step))
        return sums

    def plain_number(label: str, times: int, score: Any, dice: rb.Dice) -> State:
        sums = tuple([each * times if times > 1 else each for each in (score if several else (score,))])
        if context.told and step.label:
            dice.note(label, str(sums[0]), context.source(step))
        return sums

    throw.__name__ = ".".join(step.keys)
    return throw


def _face_reader(context: Context, step: Faces, works: Sequence[Work], own: Order) -> Callable[..., State]:
    """Faces that agree on all that the steps ask of them share their work."""
    first, rest = [work for work in works if work.early], [work for work in works if not work.early]
    asked = tuple(work.name for work in first) + ((FACE,) if FACE in read_by(values_in(rest)) else ())
    silent = context._replace(told=False)
    ask, work, pick_asked, pick = silent.worker(first), silent.worker(rest), picker(asked), picker(own)
    every = (*own, *asked, *step.pools)

    @lru_cache(_REMEMBERED)
    def answers(state: State, face: Hashable) -> State:
        return pick_asked(ask(dict(zip(own, state, strict=True), face=face), None))

    @lru_cache(_REMEMBERED)
    def after(values: State) -> State:
        return pick(work(dict(zip(every, values, strict=True)), None))

    return lambda state, face, *counts: after(state + answers(state, face) + counts)
